// In causal order: points out where events would have matched, were they not concurrent.
//
// Both play the region again, since the matcher keeps no events that a link cannot reach.
#pragma once

#include <span>
#include <vector>

#include "behavior/findings.h"
#include "trace/facts.h"

namespace abide {

// For each failure to find an event, the concurrent one that fits and is nearest by the clocks, in `arena`.
void find_concurrent(std::span<Outcome> outcomes, const Plan& plan, const Region& region, Arena& arena);

// Warns of each prohibited sequence that never matched, though the clocks show it. Each plan has its check.
void warn_of_concurrent_sequences(std::span<const Plan* const> plans, const Replay& replay,
                                  const TraceFacts& trace, std::vector<Check>& checks);

}  // namespace abide
