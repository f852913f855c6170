// Rows and cells of a table that are probably not what their column means.
#include <fmt/core.h>

#include "base/text.h"
#include "logic/language/sheet.h"

namespace abide::logic {
namespace {

bool is_summed_in_last_row(const Sheet& sheet, std::size_t column, const Terms& terms) {
  Number sum;
  for (std::size_t row = 0; row < sheet.lines.size(); ++row) {
    const Term cell = sheet.row(row)[column];
    if (terms.sort(cell) != Sort::Number) continue;
    if (row + 1 == sheet.lines.size()) return terms.as_number(cell) == sum;
    sum = sum + terms.as_number(cell);
  }
  return false;
}

}  // namespace

void refuse_total_row(const Sheet& sheet, const Terms& terms, const std::string& path) {
  const auto says_total = [&](Term cell) {
    const std::string word = terms.sort(cell) == Sort::String ? lower(terms.text(cell)) : "";
    return word.starts_with("total") || word.starts_with("grand total") || word.starts_with("sum");
  };
  if (sheet.lines.size() < 3 || std::ranges::none_of(sheet.row(sheet.lines.size() - 1), says_total)) return;
  for (std::size_t column = 0; column < sheet.width; ++column) {
    if (is_summed_in_last_row(sheet, column, terms))
      throw Error("this row is the total of those above it, and would count them twice",
                  {path, sheet.lines.back()}, "remove it; if it is data, move it up");
  }
}

void warn_of_stray_text(Sheet& sheet, std::size_t column, const Terms& terms, const std::string& path) {
  std::size_t numbers = 0;
  std::vector<std::size_t> strays;
  for (std::size_t row = 0; row < sheet.lines.size(); ++row) {
    const Term cell = sheet.row(row)[column];
    numbers += terms.sort(cell) == Sort::Number ? 1 : 0;
    if (terms.sort(cell) == Sort::String && !terms.text(cell).empty()) strays.push_back(row);
  }
  if (strays.empty() || numbers <= strays.size()) return;
  sheet.warnings.push_back({fmt::format("{} is text, in a column of numbers",
                                        shorten(terms.spell(sheet.row(strays[0])[column]), 60)),
                            {path, sheet.lines[strays[0]]},
                            "a number has no unit and no brackets, and its sign in front"});
}

}  // namespace abide::logic
