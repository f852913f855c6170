#include <fmt/core.h>

#include "base/text.h"
#include "logic/interchange/programs.h"
#include "logic/language/lexer.h"
#include "logic/language/printer.h"
#include "logic/reason/reasoner.h"
#include "logic/values/names.h"

namespace abide::logic {
namespace {

std::string with_names(const std::string& text, absl::FunctionRef<std::string(const std::string&)> rename) {
  const Source source("", text);
  std::string renamed;
  std::size_t done = 0;
  for (Lexer lexer(source); !lexer.at(Token::Kind::End); lexer.advance()) {
    if (!lexer.at(Token::Kind::Name)) continue;
    renamed.append(text, done, lexer.offset() - done).append(rename(std::string(lexer.text())));
    done = lexer.token().span.end;
  }
  return renamed.append(text, done);
}

}  // namespace

// A quote sorts before all plain names, as two underscores do, and a number keeps the order among the quoted.
ClingoWriter::ClingoWriter(Program& program) : program_(program) {
  for (std::uint32_t index = 0; index < program.terms.size(); ++index) {
    const Term term = Term::interned(index);
    if (program.terms.sort(term) == Sort::Symbol && program.terms.text(term).starts_with('\''))
      plain_names_[std::string(program.terms.text(term))];
  }
  for (auto& [name, plain] : plain_names_) {
    const std::string whole = is_iri_name(name) ? iri_of_name(name) : text_of_name(name);
    plain = fmt::format("__q{:0{}}_{}", own_names_.size(), std::to_string(plain_names_.size()).size(),
                        whole.substr(whole.find_last_of("#/:") + 1));
    std::ranges::replace_if(plain, [](char c) { return !is_letter(c) && !is_digit(c); }, '_');
    while (program.terms.find(Sort::Symbol, plain)) plain += '\'';
    own_names_[plain] = name;
  }
}

std::string ClingoWriter::file() { return rules({}) + with_plain_names(shows_text(program_)); }

std::string ClingoWriter::with_plain_names(const std::string& text) const {
  if (plain_names_.empty()) return text;
  return with_names(
      text, [&](const std::string& name) { return name.starts_with('\'') ? plain_names_.at(name) : name; });
}

std::string ClingoWriter::with_own_names(const std::string& text) const {
  return with_names(
      text, [&](const std::string& name) { return own_names_.contains(name) ? own_names_.at(name) : name; });
}

std::string ClingoWriter::lack_in(Term value) const {
  const Terms& terms = program_.terms;
  std::string lack;
  for (const Term part : terms.sort(value) == Sort::Compound ? terms.parts(value) : TupleView())
    lack = lack.empty() ? lack_in(part) : lack;
  if (terms.sort(value) != Sort::Number || fits_in_32_bits(terms.as_number(value))) return lack;
  return fmt::format("{}, such as {}",
                     terms.as_number(value).is_whole() ? "numbers beyond 32 bits" : "decimals",
                     shorten(terms.spell(value), 40));
}

void ClingoWriter::require_support(const Statement& statement) const {
  each_part(statement, [&](const Expression& part) {
    std::string lack = part.kind == Expression::Kind::Constant ? lack_in(part.value) : "";
    if (part.kind == Expression::Kind::Operation && part.value)
      lack = fmt::format("`{}`", program_.terms.text(part.value));
    if (part.kind == Expression::Kind::Operation && part.operation == Operation::Divide &&
        program_.division == Division::Exact)
      lack = "exact division";
    if (!lack.empty()) throw Unsupported("clingo has no " + lack, statement.source->place(part.span));
  });
}

std::string ClingoWriter::body(const Statement& goal) {
  require_support(goal);
  return with_plain_names(Printer(program_).list<Condition>(goal.body));
}

std::string ClingoWriter::rules(const Edit& edit) {
  std::string text;
  for (const Statement* rule : rules_after(program_, rules_of(program_), edit)) {
    require_support(*rule);
    text += Printer(program_)(*rule) + "\n";
  }
  for (PredicateId predicate = 0; predicate < program_.predicates().size(); ++predicate) {
    each_fact(program_, edit, predicate, [&](TupleView fact, Origin origin) {
      for (const Term value : fact) {
        if (const std::string lack = lack_in(value); !lack.empty())
          throw Unsupported("clingo has no " + lack, {origin.source->name(), origin.line()});
      }
      text += program_.spell(predicate, fact) + ".\n";
    });
  }
  for (const PredicateId predicate : program_.declared)
    text += fmt::format("#defined {}.\n", program_.signature(predicate));
  return with_plain_names(text);
}

}  // namespace abide::logic
