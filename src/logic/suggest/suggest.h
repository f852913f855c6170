// New tests for the holes in coverage, and for the mutants that survive.
#pragma once

#include "logic/reason/reasoner.h"
#include "result/mutation.h"

namespace abide::logic {

// It tries so many sets of facts for each hole and each mutant. The same input gives the same tests.
Suggestions suggest_tests(Reasoner& reasoner, std::size_t tries);

}  // namespace abide::logic
