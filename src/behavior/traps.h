// Refuses wordings that look right, but would let a broken trace pass.
#pragma once

#include "behavior/plan.h"

namespace abide {

void refuse_traps(const Plan& plan);

}  // namespace abide
