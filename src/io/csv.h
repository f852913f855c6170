// Splitting delimited text into rows and cells.
//
// A quote is special only at the start of a cell, as in spreadsheets, so `5" disk` is plain text. Blanks
// around an unquoted cell are not part of it.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/arena.h"
#include "base/byte_mask.h"
#include "base/text.h"

namespace abide {

class CsvCursor {
 public:
  // Cells with doubled quotes are rewritten into `arena`.
  CsvCursor(std::string_view text, char separator, Arena& arena)
      : at_(text.begin()), end_(text.end()), stops_(at_, end_, separator, '\n'), arena_(arena) {}

  bool done() const { return at_ == end_; }
  const char* position() const { return at_; }
  // The line breaks passed so far.
  std::uint64_t lines() const { return lines_; }

  // Calls `visit(column, cell)` for each cell of the next row, and returns their number.
  template <class Visit>
  [[gnu::always_inline]] std::size_t read_row(Visit visit) {
    const char* at = at_;
    for (std::size_t column = 0;; ++column) {
      const char* stop = stops_.next();
      std::string_view cell(at, stop);
      // Quotes and blanks sort before `#`.
      if (at != stop && (*at < '#' || stop[-1] < '#')) cell = unusual_cell(cell, stop);
      visit(column, cell);
      if (stop == end_ || *stop == '\n') {
        at_ = stop + (stop != end_ ? 1 : 0);
        lines_ += stop != end_ ? 1 : 0;
        return column + 1;
      }
      at = stop + 1;
    }
  }

 private:
  // A quoted cell may reach past `stop`, and then moves it.
  [[gnu::always_inline]] std::string_view unusual_cell(std::string_view cell, const char*& stop) {
    cell = trim(cell);
    if (!cell.starts_with('"')) return cell;
    const Quoted quoted = read_quoted(cell.data());
    while (stop < quoted.end) stop = stops_.next();
    if (!trim({quoted.end, stop}).empty()) refuse_text_after_quote();
    return quoted.text;
  }

  struct Quoted {
    std::string_view text;
    const char* end = nullptr;
  };
  Quoted read_quoted(const char* open);
  [[noreturn]] static void refuse_text_after_quote();

  const char* at_;
  const char* end_;
  ByteFinder stops_;
  Arena& arena_;
  std::uint64_t lines_ = 0;
};

// The length of the whole rows that start the text. A line break inside quotes ends no row.
std::size_t whole_csv_rows(std::string_view text, char separator);

}  // namespace abide
