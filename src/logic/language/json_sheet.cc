// JSON as a sheet. Numbers are taken from their text, so that they stay exact.
#include <fmt/core.h>
#include <simdjson.h>

#include "base/text.h"
#include "base/text_map.h"
#include "io/text_file.h"
#include "logic/language/sheet.h"

namespace abide::logic {
namespace {

namespace json = simdjson::ondemand;

class JsonSheetReader {
 public:
  JsonSheetReader(const std::string& path, Terms& terms)
      : path_(path), terms_(terms), empty_(terms.string("")), text_(read_bytes(path, limits::kFactBytes)) {
    text_.reserve(text_.size() + simdjson::SIMDJSON_PADDING);
    counted_to_ = text_.data();
  }

  Sheet read() {
    const std::string_view all = trim(text_);
    const std::string_view first_line = trim(all.substr(0, all.find('\n')));
    const bool one_a_line = all.starts_with('{') || (first_line.ends_with(']') && first_line != all &&
                                                     trim(all.substr(first_line.size())).starts_with('['));
    for (const std::string_view part : one_a_line ? split(all, '\n') : std::vector{all}) {
      if (!trim(part).empty()) read_document(part, one_a_line);
    }
    return std::move(sheet_);
  }

 private:
  void read_document(std::string_view part, bool is_row) {
    move_to(part.data());
    json::document document;
    try {
      document = parser_.iterate(part.data(), part.size(), part.size() + simdjson::SIMDJSON_PADDING);
      if (is_row) {
        read_row(document.get_value());
      } else {
        for (auto row : document.get_array()) read_row(row.value());
      }
      if (const auto rest = document.current_location(); rest.error() == simdjson::SUCCESS) {
        move_to(rest.value_unsafe());
        fail("there is more text after the end of the JSON");
      }
    } catch (const simdjson::simdjson_error& error) {
      fail(fmt::format("this is not a table in JSON: {}", error.what()));
    }
  }

  void read_row(json::value row) {
    move_to(row.raw_json_token().data());
    sheet_.lines.push_back(line_);
    sheet_.cells.resize(sheet_.cells.size() + sheet_.width, empty_);
    const bool named = row.type() == json::json_type::object;
    if (sheet_.lines.size() > 1 && named == sheet_.columns.empty())
      fail("the rows must be all objects, or all arrays");
    if (named) {
      read_members(row, "", 0);
      return;
    }
    std::size_t count = 0;
    const auto add = [&](json::value cell) {
      if (count == sheet_.width && sheet_.lines.size() == 1) widen();
      if (count++ < sheet_.width) last_row()[count - 1] = read_cell(cell);
    };
    if (row.type() == json::json_type::array) {
      for (auto cell : row.get_array()) add(cell.value());
    } else {
      add(row);
    }
    if (count != sheet_.width)
      fail(fmt::format("this row has {}, and the first has {}", counted(count, "value"), sheet_.width));
  }

  void read_members(json::value object, const std::string& prefix, int depth) {
    if (depth > limits::kJsonDepth) fail(fmt::format("JSON may nest {} deep", limits::kJsonDepth));
    for (auto field : object.get_object()) {
      const std::string name = prefix + std::string(field.unescaped_key().value());
      json::value value = field.value();
      if (value.type() == json::json_type::object) {
        read_members(value, name + ".", depth + 1);
        continue;
      }
      std::size_t& place = places_[name];
      if (place == 0) {
        if (sheet_.width == kMostKeys) fail(fmt::format("the rows may have {} different keys", kMostKeys));
        sheet_.columns.push_back(name);
        widen();
        place = sheet_.width;
      }
      last_row()[place - 1] = read_cell(value);
    }
  }

  Term read_cell(json::value cell) {
    const std::string_view token = trim(cell.raw_json_token());
    if (token.starts_with('"')) return terms_.string(cell.get_string());
    if (token == "true" || token == "false") return terms_.symbol(token);
    if (token == "null") return empty_;
    if (const Term number = terms_.parse_number(token)) return number;
    move_to(token.data());
    fail(token == "[" || token == "{" ? "a fact cannot hold an array"
                                      : fmt::format("`{}` is no JSON value", shorten(token, 40)));
  }

  Term* last_row() { return sheet_.cells.data() + sheet_.cells.size() - sheet_.width; }

  // Earlier rows get an empty cell.
  void widen() {
    LargeVector<Term> wider(sheet_.lines.size() * (sheet_.width + 1), empty_);
    for (std::size_t row = 0; row < sheet_.lines.size(); ++row)
      std::ranges::copy(sheet_.row(row), &wider[row * (sheet_.width + 1)]);
    sheet_.cells = std::move(wider);
    ++sheet_.width;
  }

  void move_to(const char* at) {
    if (at > counted_to_)
      line_ += static_cast<std::uint32_t>(std::count(std::exchange(counted_to_, at), at, '\n'));
  }

  [[noreturn]] void fail(std::string message) const {
    throw Error(std::move(message), {path_, line_}, "facts in JSON are an array of rows, or one row a line");
  }

  static constexpr std::size_t kMostKeys = 1000;

  const std::string& path_;
  Terms& terms_;
  Term empty_;
  std::string text_;
  json::parser parser_;
  Sheet sheet_;
  TextMap<std::size_t> places_;  // of the columns, from 1
  const char* counted_to_;
  std::uint32_t line_ = 1;
};

}  // namespace

Sheet read_json_sheet(const std::string& path, Terms& terms) { return JsonSheetReader(path, terms).read(); }

}  // namespace abide::logic
