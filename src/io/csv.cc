#include "io/csv.h"

#include <algorithm>

#include "abide/error.h"

namespace abide {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

// The quote that closes the one at `open`.
std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t at = text.find('"', open + 1);
  while (at != kNone && at + 1 < text.size() && text[at + 1] == '"') at = text.find('"', at + 2);
  return at;
}

bool starts_cell(std::string_view text, std::size_t at, char separator) {
  while (at > 0 && text[at - 1] == ' ') --at;
  return at == 0 || text[at - 1] == separator || text[at - 1] == '\n';
}

}  // namespace

CsvCursor::Quoted CsvCursor::read_quoted(const char* open) {
  const std::string_view rest(open, end_);
  const std::size_t close = closing_quote(rest, 0);
  if (close == kNone) throw Error("a quote is never closed");
  const std::string_view cell = rest.substr(1, close - 1);
  if (cell.contains('\n')) lines_ += static_cast<std::uint64_t>(std::ranges::count(cell, '\n'));
  if (!cell.contains('"')) return {cell, cell.end() + 1};
  char* const plain = static_cast<char*>(arena_.allocate(cell.size()));
  char* next = plain;
  for (std::size_t i = 0; i < cell.size(); i += cell[i] == '"' ? 2 : 1) *next++ = cell[i];
  return {{plain, next}, cell.end() + 1};
}

void CsvCursor::refuse_text_after_quote() {
  throw Error("text follows a closing quote", {}, "inside quotes, write a quote twice");
}

std::size_t whole_csv_rows(std::string_view text, char separator) {
  std::size_t whole = 0;
  for (std::size_t at = 0;;) {
    const std::size_t quote = text.find('"', at);
    const std::size_t last_break = text.substr(at, quote - at).rfind('\n');
    if (last_break != kNone) whole = at + last_break + 1;
    if (quote == kNone) return whole;
    const std::size_t close = starts_cell(text, quote, separator) ? closing_quote(text, quote) : quote;
    if (close == kNone) return whole;
    at = close + 1;
  }
}

}  // namespace abide
