// Finding the separator and the header of a table as people save it: with a title, export details or
// Excel's `sep=` line above it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "abide/error.h"

namespace abide {

struct CsvLayout {
  char separator = ',';
  std::vector<std::string> columns;
  std::uint64_t lines_above = 0;  // lines with text above the header
  std::size_t body_offset = 0;    // bytes up to the first row of data
  std::uint64_t body_line = 0;    // lines up to there
  // Whether the text is evidently a table, and not prose that happens to have commas.
  bool convincing = false;

  // For a file with lines above its header.
  Diagnostic title_warning(const std::string& file) const;
};

// `head` is the start of the file. `expected` tells column names that mark a row as the header.
CsvLayout find_csv_layout(std::string_view head, std::optional<char> separator,
                          const std::function<bool(std::string_view)>& expected);

}  // namespace abide
