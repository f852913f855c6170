#include "logic/testing/expectation.h"

#include <fmt/core.h>

#include <map>

#include "base/secrets.h"
#include "base/text.h"
#include "logic/explain/explain.h"
#include "logic/language/folding.h"
#include "logic/language/printer.h"

namespace abide::logic {
namespace {

constexpr std::size_t kBindingsShown = 10;
constexpr std::size_t kSurprisesExplained = 3;

using Bindings = absl::flat_hash_map<Tuple, Truth>;

Bindings bindings_in(const Answers& answers) {
  Bindings bindings;
  bindings.reserve(answers.truths.size());
  for (std::size_t i = 0; i < answers.truths.size(); ++i)
    bindings.emplace(Tuple(answers.binding(i).begin(), answers.binding(i).end()), answers.truths[i]);
  return bindings;
}

// Keeps the first so many, in order.
void keep_first(const Terms& terms, std::vector<Tuple>& tuples, std::size_t count) {
  count = std::min(count, tuples.size());
  std::ranges::partial_sort(tuples, tuples.begin() + static_cast<std::ptrdiff_t>(count),
                            [&](const Tuple& a, const Tuple& b) {
                              return std::ranges::lexicographical_compare(
                                  a, b, [&](Term x, Term y) { return terms.order(x, y) < 0; });
                            });
  tuples.resize(count);
}

std::string spell_set(const Terms& terms, TupleView variables, const Bindings& bindings) {
  std::vector<Tuple> first;
  for (const auto& [binding, truth] : bindings) first.push_back(binding);
  keep_first(terms, first, kBindingsShown);
  std::vector<std::string> parts;
  parts.reserve(first.size() + 1);
  for (const Tuple& binding : first)
    parts.push_back((bindings.at(binding) == Truth::Unknown ? "unknown: " : "") +
                    shorten(spell_binding(terms, variables, binding), 200));
  if (bindings.size() > first.size())
    parts.push_back(fmt::format("and {} more", grouped(bindings.size() - first.size())));
  return parts.empty() ? "{ }" : mask_secrets("{ " + join(parts, "; ") + " }");
}

std::vector<Tuple> differences(const Terms& terms, const Bindings& some, const Bindings& others) {
  std::vector<Tuple> differing;
  for (const auto& [binding, truth] : some) {
    if (!others.contains(binding) || others.at(binding) != truth) differing.push_back(binding);
  }
  for (const auto& [binding, truth] : others) {
    if (!some.contains(binding)) differing.push_back(binding);
  }
  keep_first(terms, differing, kSurprisesExplained);
  return differing;
}

Bindings written_bindings(Program& program, const Statement& goal, TupleView variables,
                          const std::vector<ExpectedBinding>& written) {
  if (variables.empty())
    goal.source->fail(goal.span, "this query has no variables, so it has no set of answers",
                      "expect `true`, `false` or `unknown`");
  Bindings bindings;
  for (const ExpectedBinding& binding : written) {
    std::vector<Expression> values(variables.size());
    for (const auto& [variable, value] : binding.values) {
      const auto place =
          static_cast<std::size_t>(std::ranges::find(variables, variable.value) - variables.begin());
      if (place == variables.size() || values[place].span.end != 0) {
        goal.source->fail(variable.span,
                          place == variables.size() ? "the query has no such variable"
                                                    : "this variable has a value already",
                          "`;` separates answers, and `,` the variables of one");
      }
      values[place] = value;
    }
    if (binding.values.size() < variables.size())
      goal.source->fail(binding.span,
                        fmt::format("an answer gives a value to each of {}", program.terms.spell(variables)),
                        "write `_` in the query for a value that does not matter");
    each_tuple(program, *goal.source, values, false, [&](TupleView tuple) {
      bindings[Tuple(tuple.begin(), tuple.end())] = binding.unknown ? Truth::Unknown : Truth::True;
    });
  }
  return bindings;
}

// Variables with the same names are matched by name, and others by their order.
Bindings rearranged(const Bindings& bindings, TupleView from, TupleView to) {
  if (!std::ranges::is_permutation(from, to)) return bindings;
  Bindings moved;
  for (const auto& [binding, truth] : bindings) {
    Tuple other;
    for (const Term name : to)
      other.push_back(binding[static_cast<std::size_t>(std::ranges::find(from, name) - from.begin())]);
    moved.emplace(std::move(other), truth);
  }
  return moved;
}

void compare_queries(const Terms& terms, const Answers& others, const Query& first, const Answers& answers,
                     const Query& second, Outcome& outcome) {
  if (answers.variables.size() != others.variables.size())
    second.goal.source->fail(second.goal.span, "the two queries must have the same number of variables",
                             "write `_` for a value that does not matter");
  const Bindings own = bindings_in(answers);
  const Bindings theirs = bindings_in(others);
  const bool plain = answers.variables.empty();
  outcome.expected =
      plain ? std::string(to_string(others.answer)) : spell_set(terms, others.variables, theirs);
  if (!plain) outcome.actual = spell_set(terms, answers.variables, own);
  for (const Tuple& binding :
       differences(terms, own, rearranged(theirs, others.variables, answers.variables))) {
    outcome.surprises.emplace_back(&first, binding);
    outcome.surprises.emplace_back(
        &second, rearranged({{binding, Truth::True}}, answers.variables, others.variables).begin()->first);
  }
}

}  // namespace

Outcome judge(Program& program, Asker ask, const Expectation& expectation) {
  const Query& query = expectation.query;
  const auto* answer = std::get_if<Answer>(&expectation.expected);
  const Answers answers = ask(query, answer != nullptr);
  Outcome outcome{.actual = std::string(to_string(answers.answer))};
  const bool consistent = answers.answer != Answer::Inconsistent;
  if (answer != nullptr) {
    outcome.expected = to_string(*answer);
    if (answers.answer != *answer) outcome.surprises.emplace_back(&query, Tuple());
  } else if (const auto* other = std::get_if<Query>(&expectation.expected)) {
    outcome.expected = "the answer of " + spell_query(program, *other);
    if (consistent) compare_queries(program.terms, ask(*other, false), query, answers, *other, outcome);
  } else {
    const Bindings expected = written_bindings(program, query.goal, answers.variables,
                                               std::get<std::vector<ExpectedBinding>>(expectation.expected));
    const Bindings actual = bindings_in(answers);
    outcome.expected = spell_set(program.terms, answers.variables, expected);
    if (consistent) outcome.actual = spell_set(program.terms, answers.variables, actual);
    for (const Tuple& binding : differences(program.terms, actual, expected))
      outcome.surprises.emplace_back(&query, binding);
  }
  if (!consistent && answer == nullptr) outcome.surprises = {{&query, {}}};
  outcome.passed = outcome.surprises.empty();
  return outcome;
}

std::string spell_query(const Program& program, const Query& query) {
  return mask_secrets("?" + Printer(program)(query));
}

void judge_case(Reasoner& reasoner, const Case& written, Semantics semantics,
                absl::FunctionRef<void(World&, const Expectation&, Outcome&)> visit) {
  const std::vector<const Expectation*> expectations =
      applicable(reasoner.rule_set().program(), written, semantics);
  if (expectations.empty()) return;
  Scenario scenario(reasoner, semantics, written.edit, goals_of(written));
  for (const Expectation* expectation : expectations) {
    Outcome outcome = judge(
        reasoner.rule_set().program(),
        [&](const Query& query, bool only_counts) {
          return ask(scenario.world(), {query, semantics, {}, only_counts});
        },
        *expectation);
    visit(scenario.world(), *expectation, outcome);
  }
}

Explanations explain(World& world, Semantics semantics, const Outcome& outcome) {
  Explanations told;
  for (const auto& [query, binding] : outcome.surprises)
    told.push_back(explain(world, {*query, semantics, binding}, kLinesOfAFailure));
  return told;
}

std::vector<const Expectation*> applicable(const Program& program, const Case& written, Semantics semantics) {
  const auto is_labelled = [&](const Expectation& expectation) {
    return std::ranges::count(expectation.labels, semantics) > 0;
  };
  const auto key = [&](const Expectation& expectation) {
    return std::pair{expectation.query.some, canonical_text(program, expectation.query.goal)};
  };
  absl::flat_hash_set<std::pair<bool, std::string>> replaced;
  for (const Expectation& expectation : written.expectations) {
    if (is_labelled(expectation)) replaced.insert(key(expectation));
  }
  std::vector<const Expectation*> applying;
  for (const Expectation& expectation : written.expectations) {
    if (is_labelled(expectation) ||
        (expectation.labels.empty() && (replaced.empty() || !replaced.contains(key(expectation)))))
      applying.push_back(&expectation);
  }
  return applying;
}

std::vector<const Statement*> goals_of(const Case& written) {
  std::vector<const Statement*> goals;
  each_query(written, [&](const Query& query) { goals.push_back(&query.goal); });
  return goals;
}

}  // namespace abide::logic
