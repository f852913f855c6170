// Helpers for formats that have a record on each line.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/arena.h"
#include "base/text.h"

namespace abide {

struct Line {
  std::string_view text;  // without its line break
  std::uint64_t number = 0;
  std::string_view after;  // the rest of the chunk, from the line break on

  bool terminated() const { return !after.empty(); }
  bool is_last() const { return trim(after).empty(); }
};

// Visits the lines that are not blank, and returns the number of line breaks.
template <class Visit>
std::uint64_t for_each_line(std::string_view text, Visit visit) {
  std::uint64_t breaks = 0;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    Line line{text.substr(0, length), breaks + 1, text.substr(length)};
    while (line.text.ends_with('\r')) line.text.remove_suffix(1);
    if (!trim(line.text).empty()) visit(line);
    if (!line.terminated()) break;
    text.remove_prefix(length + 1);
    ++breaks;
  }
  return breaks;
}

// The line's record, or nothing for a comment. Throws CutShort at the zeros that a power cut leaves.
std::string_view trim_record(const Line& line);
// A record that is not `terminated` may have been cut inside a character.
void require_utf8(std::string_view record, bool terminated);
// The text without terminal escape sequences. A changed text is put in the arena.
std::string_view without_colours(std::string_view text, Arena& arena);
// The text with JSON's and Go's backslash escapes decoded. One that is neither stays as it is.
std::string_view unescape(std::string_view text, Arena& arena);

}  // namespace abide
