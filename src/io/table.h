// A whole CSV or TSV file as people save it, read row by row.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "io/csv_layout.h"

namespace abide {

class Table {
 public:
  using Visit = std::function<void(std::span<const std::string_view> cells, std::uint64_t line)>;

  // `expected` tells names that mark a row as the header. `is_value` tells cells that mark it as data, so
  // that the table has no header.
  Table(Source source, const std::function<bool(std::string_view)>& expected,
        const std::function<bool(std::string_view)>& is_value);

  char separator() const { return layout_.separator; }
  std::size_t width() const { return layout_.columns.size(); }
  bool has_header() const { return has_header_; }
  std::span<const std::string> columns() const { return layout_.columns; }
  std::uint64_t header_line() const { return layout_.body_line; }
  // Says which lines were passed over as a title, if any were.
  std::optional<Diagnostic> title_warning() const;

  // Leaves out empty rows and repeated headers. A row of another width is an error.
  void each_row(const Visit& visit) const;

 private:
  Source source_;
  CsvLayout layout_;
  bool has_header_ = true;
};

// The same for names that differ only in letter case, blanks, hyphens and underscores.
std::string column_key(std::string_view name);

}  // namespace abide
