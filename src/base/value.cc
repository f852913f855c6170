#include "base/value.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace abide {
namespace {

Value parse_whole(std::string_view digits, int base, bool negative) {
  if (digits.empty()) return {};
  Int128 number = 0;
  for (const char& c : digits) {
    int digit = 0;
    if (std::from_chars(&c, &c + 1, digit, base).ec != std::errc{}) return {};
    number = (number * base) + digit;
    if (!Value::fits(number)) return {};
  }
  return Value::integer(negative ? -number : number);
}

Value parse_real(std::string_view text, bool negative) {
  double number = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), number);
  if (end != text.end() || failure != std::errc{}) return {};
  return Value::real(negative ? -number : number);
}

// Holds every 64-bit integer and every double exactly.
long double widen(Value number) {
  return number.is_whole() ? static_cast<long double>(number.whole()) : number.real();
}

Hash hash_text(std::string_view text) {
  if (text.size() <= 8)
    return to_hash(mix(text.empty() ? 0 : load_bytes(text.data(), text.size()), text.size()));
  std::uint64_t bits = text.size();
  for (std::size_t i = 0; i + 8 < text.size(); i += 8) bits = mix(bits ^ load_word(text.data() + i));
  return to_hash(mix(bits ^ load_word(text.end() - 8)));
}

}  // namespace

Value parse_number(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (const std::uint64_t small = parse_digits(text); small != kNotDigits) {
    return Value::integer(negative ? -Int128{small} : Int128{small});
  }
  const std::size_t digits = leading_digits(text).size();
  if (digits == text.size()) {
    const Value big = parse_whole(text, 10, negative);
    return big.defined() ? big : parse_real(text, negative);
  }
  if (text[digits] == '.' || (text[digits] | 0x20) == 'e') return parse_real(text, negative);
  if (text.starts_with("0x") || text.starts_with("0X")) return parse_whole(text.substr(2), 16, negative);
  return {};
}

Value exact_number(std::string_view text) {
  const Value number = parse_number(text);
  const bool rounded =
      number.kind() == Value::Kind::Real && text.find_first_of(".eE") == std::string_view::npos;
  return rounded ? Value::text(text) : number;
}

Value written_number(std::string_view text) {
  const Value number = exact_number(text);
  return number.defined() ? number : Value::real(std::strtod(std::string(text).c_str(), nullptr));
}

double as_written(float number) {
  std::array<char, 32> digits{};
  double written = number;
  std::from_chars(digits.begin(), std::to_chars(digits.begin(), digits.end(), number).ptr, written);
  return written;
}

Value as_number(Value value) {
  if (!value.is_text()) return value.is_number() ? value : Value();
  if (const Value number = parse_number(value.text()); number.defined()) return number;
  if (value.text().empty() || !is_digit(value.text()[0])) return {};
  const auto duration = parse_duration(value.text());
  return duration ? Value::time(duration->count()) : Value();
}

Value as_boolean(Value value) {
  if (value.kind() == Value::Kind::Boolean) return value;
  if (value.is_text() && (value.text().size() == 4 || value.text().size() == 5)) {
    if (equal_ignoring_case(value.text(), "true")) return Value::boolean(true);
    if (equal_ignoring_case(value.text(), "false")) return Value::boolean(false);
  }
  return {};
}

std::partial_ordering compare_numbers(Value a, Value b) {
  if (a.is_whole() && b.is_whole()) return a.whole() <=> b.whole();
  return widen(a) <=> widen(b);
}

Value equal_by_value(Value a, Value b) {
  if (b.is_text()) std::swap(a, b);
  if (a.is_text() && b.kind() == Value::Kind::Numeral) {
    const Value other = Value::untyped(a.text());
    return Value::boolean(other.is_whole() && other.whole() == b.whole());
  }
  if (a.is_number() || b.is_number()) {
    const Value number = a.is_text() ? parse_number(a.text()) : a;
    return number.is_number() && b.is_number() ? Value::boolean(compare_numbers(number, b) == 0) : Value();
  }
  const Value x = as_boolean(a);
  const Value y = as_boolean(b);
  return x.defined() && y.defined() ? Value::boolean(x.is_true() == y.is_true()) : Value();
}

Hash hash_by_value(Value value) {
  // Most text starts with a letter, and then spells no number.
  if (value.is_text() && value.text().size() > 5 && is_letter(value.text()[0]))
    return hash_text(value.text());
  const Value number = value.is_text() ? parse_number(value.text()) : value;
  if (number.is_whole()) return hash(number);
  if (number.is_number()) {
    const double real = number.real();
    const bool whole = std::abs(real) < 0x1p119 && real == std::trunc(real);
    return whole ? hash(Value::integer(static_cast<Int128>(real)))
                 : to_hash(mix(std::bit_cast<std::uint64_t>(real)));
  }
  if (const Value truth = as_boolean(value); truth.defined()) return to_hash(truth.is_true() ? 1 : 0);
  return value.is_text() ? hash_text(value.text()) : 0;
}

std::string to_string(Value value) {
  switch (value.kind()) {
    case Value::Kind::Undefined: return "undefined";
    case Value::Kind::Boolean: return value.is_true() ? "true" : "false";
    case Value::Kind::Integer:
    case Value::Kind::Numeral: return fmt::format("{}", value.whole());
    case Value::Kind::Real: return fmt::format("{}", value.real());
    case Value::Kind::Text:
    case Value::Kind::Structure: return std::string(value.text());
    case Value::Kind::Time: break;
  }
  const auto nanoseconds = static_cast<Duration::rep>(value.whole());
  if (nanoseconds != value.whole()) return fmt::format("{} ns", value.whole());
  return format_duration(Duration(nanoseconds));
}

}  // namespace abide
