// Recovery cases that branch off a nominal one.
#pragma once

#include "behavior/spec.h"
#include "syntax/lower.h"

namespace abide {

// A recovery case may use a label that a nominal case declares, and then means that case up to the label,
// and its own pattern from there. Returns that whole pattern. `known` are the labels of `when` and `until`.
syntax::Node with_nominal_prefix(const syntax::Case& recovery, const syntax::Behavior& behavior,
                                 const syntax::Labels& known, const Source& source);

}  // namespace abide
