// Where an event is in its trace.
#pragma once

#include <cstdint>
#include <string>

namespace abide {

struct Spot {
  std::string file;
  std::uint64_t line = 0;   // 0 in a binary file
  std::uint64_t event = 0;  // its ordinal in the file, from 1
  bool by_ordinal = false;  // the line is too little to find it by
  std::string id;           // its own, such as a span id
};

// "file:line", or "file" where there is no line.
std::string location(const std::string& file, std::uint64_t line);
// "event 19, id 26f5ef9dbb885479", or nothing where the line is enough.
std::string ordinal(const Spot& spot);
// Both: "run.json:4, event 19".
std::string location(const Spot& spot);

}  // namespace abide
