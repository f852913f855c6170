#include <fmt/core.h>

#include "base/text.h"
#include "logic/interchange/programs.h"
#include "logic/interchange/raising.h"
#include "logic/language/folding.h"
#include "logic/language/printer.h"
#include "logic/reason/reasoner.h"

namespace abide::logic {
namespace {

std::string listed_semantics(std::span<const Semantics> all) {
  std::string text;
  for (const Semantics semantics : all) text.append(text.empty() ? "" : ", ").append(to_string(semantics));
  return text;
}

std::string expected_text(const Printer& print, const Expectation& expectation) {
  if (const auto* answer = std::get_if<Answer>(&expectation.expected)) return std::string(to_string(*answer));
  if (const auto* other = std::get_if<Query>(&expectation.expected)) return "?" + print(*other);
  std::vector<std::string> answers;
  for (const ExpectedBinding& binding : std::get<std::vector<ExpectedBinding>>(expectation.expected)) {
    std::vector<std::string> values;
    values.reserve(binding.values.size());
    for (const auto& [variable, value] : binding.values)
      values.push_back(print(variable) + " = " + print(value));
    answers.push_back((binding.unknown ? "unknown: " : "") + join(values, ", "));
  }
  return answers.empty() ? "{ }" : "{ " + join(answers, "; ") + " }";
}

std::string tests_text(const Program& program, const Options& options) {
  const Printer print(program);
  const std::vector<Semantics>& semantics = options.semantics.empty() ? program.semantics : options.semantics;
  std::string text = semantics.empty() ? "" : "\n#semantics " + listed_semantics(semantics) + ".\n";
  for (const Test& test : program.tests) {
    for (const Case& written : test.cases) {
      text += fmt::format("\n#test {} {{\n", quote_string(name_of_case(test, written)));
      if (!test.semantics.empty())
        text += fmt::format("  #semantics {}.\n", listed_semantics(test.semantics));
      for (const Statement& statement : written.edit.retracted)
        text += fmt::format("  #retract {}\n", print(statement));
      for (const Statement& statement : written.edit.asserted)
        text += fmt::format("  {}\n", print(statement));
      for (const Expectation& expectation : written.expectations)
        text += fmt::format("  {}{}?{} => {}.\n", listed_semantics(expectation.labels),
                            expectation.labels.empty() ? "" : ": ", print(expectation.query),
                            expected_text(print, expectation));
      text += "}\n";
    }
  }
  return text;
}

}  // namespace

void each_fact(Program& program, const Edit& edit, PredicateId predicate,
               absl::FunctionRef<void(TupleView, Origin)> visit) {
  const auto is_own = [&](const Statement& statement) {
    return is_ground_fact(statement) && statement.head->predicate == predicate;
  };
  std::vector<Tuple> gone;
  for (const Statement& statement : edit.retracted) {
    if (is_own(statement))
      each_tuple(program, *statement.source, statement.head->terms, true,
                 [&](TupleView pattern) { gone.emplace_back(pattern.begin(), pattern.end()); });
  }
  const Facts& facts = program.facts(predicate);
  for (std::size_t fact = 0; fact < facts.size(); ++fact) {
    if (std::ranges::none_of(gone, [&](const Tuple& pattern) { return fits(pattern, facts[fact]); }))
      visit(facts[fact], facts.origin(fact));
  }
  for (const Statement& statement : edit.asserted) {
    for (const Fact& fact : is_own(statement) ? facts_of(program, statement) : std::vector<Fact>())
      visit(fact.tuple, fact.origin);
  }
}

std::string shows_text(const Program& program) {
  std::string text = program.shown && program.shown->empty() ? "#show.\n" : "";
  for (const PredicateId predicate : program.shown.value_or(std::vector<PredicateId>()))
    text += fmt::format("#show {}.\n", program.signature(predicate));
  return text;
}

std::string write_own(Program& program, const Options& options) {
  std::string text;
  if (program.division != Division::Unstated)
    text += program.division == Division::Exact ? "#division exact.\n" : "#division integer.\n";
  for (const PredicateId predicate : program.declared)
    text += fmt::format("#defined {}.\n", program.signature(predicate));
  text += shows_text(program);
  for (const Statement& rule : program.rules) text += Printer(program)(rule) + "\n";
  for (PredicateId predicate = 0; predicate < program.predicates().size(); ++predicate)
    each_fact(program, {}, predicate,
              [&](TupleView fact, Origin) { text += program.spell(predicate, fact) + ".\n"; });
  return text + tests_text(program, options);
}

std::string tests_as_comments(Program& program, const Options& options) {
  const std::string tests = tests_text(program, options);
  std::string text;
  for (const std::string_view line : split(tests, '\n'))
    text.append(line.empty() ? "" : "% ").append(line).append("\n");
  return tests.empty() ? "" : text;
}

}  // namespace abide::logic
