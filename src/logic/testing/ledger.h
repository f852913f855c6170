// How every expectation of some tests stands, for comparing one rule base with another.
#pragma once

#include "logic/testing/expectation.h"

namespace abide::logic {

// One case of a test under one semantics.
struct Run {
  const Test* test;
  const Case* written;
  Semantics semantics;
};

struct Standing {
  Run run;
  const Expectation* expectation;
  Outcome outcome;
  std::optional<Diagnostic> error;
  std::shared_ptr<const Marks> reads;  // of its run, if those alone decide it
};

using Ledger = std::vector<Standing>;

std::vector<Run> runs_of(const Test& test, std::span<const Semantics> semantics);
std::vector<Run> runs_of(const Program& program, const Options& options);
// `reasoner` may throw. An error is the standing of all that it kept from being judged.
Ledger keep_ledger(const Program& program, absl::FunctionRef<Reasoner&()> reasoner,
                   std::span<const Run> runs);
// After a commit to the reasoner that the ledger was kept on. It repeats only the runs that read what was
// written.
Ledger renew_ledger(Reasoner& reasoner, const Ledger& before, const Writes& writes);

}  // namespace abide::logic
