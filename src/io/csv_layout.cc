#include "io/csv_layout.h"

#include <algorithm>
#include <span>

#include "abide/error.h"
#include "io/csv.h"

namespace abide {
namespace {

constexpr std::size_t kSampleRows = 100;

struct Row {
  std::vector<std::string> cells;
  std::size_t filled = 0;
  std::size_t end_offset = 0;
  std::uint64_t end_line = 0;
};

std::vector<Row> sample_rows(std::string_view head, char separator) {
  std::vector<Row> rows;
  Arena arena;
  CsvCursor cursor(head, separator, arena);
  try {
    while (!cursor.done() && rows.size() < kSampleRows) {
      Row row;
      cursor.read_row([&](std::size_t, std::string_view cell) {
        row.cells.emplace_back(trim(cell));
        row.filled += row.cells.back().empty() ? 0 : 1;
      });
      row.end_offset = static_cast<std::size_t>(cursor.position() - head.begin());
      row.end_line = cursor.lines();
      if (row.filled > 0) rows.push_back(std::move(row));
    }
  } catch (const Error&) {
    // Either this is the wrong separator, or reading the file will report the row with its line.
    return rows;
  }
  return rows;
}

// The median over the later rows, which a preamble does not reach.
template <class Measure>
std::size_t typical(std::span<const Row> rows, Measure measure) {
  std::vector<std::size_t> measures;
  for (const Row& row : rows.subspan((rows.size() - 1) / 2)) measures.push_back(measure(row));
  std::ranges::sort(measures);
  return measures[measures.size() / 2];
}

bool is_name(const std::string& cell) { return cell.size() < 64 && (cell.empty() || !is_digit(cell[0])); }

struct Guess {
  CsvLayout layout;
  std::size_t score = 0;
};

Guess guess(std::string_view head, char separator, const std::function<bool(std::string_view)>& expected) {
  const std::vector<Row> rows = sample_rows(head, separator);
  if (rows.empty()) return {{.separator = separator}};
  const std::size_t width = typical(rows, [](const Row& row) { return row.cells.size(); });
  const std::size_t filled = typical(rows, [](const Row& row) { return row.filled; });
  const auto wide = [&](const Row& row) { return row.cells.size() + 1 >= width; };
  const auto names = [](const Row& row) { return std::ranges::all_of(row.cells, is_name); };

  auto header = std::ranges::find_if(rows, [&](const Row& row) {
    return wide(row) && row.filled * 2 > filled && names(row) && std::ranges::any_of(row.cells, expected);
  });
  const bool recognised = header != rows.end();
  if (!recognised) {
    // pandas leaves its index column unnamed.
    header = std::ranges::find_if(rows, [&](const Row& row) {
      return wide(row) && row.filled + (row.cells[0].empty() ? 1 : 0) >= filled;
    });
    if (header == rows.end() || !names(*header)) header = rows.begin();
  }
  const auto fitting = static_cast<std::size_t>(
      std::count_if(header, rows.end(), [&](const Row& row) { return row.cells.size() == width; }));
  const bool table = header->cells.size() > 1;
  const bool regular = fitting + 1 >= static_cast<std::size_t>(rows.end() - header) && fitting > 1;
  return {{.separator = separator,
           .columns = header->cells,
           .lines_above = static_cast<std::uint64_t>(header - rows.begin()),
           .body_offset = header->end_offset,
           .body_line = header->end_line,
           .convincing = table && (recognised || (regular && names(*header)))},
          table ? (recognised ? kSampleRows + 1 : 1) + fitting : 0};
}

}  // namespace

Diagnostic CsvLayout::title_warning(const std::string& file) const {
  return {
      "this line is taken as the header, and the " + counted(lines_above, "line") + " above it as a title",
      {file, body_line}};
}

CsvLayout find_csv_layout(std::string_view head, std::optional<char> separator,
                          const std::function<bool(std::string_view)>& expected) {
  if (separator) return guess(head, *separator, expected).layout;
  Guess best = guess(head, ',', expected);
  for (const char other : {'\t', ';', '|'}) {
    if (Guess candidate = guess(head, other, expected); candidate.score > best.score)
      best = std::move(candidate);
  }
  return best.layout;
}

}  // namespace abide
