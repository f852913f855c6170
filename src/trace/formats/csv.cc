#include "io/csv.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/text_file.h"
#include "trace/formats/formats.h"
#include "trace/formats/lines.h"

namespace abide {
namespace {

// The column of a key: the one of that name, or else the one that differs only in letter case.
std::optional<std::size_t> find_column(const std::vector<std::string>& columns, const std::string& key) {
  auto found = std::ranges::find(columns, key);
  if (found == columns.end()) {
    found = std::ranges::find_if(columns,
                                 [&](const std::string& column) { return equal_ignoring_case(column, key); });
  }
  return found != columns.end() ? std::optional<std::size_t>(found - columns.begin()) : std::nullopt;
}

class CsvParser final : public RecordParser {
 public:
  CsvParser(EventBuilder& builder, const CsvLayout& layout)
      : builder_(builder), layout_(layout), width_(layout.columns.size()), cells_(width_ + 1) {
    for (const std::string& column : layout.columns) builder.find(column);
    for (const auto& entry : builder.keys()) {
      const auto column = entry->key.empty() ? std::nullopt : find_column(layout.columns, entry->key);
      if (!column || (builder.wants_every_key() && layout.columns[*column] != entry->key)) continue;
      if (!builder.wants_every_key() && std::ranges::count(layout.columns, layout.columns[*column]) > 1) {
        throw Error(fmt::format("two columns are named `{}`", layout.columns[*column]), {},
                    "rename one of them");
      }
      wanted_.emplace_back(*column, &entry->value);
    }
    needed_ = layout.columns.size();
    while (needed_ > 1 && layout.columns[needed_ - 1].empty()) --needed_;
  }

  std::uint64_t parse(const Chunk& chunk) override {
    const bool valid = is_utf8(chunk.text());
    CsvCursor cursor(chunk.text(), layout_.separator, builder_.arena());
    while (!cursor.done()) {
      builder_.begin(cursor.lines() + 1);
      const char* begin = cursor.position();
      const std::size_t count = read_row(cursor, {begin, chunk.text().end()});
      const std::string_view record(begin, cursor.position());
      if (!valid) require_utf8(record, record.ends_with('\n'));
      const bool usual = count == width_ && !cells_[0].empty() && !same_text(cells_[0], layout_.columns[0]);
      if (usual || is_event(count, record)) add_row(record);
    }
    return cursor.lines();
  }

 private:
  // Past the header's width, only the last cell that has text is kept.
  [[gnu::always_inline]] std::size_t read_row(CsvCursor& cursor, std::string_view rest) {
    std::string_view* const cells = cells_.data();
    const std::size_t width = width_;
    cells[width] = {};
    try {
      return cursor.read_row([&](std::size_t column, std::string_view cell) {
        if (column < width) {
          cells[column] = cell;
        } else if (!cell.empty()) {
          cells[width] = cell;
        }
      });
    } catch (const Error& error) {
      malformed(error.what(), !rest.contains('\n'), error.diagnostic().help);
    }
  }

  bool is_event(std::size_t count, std::string_view record) const {
    const auto cells = std::span(cells_).first(std::min(count, width_));
    const bool too_many = !cells_[width_].empty();
    if (!too_many && std::ranges::all_of(cells, &std::string_view::empty)) return false;
    // Files that were joined repeat their header.
    if (!too_many && count >= needed_)
      return !std::ranges::equal(cells.first(needed_), std::span(layout_.columns).first(needed_));
    if (record.starts_with('#')) return false;
    const std::string message =
        fmt::format("this row has {}, and the header has {}", counted(count, "cell"), needed_);
    if (!too_many) malformed(message, !record.ends_with('\n'));
    throw Error(message, {}, "a cell that holds the separator needs double quotes around it");
  }

  [[gnu::always_inline]] void add_row(std::string_view record) {
    for (const auto& [column, key] : wanted_) {
      const std::string_view cell = cells_[column];
      if (!cell.empty()) builder_.add(*key, layout_.separator == ';' ? with_decimal_point(cell) : cell);
    }
    builder_.end(record, record.ends_with('\n'));
  }

  // Where the separator is a semicolon, that is because numbers have a decimal comma.
  std::string_view with_decimal_point(std::string_view cell) {
    const std::size_t comma = cell.find(',');
    if (comma == std::string_view::npos || comma == 0 || comma + 1 == cell.size()) return cell;
    std::string number(cell);
    number[comma] = '.';
    return parse_number(number).defined() ? builder_.arena().copy(number) : cell;
  }

  EventBuilder& builder_;
  const CsvLayout& layout_;
  std::vector<std::pair<std::size_t, const Key*>> wanted_;
  std::size_t width_;
  std::vector<std::string_view> cells_;
  std::size_t needed_ = 0;
};

class Csv final : public Format {
 public:
  Csv(Traits traits, CsvLayout layout) : Format(std::move(traits)), layout_(std::move(layout)) {}

  std::size_t whole_records(std::string_view text) const override {
    return whole_csv_rows(text, layout_.separator);
  }
  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<CsvParser>(builder, layout_);
  }

 private:
  CsvLayout layout_;
};

}  // namespace

std::unique_ptr<Format> csv_format(CsvLayout layout, const std::string& file) {
  Traits traits{.name = layout.separator == '\t' ? "tsv" : "csv",
                .body_offset = layout.body_offset,
                .body_line = layout.body_line};
  if (layout.lines_above > 0) traits.warnings.push_back(layout.title_warning(file));
  return std::make_unique<Csv>(std::move(traits), std::move(layout));
}

}  // namespace abide
