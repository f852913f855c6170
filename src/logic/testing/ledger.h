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
};

using Ledger = std::vector<Standing>;

std::vector<Run> runs_of(const Test& test, std::span<const Semantics> semantics);
std::vector<Run> runs_of(const Program& program, const Options& options);
// `reasoner` may throw. An error is the standing of all that it kept from being judged.
Ledger keep_ledger(const Program& program, absl::FunctionRef<Reasoner&()> reasoner,
                   std::span<const Run> runs);

}  // namespace abide::logic
