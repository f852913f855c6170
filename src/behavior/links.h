// The edges of `--link`: each pair of events that fits a pattern of two selectors.
//
// Its arrow tests no order but makes one, so it is a plain join, by hash where the pattern has an equality.
#pragma once

#include <span>
#include <string>

#include "trace/needs.h"

namespace abide {

// Throws at the first error in a pattern.
void add_links(std::span<const std::string> patterns, Needs& needs);

}  // namespace abide
