// The numbers, strings and values of HWUT, which its traces and its rules write alike.
#pragma once

#include <algorithm>
#include <string_view>

#include "base/arena.h"
#include "base/value.h"

namespace abide::hwut {

inline bool is_word_char(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

// Of the number that starts the text, without a sign, or 0: "5", "5.", ".5", "2.5e-3", "0x1F", "0b11.0000".
std::size_t number_length(std::string_view text);
// Undefined if it is too large. It may have a sign.
Value number_value(std::string_view number);
// Of the string that starts the text, with its quotes, or 0 if it is not closed.
std::size_t string_length(std::string_view text);
// Only `\"` and `\\` are escapes.
std::string_view string_value(std::string_view quoted, Arena& arena);

// Steps through literal values. JSON's are among them.
class Cursor {
 public:
  struct Fault {
    std::string_view expected;
    const char* at;
  };

  Cursor(std::string_view text, Arena& arena) : at_(text.begin()), end_(text.end()), arena_(arena) {
    skip_gap();
  }

  bool done() const { return at_ == end_; }
  char peek() const { return at_ != end_ ? *at_ : '\0'; }
  const char* position() const { return at_; }
  // From there to the end of the last token.
  std::string_view since(const char* begin) const { return {begin, last_end_}; }
  [[noreturn]] void expected(std::string_view what) const { throw Fault{what, at_}; }

  [[gnu::always_inline]] bool take(char symbol) {
    if (peek() != symbol) return false;
    advance(1);
    return true;
  }
  // These give nothing if none is next.
  std::string_view word() {
    const char* end = at_;
    while (end != end_ && is_word_char(*end)) ++end;
    return is_digit(peek()) ? std::string_view() : advance(static_cast<std::size_t>(end - at_));
  }
  [[gnu::always_inline]] std::string_view number() {
    const char* end = leading_digits({at_, end_}).end();
    if (end != at_ && end != end_ && *end == '.') end = leading_digits({end + 1, end_}).end();
    const bool plain = end != at_ && (end == end_ || !is_letter(*end));
    return plain ? advance(static_cast<std::size_t>(end - at_)) : other_number();
  }
  std::string_view quoted() { return peek() == '"' ? take_quoted() : std::string_view(); }
  // The name before an argument's `=`.
  [[gnu::always_inline]] std::string_view argument_name() {
    const char* const start = at_;
    const std::string_view name = word();
    if (!name.empty() && take('=')) return name;
    at_ = start;
    return {};
  }

  // A number, a string or a boolean.
  Value scalar();
  // A list or a map is given as its text.
  Value value(int depth = 0);
  // `visit` takes each item of the list or the map that is next. It gets the key, which in a list is
  // undefined.
  template <class Visit>
  void items(const Visit& visit) {
    const char closer = peek() == '[' ? ']' : '}';
    for (advance(1); !take(closer);) {
      const Value key = closer == '}' ? scalar() : Value();
      if (closer == '}' && !take(':')) expected("`:`");
      visit(key);
      if (!take(',') && peek() != closer) expected(closer == ']' ? "`,` or `]`" : "`,` or `}`");
    }
  }

  bool reads_json = false;  // with its escapes and `null`

 private:
  std::string_view other_number();
  std::string_view take_quoted();
  [[gnu::always_inline]] std::string_view advance(std::size_t length) {
    const std::string_view taken(at_, length);
    last_end_ = at_ += length;
    if (at_ != end_ && *at_ <= '#') skip_gap();
    return taken;
  }
  void skip_gap() {
    while (at_ != end_ && (is_blank(*at_) || *at_ == '#')) {
      if (*at_++ == '#') at_ = std::find(at_, end_, '\n');
    }
  }

  const char* at_;
  const char* end_;
  const char* last_end_ = nullptr;
  Arena& arena_;
};

}  // namespace abide::hwut
