// Judging one expectation in one world.
#pragma once

#include <string>
#include <vector>

#include "logic/reason/answers.h"
#include "result/explanation.h"

namespace abide::logic {

struct Outcome {
  bool passed = false;
  std::string query;  // with its `?`
  std::string expected;
  std::string actual;
  // What to explain if it failed: each a query and a binding.
  std::vector<std::pair<const Query*, Tuple>> surprises;
};

Outcome judge(World& world, Semantics semantics, const Expectation& expectation);
Explanations explain(World& world, Semantics semantics, const Outcome& outcome);

// A labelled expectation replaces an unlabelled one for the same query.
std::vector<const Expectation*> applicable(const Program& program, const Case& written, Semantics semantics);
std::vector<const Statement*> goals_of(const Case& written);

}  // namespace abide::logic
