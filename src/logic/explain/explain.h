// Why a query has the answer that it has.
#pragma once

#include "abide/explanation.h"
#include "logic/reason/answers.h"

namespace abide::logic {

// It has about so many lines at most. One that reaches a limit says so, and is no error.
Explanation explain(World& world, const Question& question, std::size_t lines);
Explanation explain_inconsistency(World& world, std::size_t lines);

// "C = ann, D = 15".
std::string spell_binding(const Terms& terms, TupleView variables, TupleView values);

}  // namespace abide::logic
