// Credits the coverage goals that a query's answer depends on.
//
// A query demands atoms, or patterns of them. A demanded pattern credits the instances of its rules, and
// demands each condition wherever all the others hold, since only there can that condition change the head.
// This reads the model alone, so the figures do not depend on how it was computed.
#pragma once

#include "logic/coverage/rule_coverage.h"
#include "logic/reason/world.h"

namespace abide::logic {

void trace_coverage(World& world, Semantics semantics, const Expectation& expectation,
                    RuleCoverage& coverage);

}  // namespace abide::logic
