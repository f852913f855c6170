// Reading the words, numbers and strings of a spec on demand.
//
// There is no token list, because `*`, `/` and `.` are both operators and parts of names, and only the
// parser knows which may come next.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/source.h"
#include "base/value.h"

namespace abide {

class Scanner {
 public:
  // A position to come back to.
  struct Mark {
    std::uint32_t at = 0;        // where the next token starts
    std::uint32_t last_end = 0;  // where the one before it ended
  };

  explicit Scanner(const Source& source);

  const Source& source() const { return source_; }
  Mark mark() const { return mark_; }
  void rewind(Mark mark) { mark_ = mark; }
  std::uint32_t offset() const { return mark_.at; }
  Span since(std::uint32_t begin) const { return {begin, mark_.last_end}; }
  // The blanks and comments before the next token.
  std::string_view gap() const { return text_.substr(mark_.last_end, mark_.at - mark_.last_end); }
  bool done() const { return mark_.at == text_.size(); }

  std::string_view rest() const { return text_.substr(mark_.at); }
  bool at(std::string_view symbol) const { return rest().starts_with(symbol); }
  bool take(std::string_view symbol);
  // Keywords ignore case, and an event may be named like one.
  bool at_keyword(std::string_view keyword) const;
  bool take_keyword(std::string_view keyword);
  void expect(std::string_view symbol);

  // Empty if none comes next.
  std::string_view peek_word() const;
  std::string take_word();
  bool at_string() const { return at("\"") || at("'"); }
  // With the escapes that a glob needs left in.
  std::string take_glob();
  std::string take_string();
  // Whether an event's name and `@` come next.
  bool at_selector() const;
  // An event's or a timeline's name, as a glob.
  std::string take_name(std::string_view what);
  // A `.` and the part of a key after it, with no blank before them.
  std::optional<std::string> take_key_part();
  bool at_number() const;
  // A number, or a duration if a unit follows.
  Value take_number();

  Span next_span() const;
  [[noreturn]] void expected(std::string_view what, std::string help = {}) const;

 private:
  std::size_t skip_gap(std::size_t at) const;
  std::size_t string_length() const;
  void advance(std::size_t length);
  Value take_radix_number(int base);

  const Source& source_;
  std::string_view text_;
  Mark mark_;
};

}  // namespace abide
