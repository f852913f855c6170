// A shortcut for lines of JSON that are flat and alike, as most loggers write them.
//
// What stands between two values is nearly always what stood there on the line before, so one comparison
// passes it, and its key needs no lookup. Anything else, such as nesting or an escape, is left to the walker.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "trace/formats/json_walker.h"

namespace abide {

class FlatJson : JsonWalker {
 public:
  using JsonWalker::JsonWalker;

  // Reads lines from the start of the chunk for as long as that pays. Returns where it stopped, and counts
  // them.
  const char* read(const Chunk& chunk, std::uint64_t& lines);

 private:
  // From the end of one value to the start of the next, or of the next line.
  struct Gap {
    static constexpr std::size_t kWords = 6;
    static_assert(8 * kWords <= Chunk::kPadding);

    std::array<std::uint64_t, kWords> bytes{1};  // a new one fits nothing
    std::array<std::uint64_t, kWords> mask{};
    std::uint32_t size = 0;
    std::uint32_t line_break = 0;  // its length, in the last gap of a line
    const Key* key = nullptr;

    bool fits(const char* at) const;
  };

  const char* read_line(const char* line);
  const char* read_value(const char* at, const Key* key);
  bool learn(Gap& gap, const char* at, bool is_first);

  std::vector<Gap> gaps_ = std::vector<Gap>(64);
  std::uint64_t learned_ = 0;
};

}  // namespace abide
