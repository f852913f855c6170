// SpeQTr's meaning, written out as plainly as the manual states it: lists of matches, over a whole trace.
//
// It shares only the parser with the product. Its values are whole numbers and names.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "support/memory_trace.h"

namespace abide::naive {

struct Judged {
  // Each window's verdict and opening line, such as "fail 3", sorted. A global window opens at 0.
  std::vector<std::string> windows;
  std::vector<std::uint64_t> matched;  // by case
};

Judged judge(const std::string& spec, const testing::MemoryTrace& trace);
// As `testing::matches` gives them.
std::string matches(const std::string& pattern, const testing::MemoryTrace& trace);

}  // namespace abide::naive
