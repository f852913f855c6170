// A CSV or JSON file as rows of terms.
#pragma once

#include <string>
#include <vector>

#include "abide/error.h"
#include "logic/values/term.h"

namespace abide::logic {

struct Sheet {
  std::size_t width = 0;
  std::vector<std::string> columns;  // none if the file names none
  LargeVector<Term> cells;
  std::vector<std::uint32_t> lines;  // of each row
  std::vector<Diagnostic> warnings;

  TupleView row(std::size_t number) const { return TupleView(cells).subspan(number * width, width); }
  // Throws unless one column has this name.
  std::size_t column(const std::string& name, const std::string& path) const;
};

struct SheetOptions {
  std::vector<std::string> wanted;  // columns that the header should have
  std::string date_format;          // for dates that could be read in two ways
  bool of_cases = false;            // which may be odd on purpose
};

// A cell that spells a number is one, and any other is a string. A column of dates is respelled as ISO 8601.
Sheet read_sheet(const std::string& path, Terms& terms, const SheetOptions& options);
// An array of rows, or one row a line. A row is an object, an array or one value.
Sheet read_json_sheet(const std::string& path, Terms& terms);

void refuse_total_row(const Sheet& sheet, const Terms& terms, const std::string& path);
void warn_of_stray_text(Sheet& sheet, std::size_t column, const Terms& terms, const std::string& path);

}  // namespace abide::logic
