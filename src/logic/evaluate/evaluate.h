// Derives everything that follows from a store's facts, one component at a time.
#pragma once

#include "logic/evaluate/store.h"

namespace abide::logic {

void evaluate(Store& store);

}  // namespace abide::logic
