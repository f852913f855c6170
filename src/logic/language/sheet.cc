#include "logic/language/sheet.h"

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/secrets.h"
#include "base/text.h"
#include "io/table.h"
#include "io/text_file.h"
#include "logic/values/dates.h"
#include "trace/calendar.h"

namespace abide::logic {
namespace {

// Whether the digits before any `point` stand in threes between `mark`s.
bool is_grouped(std::string_view cell, char mark, char point) {
  const std::vector<std::string_view> groups = split(cell.substr(0, cell.find(point)), mark);
  const std::string_view first = groups[0].substr(groups[0].starts_with('-') ? 1 : 0);
  return groups.size() > 1 && first.size() - 1 < 3 && first[0] != '0' &&
         std::all_of(groups.begin() + 1, groups.end(),
                     [](std::string_view group) { return group.size() == 3; });
}

// Where the separator is a semicolon, that is because numbers have a decimal comma.
class CellReader {
 public:
  CellReader(Terms& terms, char separator)
      : terms_(terms), mark_(separator == ';' ? '.' : ','), point_(separator == ';' ? ',' : '.') {}

  Term number(std::string_view cell) const {
    if (cell.starts_with("\u2212")) return number("-" + std::string(cell.substr(3)));
    if (cell.empty() || (!is_digit(cell[0]) && cell[0] != '-' && cell[0] != '+' && cell[0] != '.')) return {};
    const Term plain = terms_.parse_number(cell);
    if (plain || cell.find_first_of(",\xA0\xAF") == std::string_view::npos) return plain;
    // Spaces that do not break stand between thousands.
    std::string respelled = absl::StrReplaceAll(std::string(cell), {{"\u00A0", ""}, {"\u202F", ""}});
    if (is_grouped(cell, mark_, point_)) std::erase(respelled, mark_);
    std::ranges::replace(respelled, point_, '.');
    return terms_.parse_number(respelled);
  }

  Term read(std::string_view cell, std::size_t column, const Place& file, std::uint64_t line) {
    const Term value = number(cell);
    if (!value) return terms_.string(cell);
    if (cell.size() > 2 && cell[0] == '0' && is_digit(cell[1]) && !zeros)
      zeros = {
          fmt::format("`{}` is read as the number {}", shorten(cell, 40), shorten(terms_.spell(value), 40)),
          {file.file, line},
          "for a code that is to keep its zeros, use a table in JSON"};
    if (point_ != ',') return value;
    doubts_.resize(std::max(doubts_.size(), column + 1));
    Doubt& doubt = doubts_[column];
    doubt.has_comma = doubt.has_comma || cell.contains(',');
    if (cell.contains(',') || !cell.contains('.')) return value;
    const bool grouped = is_grouped(cell, mark_, point_);
    doubt.has_point = doubt.has_point || !grouped;
    if (grouped && doubt.cell.empty()) std::tie(doubt.cell, doubt.line) = std::pair{std::string(cell), line};
    return value;
  }

  // `1.250` is a decimal only in a column that has others with a point, and none with a comma.
  void require_no_doubt(const Place& file, absl::FunctionRef<bool(std::size_t)> is_used) const {
    for (std::size_t column = 0; column < doubts_.size(); ++column) {
      const Doubt& doubt = doubts_[column];
      if (!doubt.cell.empty() && (doubt.has_comma || !doubt.has_point) && is_used(column))
        throw Error(
            fmt::format("between semicolons, the point in `{}` may mark decimals or thousands", doubt.cell),
            {file.file, doubt.line}, "save the numbers without marks for thousands, or with a decimal comma");
    }
  }

  std::optional<Diagnostic> zeros;  // the first number that loses some

 private:
  struct Doubt {
    bool has_comma = false;
    bool has_point = false;  // that cannot mark thousands
    std::string cell;
    std::uint64_t line = 0;
  };

