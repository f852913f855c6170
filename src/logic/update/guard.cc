#include "logic/update/guard.h"

#include "logic/explain/explain.h"
#include "logic/testing/test_run.h"

namespace abide::logic {
namespace {

struct Listed {
  const Standing* before;
  const Standing* after;
};

AnswerChange describe(Reasoner& changed, const Standing& before, const Standing& after, bool explains) {
  const Run& run = after.run;
  AnswerChange change{
      .test = run.test->name,
      .semantics = std::string(to_string(run.semantics)),
      .place = after.expectation->query.goal.source->place(after.expectation->span),
      .row = run.written->row.line > 0 ? location(run.written->row.file, run.written->row.line) : "",
      .query = spell_query(changed.rule_set().program(), after.expectation->query),
      .expected = after.outcome.expected,
      .before = before.outcome.actual,
      .after = after.outcome.actual,
      .passed_before = before.outcome.passed,
      .passed = after.outcome.passed};
  if (!explains || after.error) return change;
  Outcome outcome = after.outcome;
  if (outcome.passed) outcome.surprises = {{&after.expectation->query, {}}};
  Scenario scenario(changed, run.semantics, run.written->edit, goals_of(*run.written));
  change.explanations = explain(scenario.world(), run.semantics, outcome);
  return change;
}

void require_consistency(Reasoner& changed, UpdateResult& result) {
  for (const Semantics semantics : semantics_in_force(changed.rule_set().program(), changed.options())) {
    World& world = changed.world(semantics);
    world.store.budget.restart();
    world.require_meaning(semantics, {});
    if (!world.is_consistent(semantics))
      result.inconsistencies.push_back(
          {std::string(to_string(semantics)), explain_inconsistency(world, kLinesOfAFailure)});
    if (semantics == Semantics::WellFounded) warn_of_unknown_constraint(world, result.warnings);
  }
}

}  // namespace

void guard(Reasoner& changed, Ledgers tests, Ledgers expected, const Transaction& transaction,
           UpdateResult& result) {
  require_consistency(changed, result);
  std::vector<Listed> listed;
  std::vector<Listed> harmless;
  const auto compare = [&](const Ledger& old, const Ledger& now, bool may_go_on_failing) {
    for (std::size_t i = 0; i < now.size(); ++i) {
      const Outcome& outcome = now[i].outcome;
      ++(outcome.passed ? result.passed : result.failed);
      const bool refuses = !outcome.passed && (old[i].outcome.passed || !may_go_on_failing);
      if (refuses || outcome.actual != old[i].outcome.actual || outcome.passed != old[i].outcome.passed)
        (refuses ? listed : harmless).push_back({&old[i], &now[i]});
      if (refuses && now[i].error && std::ranges::count(result.errors, *now[i].error) == 0)
        result.errors.push_back(*now[i].error);
    }
  };
  compare(expected.before, expected.after, false);
  compare(tests.before, tests.after, transaction.allow_failing);
  result.accepted = listed.empty() && result.inconsistencies.empty();
  listed.insert(listed.end(), harmless.begin(), harmless.end());
  const std::size_t most =
      transaction.max_listed > 0 ? std::min(transaction.max_listed, listed.size()) : listed.size();
  result.unlisted = listed.size() - most;
  for (const auto [old, now] : std::span(listed).first(most)) {
    const bool told = std::ranges::count(result.inconsistencies, to_string(now->run.semantics),
                                         &Inconsistency::semantics) > 0;
    result.answers.push_back(describe(changed, *old, *now, !result.accepted && !told));
  }
}

}  // namespace abide::logic
