// Running tests on a mutant.
#pragma once

#include "logic/mutation/mutants.h"
#include "logic/testing/ledger.h"

namespace abide::logic {

// What the tests do on the rules as they are.
struct Baseline {
  // Throws if a test cannot be judged.
  explicit Baseline(Reasoner& reasoner);

  // The case must outlive this. All its expectations pass.
  void add(const Run& run) { runs.push_back(run); }

  Program& program;
  Options limits;  // for mutants, so that one that never ends costs little
  std::vector<Run> runs;
  absl::flat_hash_set<std::pair<const Expectation*, Semantics>> failing;  // these notice nothing
  std::vector<Diagnostic> warnings;
};

class MutantRun {
 public:
  MutantRun(const Baseline& baseline, const Mutant& mutant);

  Reasoner& reasoner() { return reasoner_; }
  // With its fate under the baseline's tests.
  MutantReport judge();

 private:
  bool retracts_original(const Case& written) const;

  const Baseline& baseline_;
  const Mutant& mutant_;
  Reasoner reasoner_;
};

}  // namespace abide::logic
