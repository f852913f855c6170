#include "io/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/csv.h"

namespace abide {
namespace {

constexpr std::size_t kSampleBytes = std::size_t{1} << 20;

}  // namespace

Table::Table(Source source, const std::function<bool(std::string_view)>& expected,
             const std::function<bool(std::string_view)>& is_value)
    : source_(std::move(source)),
      layout_(find_csv_layout(source_.text().substr(0, kSampleBytes), std::nullopt, expected)) {
  has_header_ = std::ranges::none_of(layout_.columns, is_value);
  if (!has_header_) layout_ = {.separator = layout_.separator, .columns = layout_.columns};
  // Spreadsheets add empty columns at the right.
  while (has_header_ && layout_.columns.size() > 1 && layout_.columns.back().empty())
    layout_.columns.pop_back();
}

std::optional<Diagnostic> Table::title_warning() const {
  return layout_.lines_above > 0 ? std::optional(layout_.title_warning(source_.name())) : std::nullopt;
}

void Table::each_row(const Visit& visit) const {
  Arena arena;
  CsvCursor cursor(source_.text().substr(layout_.body_offset), layout_.separator, arena);
  std::vector<std::string_view> cells;
  while (!cursor.done()) {
    const std::uint64_t line = layout_.body_line + cursor.lines() + 1;
    cells.clear();
    try {
      cursor.read_row([&](std::size_t, std::string_view cell) { cells.push_back(cell); });
    } catch (const Error& error) {
      throw Error(error.what(), {source_.name(), line}, error.diagnostic().help);
    }
    while (cells.size() > width() && cells.back().empty()) cells.pop_back();
    if (std::ranges::all_of(cells, &std::string_view::empty)) continue;
    if (has_header_ && std::ranges::equal(cells, layout_.columns)) continue;
    if (cells.size() != width()) {
      throw Error(
          fmt::format("this row has {}, and the {} has {}", counted(cells.size(), "cell"),
                      has_header_ ? "header" : "first row", width()),
          {source_.name(), line},
          cells.size() > width() ? "a cell that holds the separator needs double quotes around it" : "");
    }
    visit(cells, line);
  }
}

std::string column_key(std::string_view name) {
  std::string key = lower(name);
  std::erase_if(key, [](char c) { return is_blank(c) || c == '_' || c == '-'; });
  return key;
}

}  // namespace abide
