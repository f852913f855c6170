#include "logic/language/lexer.h"

#include <fmt/core.h>

#include <array>

#include "base/text.h"
#include "logic/values/dates.h"
#include "logic/values/names.h"

namespace abide::logic {
namespace {

constexpr std::array<bool, 256> kInWord = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 128; ++c)
    table[c] = (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '\'';
  return table;
}();

const char* end_of_word(const char* at) {
  while (kInWord[static_cast<unsigned char>(*at)]) ++at;
  return at;
}

const char* end_of_digits(const char* at) {
  while (is_digit(*at)) ++at;
  return at;
}

std::size_t mark_length(std::string_view text) {
  if (text[0] == '(' || text[0] == ')' || text[0] == ',' || (text[0] == '.' && !text.starts_with("..")))
    return 1;
  for (const char* pair : {":-", ":~", "..", "<=", ">=", "!=", "<>", "==", "=>", "**"}) {
    if (text.starts_with(pair)) return 2;
  }
  return std::max<std::size_t>(1, character_length(text));
}

// For habits from Prolog and from word processors.
std::string_view hint_for(std::string_view rest) {
  constexpr std::array<std::array<std::string_view, 2>, 8> kHints{
      {{"<-", "a rule is written `head :- body.`"},
       {"\\+", "negation is written `not`"},
       {"is ", "write `=` for `is`"},

       {"[", "there are no lists; use facts, or function terms"},
       {"//", "a comment starts with `%`"},
       {"/*", "a comment starts with `%`"},
       {"# ", "a comment starts with `%`"},
       {"\xE2\x80", "use plain quotes and hyphens, not typographic ones"}}};
  for (const auto& [start, hint] : kHints) {
    if (rest.starts_with(start)) return hint;
  }
  return !rest.empty() && (rest[0] & 0x80) != 0 ? "a name has ASCII letters; put other text in double quotes"
                                                : "";
}

}  // namespace

Lexer::Lexer(const Source& source, std::uint32_t offset) : source_(source), text_(source.text()) {
  token_.span = {offset, offset};
  advance();
}

// Comments between `%*` and `*%` nest, as in clingo.
const char* Lexer::skip_comment(const char* at) const {
  if (at[1] != '*') return text_.data() + std::min(text_.find('\n', offset(at)), text_.size());
  int depth = 0;
  for (const char* next = at; next < text_.end(); ++next) {
    const bool opens = next[0] == '%' && next[1] == '*';
    if (!opens && (next[0] != '*' || next[1] != '%')) continue;
    depth += opens ? 1 : -1;
    if (depth == 0) return next + 2;
    ++next;
  }
  source_.fail({offset(at), offset(at) + 2}, "this comment is not closed by `*%`",
               "for a comment of one line, put a blank after the `%`");
}

const char* Lexer::end_of_string(const char* at) const {
  for (const char* next = at + 1; next < text_.end() && *next != '\n'; next += *next == '\\' ? 2 : 1) {
    if (*next == *at) return next + 1;
  }
  source_.fail({offset(at), UINT32_MAX}, "this string is not closed on its line");
}

// A symbol has one spelling, so that equal ones have equal texts.
const char* Lexer::end_of_quoted_name(const char* at) const {
  const std::string_view written(at, end_of_string(at));
  const std::string text = text_of_name(written);
  if (spell_name(text) != written)
    source_.fail({offset(at), offset(written.end())},
                 is_plain_name(text) ? "this name needs no quotes" : "there is no such escape",
                 R"(a string has double quotes. A name in single quotes may have \', \\ and \n)");
  return written.end();
}

const char* Lexer::end_of_number(const char* at) const {
  const char* end = end_of_digits(at);
  if (*end == '-' && starts_like_date(text_.substr(offset(at)))) {
    source_.fail({offset(at), offset(at) + 10}, "this would subtract, and not be a date",
                 fmt::format("write a date as a string: \"{}\"", std::string_view(at, 10)));
  }
  if (*end == '.' && is_digit(end[1])) end = end_of_digits(end + 1);
  if (end_of_word(end) != end) {
    source_.fail({offset(at), offset(end_of_word(end))}, "a number has only digits and a decimal point",
                 "put other text in double quotes");
  }
  return end;
}

void Lexer::advance() {
  token_.last_end = token_.span.end;
  const char* at = text_.data() + token_.span.end;
  while (is_blank(*at) || *at == '%' || (at[0] == '\xC2' && at[1] == '\xA0'))
    at = *at == '%' ? skip_comment(at) : at + (is_blank(*at) ? 1 : 2);
  const char* end = at;
  if (is_letter(*at) || *at == '_') {
    while (*end == '_') ++end;
    token_.kind = *end >= 'a' && *end <= 'z' ? Token::Kind::Name : Token::Kind::Variable;
    end = end_of_word(end);
  } else if (is_digit(*at)) {
    token_.kind = Token::Kind::Number;
    end = end_of_number(at);
  } else if (*at == '\'') {
    token_.kind = Token::Kind::Name;
    end = end_of_quoted_name(at);
  } else if (*at == '"') {
    token_.kind = Token::Kind::String;
    end = end_of_string(at);
  } else if ((*at == '#' || *at == '@') && is_letter(at[1])) {
    token_.kind = *at == '#' ? Token::Kind::Directive : Token::Kind::Builtin;
    end = end_of_word(at + 1);
    if (std::string_view(at, end) == "#sum" && *end == '+') ++end;
  } else if (at == text_.end()) {
    token_.kind = Token::Kind::End;
  } else {
    token_.kind = Token::Kind::Mark;
    end += mark_length({at, text_.end()});
  }
  token_.span = {offset(at), offset(end)};
}

std::string_view Lexer::take() {
  const std::string_view taken = text();
  advance();
  return taken;
}

void Lexer::expect(std::string_view word) {
  if (!take(word)) expected(fmt::format("`{}`", word));
}

std::string Lexer::take_string() {
  if (!at(Token::Kind::String)) expected("a text in double quotes");
  const std::string_view body = text().substr(1, text().size() - 2);
  std::string plain;
  for (std::uint32_t i = 0; i < body.size(); ++i) {
    if (body[i] != '\\') {
      plain += body[i];
    } else if (std::string_view("n\"\\").contains(body[++i])) {
      plain += body[i] == 'n' ? '\n' : body[i];
    } else {
      source_.fail({offset() + i, offset() + i + 2}, "there is no such escape",
                   R"(a string may have \", \\ and \n)");
    }
  }
  advance();
  return plain;
}

void Lexer::expected(std::string_view what, std::string help) const {
  if (const std::string_view hint = hint_for(rest()); !hint.empty()) help = hint;
  const bool ended = at(Token::Kind::End);
  source_.fail(ended ? Span{token_.last_end, token_.last_end} : token_.span,
               fmt::format("expected {}, found {}", what,
                           ended ? "the end of the text" : "`" + shorten(text(), 40) + "`"),
               std::move(help));
}

void Lexer::refuse(std::string_view construct, std::string help) const {
  source_.fail(token_.span, fmt::format("abide's rules have no {}", construct), std::move(help));
}

}  // namespace abide::logic
