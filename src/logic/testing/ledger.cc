#include "logic/testing/ledger.h"

#include "base/append.h"
#include "logic/testing/test_run.h"

namespace abide::logic {

std::vector<Run> runs_of(const Test& test, std::span<const Semantics> semantics) {
  std::vector<Run> runs;
  for (const Semantics one : semantics) {
    for (const Case& written : test.cases) runs.push_back({&test, &written, one});
  }
  return runs;
}

std::vector<Run> runs_of(const Program& program, const Options& options) {
  std::vector<Run> runs;
  for (const Test& test : program.tests) append(runs, runs_of(test, semantics_for(program, options, &test)));
  return runs;
}

Ledger keep_ledger(const Program& program, absl::FunctionRef<Reasoner&()> reasoner,
                   std::span<const Run> runs) {
  Ledger ledger;
  for (const Run& run : runs) {
    const std::size_t first = ledger.size();
    try {
      judge_case(reasoner(), *run.written, run.semantics,
                 [&](World&, const Expectation& expectation, Outcome& outcome) {
                   ledger.push_back({run, &expectation, std::move(outcome)});
                 });
    } catch (const Error& error) {
      const std::vector<const Expectation*> all = applicable(program, *run.written, run.semantics);
      for (const Expectation* left : std::span(all).subspan(ledger.size() - first))
        ledger.push_back({run, left, {.actual = "error"}, error.diagnostic()});
    }
  }
  return ledger;
}

}  // namespace abide::logic
