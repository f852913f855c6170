// Rules with one small change each, of the kinds that people make by mistake.
#pragma once

#include <deque>

#include "logic/language/program.h"
#include "result/mutation.h"

namespace abide::logic {

struct Mutant {
  const Statement* original = nullptr;
  const Condition* condition = nullptr;  // of the original, unless the rule is dropped
  std::optional<Statement> changed;
  MutantReport report;
};

// A change that leaves a variable without a value gives no mutant.
std::deque<Mutant> mutants_of(Program& program);

}  // namespace abide::logic
