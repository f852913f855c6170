// The well-founded model of a ground program without constraints.
#pragma once

#include <vector>

#include "logic/evaluate/relation.h"
#include "logic/ground/ground_program.h"

namespace abide::logic {

// By atom. A choice leaves its head unknown. Unless `cuts_loops` is set, atoms that only support each other
// stay unknown, which gives Fitting's model.
std::vector<Truth> well_founded_model(const GroundProgram& program, bool cuts_loops);

}  // namespace abide::logic
