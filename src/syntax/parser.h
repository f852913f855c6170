// Parsing patterns and expressions.
#pragma once

#include "syntax/scanner.h"
#include "syntax/tree.h"

namespace abide::syntax {

// Stops at the first thing that cannot continue the pattern.
Node parse_pattern(Scanner& scanner);
// An attribute or a bare label, as `PER` takes them.
Node parse_key(Scanner& scanner);

}  // namespace abide::syntax
