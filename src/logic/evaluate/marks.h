// What some work read of a store, or what a change wrote. Work whose marks a change does not have would go
// the same way again, so it need not be repeated.
//
// A lookup is marked by the value in its first known column, and a scan by its whole relation. A changed row
// has all the marks that could find it. Two marks that are equal by chance only cost time.
#pragma once

#include <cstdint>
#include <vector>

#include "logic/values/term.h"

namespace abide::logic {

using Mark = std::uint64_t;
using Marks = std::vector<Mark>;

// Without a value, that of the whole relation.
inline Mark mark_of(std::uint64_t relation, std::uint64_t column = 0, Term value = {}) {
  return (relation << 40) ^ (column << 32) ^ value.bits();
}

}  // namespace abide::logic
