// Why the well-founded model leaves something unknown: it leads to atoms that wait on each other through
// `not`.
#pragma once

#include "abide/explanation.h"
#include "logic/explain/reading.h"

namespace abide::logic {

// The steps from an instance with an unknown body into the loop, and once around it.
Explanations negative_loop(const Reading& reading, const Instance& start, std::size_t lines);

}  // namespace abide::logic
