#include "base/value.h"

#include <absl/hash/hash.h>
#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <cmath>

#include "base/digits.h"

namespace abide {
namespace {

Value parse_whole(std::string_view digits, int base, bool negative) {
  if (digits.empty()) return {};
  Int128 number = 0;
  for (const char& c : digits) {
    int digit = 0;
    if (std::from_chars(&c, &c + 1, digit, base).ec != std::errc{}) return {};
    if (__builtin_mul_overflow(number, base, &number) || __builtin_add_overflow(number, digit, &number))
      return {};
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
long double widen(const Value& number) {
  return number.is_whole() ? static_cast<long double>(number.whole()) : number.real();
}

}  // namespace

Value parse_number(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty()) return {};
  std::uint64_t small = 0;
  const char* stop = read_digits(text.begin(), text.end(), small);
  if (stop == text.end()) {
    if (text.size() <= 19) return Value::integer(negative ? -Int128{small} : Int128{small});
    const Value big = parse_whole(text, 10, negative);
    return big.defined() ? big : parse_real(text, negative);
  }
  if (*stop == '.' || *stop == 'e' || *stop == 'E') return parse_real(text, negative);
  if (text.starts_with("0x") || text.starts_with("0X")) return parse_whole(text.substr(2), 16, negative);
  return {};
}

Value as_number(const Value& value) {
  if (!value.is_text()) return value.is_number() ? value : Value();
  if (const Value number = parse_number(value.text()); number.defined()) return number;
  if (value.text().empty() || !is_digit(value.text()[0])) return {};
  const auto duration = parse_duration(value.text());
  return duration ? Value::time(duration->count()) : Value();
}

Value as_boolean(const Value& value) {
  if (value.kind() == Value::Kind::Boolean) return value;
  if (value.is_text() && (value.text().size() == 4 || value.text().size() == 5)) {
    if (equal_ignoring_case(value.text(), "true")) return Value::boolean(true);
    if (equal_ignoring_case(value.text(), "false")) return Value::boolean(false);
  }
  return {};
}

std::partial_ordering compare_numbers(const Value& a, const Value& b) {
  if (a.is_whole() && b.is_whole()) return a.whole() <=> b.whole();
  return widen(a) <=> widen(b);
}

std::optional<bool> equal_by_value(const Value& a, const Value& b) {
  if (a.is_number() || b.is_number()) {
    const Value x = a.is_text() ? parse_number(a.text()) : a;
    const Value y = b.is_text() ? parse_number(b.text()) : b;
    if (!x.is_number() || !y.is_number()) return std::nullopt;
    return compare_numbers(x, y) == 0;
  }
  const Value x = as_boolean(a);
  const Value y = as_boolean(b);
  if (!x.defined() || !y.defined()) return std::nullopt;
  return x.is_true() == y.is_true();
}

std::uint64_t hash_by_value(const Value& value) {
  const Value number = value.is_text() ? parse_number(value.text()) : value;
  if (number.is_whole()) return hash(number);
  if (number.is_number()) {
    const double real = number.real();
    const bool whole = std::abs(real) < 0x1p127 && real == std::trunc(real);
    return whole ? hash(Value::integer(static_cast<Int128>(real)))
                 : mix_hash(std::bit_cast<std::uint64_t>(real));
  }
  if (const Value truth = as_boolean(value); truth.defined()) return mix_hash(truth.is_true() ? 1 : 0);
  return value.is_text() ? absl::Hash<std::string_view>()(value.text()) : 0;
}

std::string to_string(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::Undefined: return "undefined";
    case Value::Kind::Boolean: return value.is_true() ? "true" : "false";
    case Value::Kind::Integer: return fmt::format("{}", value.whole());
    case Value::Kind::Real: return fmt::format("{}", value.real());
    case Value::Kind::Text: return std::string(value.text());
    case Value::Kind::Time: break;
  }
  const auto nanoseconds = static_cast<Duration::rep>(value.whole());
  if (nanoseconds != value.whole()) return fmt::format("{} ns", value.whole());
  return format_duration(Duration(nanoseconds));
}

}  // namespace abide
