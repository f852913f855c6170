// Splitting delimited text into rows and cells.
//
// A quote is special only at the start of a cell, as in spreadsheets, so `5" disk` is plain text. Blanks
// around an unquoted cell are not part of it.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "base/arena.h"
#include "base/digits.h"

namespace abide {

class CsvCursor {
 public:
  // Cells with doubled quotes are rewritten into `arena`.
  CsvCursor(std::string_view text, char separator, Arena& arena)
      : at_(text.begin()), end_(text.end()), separator_(separator), arena_(arena) {}

  bool done() const { return at_ == end_; }
  const char* position() const { return at_; }
  // The line breaks passed so far.
  std::uint64_t lines() const { return lines_; }

  // Calls `visit(column, cell)` for each cell of the next row, and returns their number.
  template <class Visit>
  std::size_t read_row(Visit visit) {
    for (std::size_t column = 0;; ++column) {
      while (at_ != end_ && *at_ == ' ') ++at_;
      visit(column, at_ != end_ && *at_ == '"' ? quoted_cell() : plain_cell());
      if (at_ == end_) return column + 1;
      if (*at_++ == '\n') {
        ++lines_;
        return column + 1;
      }
    }
  }

 private:
  std::string_view plain_cell() {
    const char* begin = at_;
    at_ = find_cell_end();
    const char* end = at_;
    while (end != begin && is_blank(end[-1])) --end;
    return {begin, end};
  }

  // Tests eight bytes at a step; the lowest flagged byte of a word is never a false alarm.
  const char* find_cell_end() const {
    constexpr std::uint64_t kOnes = 0x0101010101010101;
    const char* at = at_;
    for (; end_ - at >= 8; at += 8) {
      const std::uint64_t separators = load_word(at) ^ (kOnes * static_cast<unsigned char>(separator_));
      const std::uint64_t breaks = load_word(at) ^ (kOnes * '\n');
      const std::uint64_t found =
          (((separators - kOnes) & ~separators) | ((breaks - kOnes) & ~breaks)) & (kOnes << 7);
      if (found != 0) return at + (std::countr_zero(found) / 8);
    }
    while (at != end_ && *at != separator_ && *at != '\n') ++at;
    return at;
  }

  std::string_view quoted_cell();

  const char* at_;
  const char* end_;
  char separator_;
  Arena& arena_;
  std::uint64_t lines_ = 0;
};

// The length of the whole rows that start the text. A line break inside quotes ends no row.
std::size_t whole_csv_rows(std::string_view text, char separator);

}  // namespace abide
