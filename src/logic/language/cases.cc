#include "logic/language/cases.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/core.h>

#include "base/text.h"
#include "io/table.h"
#include "logic/language/sheet.h"

namespace abide::logic {
namespace {

using Columns = absl::flat_hash_map<Term, std::size_t>;  // by the variables that name them

class CaseMaker {
 public:
  CaseMaker(Program& program, const Test& test)
      : program_(program), terms_(program.terms), test_(test), empty_(terms_.string("")) {
    const auto note = [&](const Expression& part) {
      if (part.kind == Expression::Kind::Constant) used_.insert(part.value);
    };
    for (const Statement& rule : program.rules) each_part(rule, note);
    for (PredicateId predicate = 0; predicate < program.predicates().size(); ++predicate) {
      for (const Term cell : std::as_const(program).facts(predicate).cells()) {
        if (!cell.is_small()) stated_.resize(std::max<std::size_t>(stated_.size(), cell.index() + 1));
        if (!cell.is_small()) stated_[cell.index()] = true;
      }
    }
    Case written = test.cases[0];
    each_part(written, [&](Expression& part) { note(part); });
  }

  Case make(const Columns& columns, TupleView row, const Place& place) {
    Case made = test_.cases[0];
    made.row = place;
    each_part(made, [&](Expression& part) {
      const auto column = part.kind == Expression::Kind::Variable ? columns.find(part.value) : columns.end();
      if (column != columns.end())
        part = {.value = as_the_rules_spell(row[column->second]), .span = part.span};
    });
    const auto has_gap = [&](const auto& written) {
      bool found = false;
      each_part(written, [&](const Expression& part) {
        found = found || (part.value == empty_ && test_.source->text()[part.span.begin] != '"');
      });
      return found;
    };
    std::erase_if(made.edit.asserted, has_gap);
    std::erase_if(made.edit.retracted, has_gap);
    for (Expectation& expectation : made.expectations) {
      if (auto* bindings = std::get_if<std::vector<ExpectedBinding>>(&expectation.expected)) {
        std::erase_if(*bindings, [&](const ExpectedBinding& binding) {
          return std::ranges::any_of(binding.values, [&](const auto& pair) { return has_gap(pair.second); });
        });
      }
      if (const auto* cell = std::get_if<Expression>(&expectation.expected))
        expectation.expected = answer_in(*cell, place);
    }
    return made;
  }

 private:
  bool is_used(Term term) const {
    return term && (used_.contains(term) || (term.index() < stated_.size() && stated_[term.index()]));
  }

  // A table cannot tell `gold` from `"gold"`, so a cell is the one that the rule base has.
  Term as_the_rules_spell(Term cell) const {
    if (terms_.sort(cell) != Sort::String || is_used(cell)) return cell;
    const Term symbol = terms_.find(Sort::Symbol, terms_.text(cell));
    return is_used(symbol) ? symbol : cell;
  }

  Answer answer_in(const Expression& cell, const Place& place) const {
    const std::string word =
        lower(terms_.sort(cell.value) == Sort::String ? std::string(terms_.text(cell.value))
                                                      : terms_.spell(cell.value));
    if (word == "yes" || word == "1") return Answer::True;
    if (word == "no" || word == "0") return Answer::False;
    if (const auto answer = choice_named<Answer>(kAnswerNames, word)) return *answer;
    throw Error(fmt::format("{} in the column `{}` is no answer", program_.terms.spell(cell.value),
                            test_.source->quote(cell.span)),
                place, "write true, false, unknown or inconsistent; or yes or no");
  }

  const Program& program_;
  Terms& terms_;
  const Test& test_;
  Term empty_;
  absl::flat_hash_set<Term> used_;  // in rules and in the test
  std::vector<bool> stated_;        // in facts, by index
};

// The variables that must be columns: those of facts, of expected values and of expected answers.
void each_input(const Case& written, absl::FunctionRef<void(const Expression&)> visit) {
  const auto variables = [&](const Expression& part) {
    if (part.kind == Expression::Kind::Variable) visit(part);
  };
  for (const auto* statements : {&written.edit.asserted, &written.edit.retracted}) {
    for (const Statement& statement : *statements) {
      if (statement.is_fact()) each_part(statement, variables);
    }
  }
  for (const Expectation& expectation : written.expectations) {
    if (const auto* column = std::get_if<Expression>(&expectation.expected)) visit(*column);
    const auto* bindings = std::get_if<std::vector<ExpectedBinding>>(&expectation.expected);
    for (std::size_t i = 0; bindings != nullptr && i < bindings->size(); ++i) {
      for (const auto& [variable, value] : (*bindings)[i].values) each_part(value, variables);
    }
  }
}

}  // namespace

void expand_cases(Program& program, Test& test, const Options& options) {
  if (test.table.empty()) {
    for (const Expectation& expectation : test.cases[0].expectations) {
      if (const auto* column = std::get_if<Expression>(&expectation.expected))
        test.source->fail(column->span, "expected an answer",
                          "answers are in lower case; a column needs `#test \"name\" from \"cases.csv\"`");
    }
    return;
  }
  std::vector<std::string> names;
  each_part(test.cases[0], [&](Expression& part) {
    if (part.kind == Expression::Kind::Variable) names.emplace_back(program.terms.text(part.value));
  });
  const Sheet sheet = read_sheet(test.table, program.terms, {names, options.date_format, true});
  program.warnings.insert(program.warnings.end(), sheet.warnings.begin(), sheet.warnings.end());
  Columns columns;
  std::vector<bool> taken(sheet.width);
  for (const std::string& name : names) {
    if (std::ranges::count(sheet.columns, column_key(name), column_key) == 0) continue;
    taken[columns[program.terms.symbol(name)] = sheet.column(name, test.table)] = true;
  }
  each_input(test.cases[0], [&](const Expression& part) {
    if (columns.contains(part.value)) return;
    const std::string_view name = program.terms.text(part.value);
    test.source->fail(part.span, fmt::format("{} has no column `{}`", test.table, name),
                      suggest(name, sheet.columns, "its columns are"));
  });
  // A misspelt column in a query would be a variable, which any value satisfies.
  for (std::size_t i = 0; i < sheet.columns.size(); ++i) {
    const std::string key = column_key(sheet.columns[i]);
    if (taken[i] || key.empty() || key == "case" || key == "name" || key == "comment" || key == "description")
      continue;
    throw Error(
        fmt::format("the test \"{}\" does not use the column `{}`", test.name, sheet.columns[i]),
        {test.table},
        "use it as a variable; a column of remarks is named `case`, `name`, `comment` or `description`");
  }
  if (sheet.lines.empty()) program.warnings.push_back({"this table has no rows", {test.table}});
  CaseMaker maker(program, test);
  std::vector<Case> cases;
  cases.reserve(sheet.lines.size());
  for (std::size_t row = 0; row < sheet.lines.size(); ++row)
    cases.push_back(maker.make(columns, sheet.row(row), {test.table, sheet.lines[row]}));
  test.cases = std::move(cases);
}

}  // namespace abide::logic
