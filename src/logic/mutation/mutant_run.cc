#include "logic/mutation/mutant_run.h"

#include <fmt/core.h>

#include "base/text.h"
#include "logic/language/folding.h"
#include "logic/language/printer.h"
#include "logic/testing/test_run.h"

namespace abide::logic {
namespace {

std::vector<const Statement*> rules_with(const Program& program, const Mutant& mutant) {
  std::vector<const Statement*> rules = rules_of(program);
  if (mutant.changed) std::ranges::replace(rules, mutant.original, &*mutant.changed);
  std::erase(rules, mutant.original);
  return rules;
}

}  // namespace

Baseline::Baseline(Reasoner& reasoner)
    : program(reasoner.rule_set().program()), limits(reasoner.options()), runs(runs_of(program, limits)) {
  constexpr std::uint64_t kTimes = 20;
  constexpr std::uint64_t kLeastAtoms = 1'000'000;
  constexpr double kLeastSeconds = 5;
  const auto start = Budget::Clock::now();
  std::uint64_t atoms = 0;
  for (const Semantics semantics : semantics_in_force(program, limits))
    atoms = std::max(atoms, reasoner.world(semantics).store.derived);
  for (const Run& run : runs) {
    judge_case(reasoner, *run.written, run.semantics,
               [&](World& world, const Expectation& expectation, const Outcome& outcome) {
                 atoms = std::max(atoms, world.store.derived);
                 if (!outcome.passed) failing.emplace(&expectation, run.semantics);
               });
  }
  const double seconds =
      kLeastSeconds + (kTimes * std::chrono::duration<double>(Budget::Clock::now() - start).count());
  limits.max_atoms = std::min(limits.max_atoms, kLeastAtoms + (kTimes * atoms));
  limits.timeout = limits.timeout > 0 ? std::min(limits.timeout, seconds) : seconds;
  if (!failing.empty())
    warnings.push_back(
        {fmt::format("what fails already kills no mutant: {}", counted(failing.size(), "expectation")),
         {},
         "see `abide check`"});
}

MutantRun::MutantRun(const Baseline& baseline, const Mutant& mutant)
    : baseline_(baseline),
      mutant_(mutant),
      reasoner_(baseline.program, baseline.limits, rules_with(baseline.program, mutant),
                goals_of_tests(baseline.program)) {}

bool MutantRun::retracts_original(const Case& written) const {
  return std::ranges::any_of(written.edit.retracted, [&](const Statement& statement) {
    return !is_ground_fact(statement) && canonical_text(baseline_.program, statement) ==
                                             canonical_text(baseline_.program, *mutant_.original);
  });
}

MutantReport MutantRun::judge() {
  MutantReport report = mutant_.report;
  for (const Run& run : baseline_.runs) {
    if (retracts_original(*run.written)) continue;
    bool noticed = false;
    try {
      judge_case(reasoner_, *run.written, run.semantics,
                 [&](World&, const Expectation& expectation, const Outcome& outcome) {
                   noticed = noticed ||
                             (!outcome.passed && !baseline_.failing.contains({&expectation, run.semantics}));
                 });
    } catch (const LimitReached&) {
      report.fate = MutantReport::Fate::RanAway;
      return report;
    } catch (const Error&) {
      noticed = true;
    }
    if (!noticed) continue;
    report.fate = MutantReport::Fate::Killed;
    report.killed_by = run.test->name;
    break;
  }
  return report;
}

}  // namespace abide::logic
