// Says in the user's terms why a window failed or is pending.
#pragma once

#include <string>

#include "behavior/findings.h"
#include "behavior/matcher.h"

namespace abide {

Finding explain(const Outcome& outcome, const Plan& plan, const Region& region, const TraceFacts& trace);
// "`a.x < 3` is false, as a.x is 5".
std::string explain_condition(const Expr& condition, const Frame& frame);

}  // namespace abide
