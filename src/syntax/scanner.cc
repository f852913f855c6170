#include "syntax/scanner.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "expr/glob.h"

namespace abide {
namespace {

// Pasted from a word processor, these look like a blank and like quotes.
constexpr std::string_view kHardSpace = "\u00a0";
constexpr std::string_view kPunctuationLead = "\xE2\x80";

bool is_word_char(char c) { return is_letter(c) || is_digit(c) || c == '_' || (c & 0x80) != 0; }
bool is_name_char(char c) { return is_word_char(c) || std::string_view("./:*?").contains(c); }

std::string_view run(std::string_view text, bool (*fits)(char)) {
  std::size_t length = 0;
  while (length < text.size() && fits(text[length]) && !text.substr(length).starts_with(kHardSpace) &&
         !text.substr(length).starts_with(kPunctuationLead)) {
    ++length;
  }
  return text.substr(0, length);
}

std::size_t decimal_length(std::string_view text) {
  const auto digits_from = [&](std::size_t at) {
    return at + run(text.substr(at), [](char c) { return is_digit(c) || c == '_'; }).size();
  };
  const auto digit_at = [&](std::size_t at) { return at < text.size() && is_digit(text[at]); };
  std::size_t length = digits_from(0);
  if (text.substr(length).starts_with('.')) length = digits_from(length + 1);
  if (length < text.size() && (text[length] | 0x20) == 'e') {
    const std::size_t sign = text.substr(length + 1).find_first_of("+-") == 0 ? 1 : 0;
    if (digit_at(length + 1 + sign)) length = digits_from(length + 1 + sign);
  }
  return length;
}

std::string without_separators(std::string_view number) {
  std::string digits(number);
  std::erase(digits, '_');
  return digits;
}

}  // namespace

Scanner::Scanner(const Source& source) : source_(source), text_(source.text()) { advance(0); }

std::size_t Scanner::skip_gap(std::size_t at) const {
  while (at < text_.size()) {
    if (text_[at] == '#') {
      at = std::min(text_.find('\n', at), text_.size());
    } else if (text_.substr(at).starts_with(kHardSpace)) {
      at += kHardSpace.size();
    } else if (is_blank(text_[at])) {
      ++at;
    } else {
      break;
    }
  }
  return at;
}

void Scanner::advance(std::size_t length) {
  mark_.last_end = mark_.at + static_cast<std::uint32_t>(length);
  mark_.at = static_cast<std::uint32_t>(skip_gap(mark_.last_end));
}

bool Scanner::take(std::string_view symbol) {
  const bool found = at(symbol);
  if (found) advance(symbol.size());
  return found;
}

bool Scanner::at_keyword(std::string_view keyword) const {
  return equal_ignoring_case(peek_word(), keyword) && !at_selector();
}

bool Scanner::take_keyword(std::string_view keyword) {
  const bool found = at_keyword(keyword);
  if (found) advance(keyword.size());
  return found;
}

void Scanner::expect(std::string_view symbol) {
  if (!(is_letter(symbol[0]) ? take_keyword(symbol) : take(symbol))) expected(fmt::format("`{}`", symbol));
}

std::string_view Scanner::peek_word() const { return at_number() ? "" : run(rest(), is_word_char); }

std::string Scanner::take_word() {
  std::string word(peek_word());
  advance(word.size());
  return word;
}

std::size_t Scanner::string_length() const {
  const std::string_view text = rest();
  for (std::size_t at = 1; at < text.size() && text[at] != '\n'; at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text[0]) return at + 1;
  }
  source_.fail({mark_.at, UINT32_MAX}, "this string is not closed on its line");
}

std::string Scanner::take_glob() {
  if (!at_string()) expected("a text in quotes");
  const std::string_view body = rest().substr(1, string_length() - 2);
  std::string glob;
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (body[i] != '\\') {
      glob += body[i];
    } else if (const std::size_t known = std::string_view("ntr").find(body[++i]);
               known != std::string::npos) {
      glob += "\n\t\r"[known];
    } else {
      glob += {'\\', body[i]};
    }
  }
  advance(body.size() + 2);
  return glob;
}

std::string Scanner::take_string() { return Glob(take_glob()).plain(); }

bool Scanner::at_selector() const {
  const std::size_t length = at_string() ? string_length() : run(rest(), is_name_char).size();
  return length > 0 && text_.substr(skip_gap(mark_.at + length)).starts_with('@');
}

std::string Scanner::take_name(std::string_view what) {
  if (at_string()) return take_glob();
  std::string name(run(rest(), is_name_char));
  if (name.empty()) expected(what, "`*` stands for any");
  advance(name.size());
  return name;
}

std::optional<std::string> Scanner::take_key_part() {
  if (!gap().empty() || !take(".")) return std::nullopt;
  if (at_string()) return take_string();
  std::string part(run(rest(), is_word_char));
  if (part.empty() || !gap().empty())
    expected("an attribute's name", R"(quote an unusual one: _."user-agent")");
  advance(part.size());
  return part;
}

bool Scanner::at_number() const {
  const std::string_view text = rest().substr(at(".") ? 1 : 0);
  return !text.empty() && is_digit(text[0]);
}

Value Scanner::take_radix_number(int base) {
  const std::string_view word = run(rest(), is_word_char);
  const std::string digits = without_separators(word.substr(2));
  std::uint64_t number = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  if (failure != std::errc{} || *end != '\0')
    expected(fmt::format("a number in base {} of up to 64 bits", base));
  advance(word.size());
  return Value::integer(number);
}

Value Scanner::take_number() {
  for (const auto& [prefix, base] : {std::pair{"0x", 16}, {"0b", 2}, {"0o", 8}}) {
    if (equal_ignoring_case(rest().substr(0, 2), prefix)) return take_radix_number(base);
  }
  const std::uint32_t begin = mark_.at;
  const std::size_t length = decimal_length(rest());
  const std::string digits = without_separators(rest().substr(0, length));
  advance(length);
  Value number = parse_number(digits);
  if (const auto unit = parse_unit(peek_word()); unit && (gap().empty() || !at_selector())) {
    take_word();
    const auto duration = scale_decimal(digits, *unit);
    number = duration ? Value::time(duration->count()) : Value();
  } else if (gap().empty() && !peek_word().empty()) {
    expected("a unit", "the units are ns, us, ms, s, min, h and d");
  }
  if (!number.defined()) source_.fail(since(begin), "this number is too large");
  return number;
}

Span Scanner::next_span() const {
  if (done()) return {mark_.last_end, mark_.last_end};
  const std::size_t length = at_string() ? string_length() : run(rest(), is_word_char).size();
  return {mark_.at, mark_.at + static_cast<std::uint32_t>(
                                   length > 0 ? length : std::max<std::size_t>(1, character_length(rest())))};
}

void Scanner::expected(std::string_view what, std::string help) const {
  const std::string found =
      done() ? "the end of the text" : "`" + shorten(source_.quote(next_span()), 40) + "`";
  if (at(kPunctuationLead)) help = "use plain quotes and hyphens, not typographic ones";
  source_.fail(next_span(), fmt::format("expected {}, found {}", what, found), std::move(help));
}

}  // namespace abide
