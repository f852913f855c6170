// The tokens of a rule file. Most of a large one is facts, so a token is read without allocating.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/source.h"

namespace abide::logic {

struct Token {
  enum class Kind : std::uint8_t { End, Name, Variable, Number, String, Directive, Builtin, Mark };

  Kind kind = Kind::End;
  Span span;
  std::uint32_t last_end = 0;  // of the token before
};

class Lexer {
 public:
  explicit Lexer(const Source& source, std::uint32_t offset = 0);

  const Source& source() const { return source_; }
  const Token& token() const { return token_; }
  void rewind(const Token& token) { token_ = token; }
  std::string_view text() const {
    return {text_.data() + token_.span.begin, token_.span.end - token_.span.begin};
  }
  // The text from this token on.
  std::string_view rest() const { return text_.substr(token_.span.begin); }
  std::uint32_t offset() const { return token_.span.begin; }
  Span since(std::uint32_t begin) const { return {begin, token_.last_end}; }

  bool at(Token::Kind kind) const { return token_.kind == kind; }
  bool at(std::string_view word) const { return text() == word; }
  void advance();
  bool take(std::string_view word) {
    const bool found = at(word);
    if (found) advance();
    return found;
  }
  std::string_view take();
  void expect(std::string_view word);
  // Without its quotes and escapes.
  std::string take_string();

  [[noreturn]] void expected(std::string_view what, std::string help = {}) const;
  // For a construct of clingo's that is not in the language.
  [[noreturn]] void refuse(std::string_view construct, std::string help = {}) const;

 private:
  const char* skip_comment(const char* at) const;
  const char* end_of_string(const char* at) const;
  const char* end_of_quoted_name(const char* at) const;
  const char* end_of_number(const char* at) const;
  std::uint32_t offset(const char* at) const { return static_cast<std::uint32_t>(at - text_.data()); }

  const Source& source_;
  std::string_view text_;  // a zero byte follows it
  Token token_;
};

}  // namespace abide::logic