  Terms& terms_;
  char mark_;
  char point_;
  std::vector<Doubt> doubts_;
};

// Spreadsheets add midnight to a date.
std::optional<std::string> as_iso_date(std::string_view cell, const std::string& format) {
  if (cell.size() < 8 || cell.size() > 32) return std::nullopt;
  for (const std::string_view midnight : {" 00:00:00", "T00:00:00", " 00:00", " 0:00"}) {
    if (cell.ends_with(midnight)) cell.remove_suffix(midnight.size());
  }
  absl::Time time;
  if (std::ranges::none_of(cell, is_digit) || !absl::ParseTime(format, std::string(cell), &time, nullptr))
    return std::nullopt;
  return write_date(absl::ToCivilDay(time, absl::UTCTimeZone()));
}

std::vector<std::string> date_formats(const SheetOptions& options) {
  std::vector<std::string> formats = full_date_formats();
  formats.insert(formats.end(), {"%B %d, %E4Y", "%d %B %E4Y"});
  if (options.date_format.empty()) return formats;
  // The given one settles which comes first.
  std::erase_if(formats, [](const std::string& format) {
    return format.starts_with("%m") || format.starts_with("%d/%m") || format.starts_with("%d-%m");
  });
  formats.insert(formats.begin(), options.date_format);
  return formats;
}

// The formats that read every date of the column. Other text in it, such as "n/a", stays as it is.
std::vector<std::string> fitting_formats(const std::vector<Term>& texts, const Terms& terms,
                                         const SheetOptions& options) {
  constexpr std::size_t kOtherTexts = 8;
  const std::vector<std::string> all = date_formats(options);
  std::vector<std::string> fitting = all;
  std::size_t others = 0;
  for (const Term text : texts) {
    const auto misfits = [&](const std::string& format) { return !as_iso_date(terms.text(text), format); };
    if (!std::ranges::all_of(fitting, misfits)) {
      std::erase_if(fitting, misfits);
    } else if (std::ranges::all_of(all, misfits) && ++others > kOtherTexts) {
      return {};
    }
  }
  return others < texts.size() ? fitting : std::vector<std::string>();
}

void respell_dates(Sheet& sheet, std::size_t column, Terms& terms, const SheetOptions& options,
                   const std::string& path) {
  constexpr std::size_t kSample = 100;
  absl::flat_hash_map<Term, Term> respelled;
  std::vector<Term> texts;
  for (std::size_t at = column; at < sheet.cells.size(); at += sheet.width) {
    const Term cell = sheet.cells[at];
    if (terms.sort(cell) != Sort::String || read_date(terms.text(cell)) ||
        !respelled.emplace(cell, cell).second)
      continue;
    texts.push_back(cell);
    if (texts.size() == kSample && fitting_formats(texts, terms, options).empty()) return;
  }
  const std::vector<std::string> formats = fitting_formats(texts, terms, options);
  if (formats.empty()) return;
  for (const Term text : texts) {
    const auto date = as_iso_date(terms.text(text), formats[0]);
    if (date) respelled[text] = terms.string(*date);
    if (!options.date_format.empty() || date == as_iso_date(terms.text(text), formats.back())) continue;
    const auto option = [](const std::string& format) {
      return absl::StrReplaceAll(format, {{"%E4Y", "%Y"}});
    };
    const auto row =
        static_cast<std::size_t>(std::ranges::find(sheet.cells, text) - sheet.cells.begin()) / sheet.width;
    throw Error(fmt::format("the date `{}` may have the day or the month first", terms.text(text)),
                {path, sheet.lines[row]},
                fmt::format("say which: --date-format '{}' or --date-format '{}'", option(formats[0]),
                            option(formats.back())));
  }
  for (std::size_t at = column; at < sheet.cells.size(); at += sheet.width) {
    if (const auto found = respelled.find(sheet.cells[at]); found != respelled.end())
      sheet.cells[at] = found->second;
  }
}

Sheet read_csv_sheet(const std::string& path, Terms& terms, const SheetOptions& options) {
  const auto is_wanted = [&](std::string_view name) {
    return std::ranges::count(options.wanted, column_key(name), column_key) > 0;
  };
  const auto is_value = [&](std::string_view cell) {
    const auto reads = [&](const std::string& format) { return as_iso_date(cell, format).has_value(); };
    return options.wanted.empty() &&
           (CellReader(terms, ';').number(cell) || std::ranges::any_of(date_formats(options), reads));
  };
  const Table table(read_source(path, limits::kFactBytes), is_wanted, is_value);
  Sheet sheet{.width = table.width()};
  if (table.has_header()) sheet.columns.assign(table.columns().begin(), table.columns().end());
  if (const auto title = table.title_warning()) sheet.warnings.push_back(*title);
  CellReader reader(terms, table.separator());
  const Place file{path};
  table.each_row([&](std::span<const std::string_view> cells, std::uint64_t line) {
    for (std::size_t column = 0; column < cells.size(); ++column)
      sheet.cells.push_back(reader.read(cells[column], column, file, line));
    sheet.lines.push_back(static_cast<std::uint32_t>(line));
  });
  reader.require_no_doubt(file, [&](std::size_t column) {
    return options.wanted.empty() || column >= sheet.columns.size() || is_wanted(sheet.columns[column]);
  });
  if (reader.zeros) sheet.warnings.push_back(*reader.zeros);
  for (const std::string& name : sheet.columns) {
    const Term same = terms.find(Sort::String, name);
    if (!options.wanted.empty() || name.empty() || !same ||
        std::ranges::find(sheet.cells, same) == sheet.cells.end())
      continue;
    sheet.warnings.push_back(
        {fmt::format("this row is taken as the header, though `{}` is also a value below", name),
         {path, table.header_line()},
         "if it is data, put a row of names above it"});
    break;
  }
  return sheet;
}

}  // namespace

std::size_t Sheet::column(const std::string& name, const std::string& path) const {
  if (std::ranges::count(columns, name) == 1)
    return static_cast<std::size_t>(std::ranges::find(columns, name) - columns.begin());
  const auto count = std::ranges::count(columns, column_key(name), column_key);
  if (count > 1) throw Error(fmt::format("two columns are named `{}`", name), {path}, "rename one of them");
  if (count == 0)
    throw Error(fmt::format("there is no column `{}`", name), {path},
                suggest(name, columns, "the columns are"));
  return static_cast<std::size_t>(std::ranges::find(columns, column_key(name), column_key) - columns.begin());
}

Sheet read_sheet(const std::string& path, Terms& terms, const SheetOptions& options) {
  std::string name = lower(path);
  if (name.ends_with(".gz") || name.ends_with(".zst")) name.erase(name.rfind('.'));
  const bool json = name.ends_with(".json") || name.ends_with(".jsonl") || name.ends_with(".ndjson");
  Sheet sheet = json ? read_json_sheet(path, terms) : read_csv_sheet(path, terms, options);
  for (std::size_t column = 0; column < sheet.width; ++column) {
    const bool unused =
        !options.wanted.empty() && column < sheet.columns.size() &&
        std::ranges::count(options.wanted, column_key(sheet.columns[column]), column_key) == 0;
    if (unused) continue;
    respell_dates(sheet, column, terms, options, path);
    const bool secret = column < sheet.columns.size() && is_secret_key(sheet.columns[column]);
    for (std::size_t row = 0; secret && row < sheet.lines.size(); ++row)
      terms.mark_secret(sheet.row(row)[column]);
    if (!options.of_cases) warn_of_stray_text(sheet, column, terms, path);
  }
  if (!options.of_cases) refuse_total_row(sheet, terms, path);
  return sheet;
}

}  // namespace abide::logic
