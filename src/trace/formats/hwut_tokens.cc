#include "trace/formats/hwut_tokens.h"

#include <fmt/core.h>

#include <algorithm>

#include "abide/error.h"
#include "base/hex.h"
#include "base/limits.h"
#include "trace/formats/lines.h"

namespace abide::hwut {
namespace {

unsigned base_of(std::string_view text) {
  if (text.size() < 3 || text[0] != '0') return 10;
  if (text[1] == 'x' || text[1] == 'X') return 16;
  if (text[1] == 'o') return 8;
  return text[1] == 'b' ? 2 : 10;
}

unsigned digit_value(char c) { return kHexValues[static_cast<unsigned char>(c)]; }

}  // namespace

std::size_t number_length(std::string_view text) {
  std::size_t length = 0;
  const auto at = [&](std::size_t ahead) {
    return length + ahead < text.size() ? text[length + ahead] : '\0';
  };
  const auto skip_digits = [&] {
    while (is_digit(at(0))) ++length;
  };
  if (const unsigned base = base_of(text); base != 10 && digit_value(text[2]) < base) {
    for (length = 2; digit_value(at(at(0) == '.' ? 1 : 0)) < base;) ++length;
    return length;
  }
  skip_digits();
  if (at(0) == '.' && (length > 0 || is_digit(at(1)))) ++length;
  skip_digits();
  const std::size_t sign = at(1) == '-' || at(1) == '+' ? 1 : 0;
  if (length > 0 && (at(0) | 0x20) == 'e' && is_digit(at(1 + sign))) length += 1 + sign;
  skip_digits();
  return length;
}

Value number_value(std::string_view number) {
  const bool negative = number.starts_with('-');
  const std::string_view digits = number.substr(negative || number.starts_with('+') ? 1 : 0);
  const unsigned base = base_of(digits);
  if (base == 10)
    return parse_number(digits.starts_with('.') ? fmt::format("{}0{}", negative ? "-" : "", digits) : number);
  Int128 whole = 0;
  for (const char digit : digits.substr(2)) {
    if (digit != '.') whole = (whole * base) + digit_value(digit);
    if (whole > UINT64_MAX) return {};
  }
  return Value::integer(negative ? -whole : whole);
}

std::size_t string_length(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == '"') return at + 1;
  }
  return 0;
}

std::string_view string_value(std::string_view quoted, Arena& arena) {
  const std::string_view inside = quoted.substr(1, quoted.size() - 2);
  if (!inside.contains('\\') && !inside.contains('\r')) return inside;
  std::string plain;
  for (std::size_t i = 0; i < inside.size(); ++i) {
    const std::string_view pair = inside.substr(i, 2);
    if (pair == "\\\"" || pair == "\\\\" || pair == "\r\n") ++i;
    plain += inside[i];
  }
  return arena.copy(plain);
}

std::string_view Cursor::other_number() {
  const std::size_t sign = peek() == '-' || peek() == '+' ? 1 : 0;
  const std::size_t length = number_length({at_ + sign, end_});
  return advance(length > 0 ? sign + length : 0);
}

std::string_view Cursor::take_quoted() {
  const std::size_t length = string_length({at_, end_});
  if (length == 0) throw Fault{"a closing `\"`", at_};
  return advance(length);
}

Value Cursor::scalar() {
  const char* const start = at_;
  if (const std::string_view digits = number(); !digits.empty()) {
    const Value value = number_value(digits);
    if (!value.defined()) throw Fault{"a smaller number", start};
    return value;
  }
  if (const std::string_view text = quoted(); !text.empty())
    return Value::text(reads_json ? unescape(text.substr(1, text.size() - 2), arena_)
                                  : string_value(text, arena_));
  const std::string_view name = word();
  if (name == "true" || name == "false") return Value::boolean(name == "true");
  if (name == "null" && reads_json) return {};
  throw Fault{"a number, a string in double quotes, `true`, `false`, a list or a map",
              at_ == end_ ? at_ : start};
}

Value Cursor::value(int depth) {
  if (peek() != '[' && peek() != '{') return scalar();
  if (depth >= limits::kJsonDepth)
    throw Error(fmt::format("lists and maps may nest at most {} deep", limits::kJsonDepth));
  const char* const begin = at_;
  items([&](Value) { value(depth + 1); });
  return Value::structure(since(begin));
}

}  // namespace abide::hwut
