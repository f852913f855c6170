// The value of an attribute or an expression, and what it means for two values to be equal.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.h"
#include "base/time.h"

namespace abide {

using Int128 = __int128;

// Two words, so that it travels in registers. That leaves 120 bits for a whole number.
// Text is borrowed: whoever keeps a value keeps its characters too.
class Value {
 public:
  // A Numeral is text that spells a whole number in the usual way, as an id in a CSV file does. It is held
  // as that number, and differs from one only in that it does not equal the text "007".
  // A Structure is the text of a list or a map, and is text to all but those who ask.
  enum class Kind : std::uint8_t { Undefined, Boolean, Text, Structure, Real, Integer, Numeral, Time };

  static bool fits(Int128 number) { return (number << 8) >> 8 == number; }

  Value() = default;
  static Value boolean(bool truth) { return {Kind::Boolean, truth ? 1U : 0U, 0}; }
  // The number must fit.
  static Value integer(Int128 number) { return whole(Kind::Integer, number); }
  // A timestamp or a duration.
  static Value time(Int128 nanoseconds) { return whole(Kind::Time, nanoseconds); }
  static Value real(double number) { return {Kind::Real, std::bit_cast<std::uint64_t>(number), 0}; }
  static Value text(std::string_view text) {
    return {Kind::Text, std::bit_cast<std::uintptr_t>(text.data()), text.size()};
  }
  static Value structure(std::string_view text) {
    return {Kind::Structure, std::bit_cast<std::uintptr_t>(text.data()), text.size()};
  }
  // The same, with its characters at another place.
  Value moved_to(std::string_view copy) const {
    return {kind(), std::bit_cast<std::uintptr_t>(copy.data()), copy.size()};
  }
  // Text, as a Numeral if it is one.
  [[gnu::always_inline]] static Value untyped(std::string_view text) {
    const std::uint64_t number =
        !text.empty() && text[0] >= '1' && text[0] <= '9' ? parse_digits(text) : kNotDigits;
    return number != kNotDigits ? Value(Kind::Numeral, number, 0) : Value::text(text);
  }

  Kind kind() const { return static_cast<Kind>(high_); }
  bool defined() const { return kind() != Kind::Undefined; }
  bool is_text() const { return kind() == Kind::Text || kind() == Kind::Structure; }
  bool is_structure() const { return kind() == Kind::Structure; }
  bool is_time() const { return kind() == Kind::Time; }
  bool is_whole() const { return kind() >= Kind::Integer; }
  bool is_number() const { return kind() >= Kind::Real; }
  bool is_true() const { return kind() == Kind::Boolean && low_ != 0; }
  bool is_false() const { return kind() == Kind::Boolean && low_ == 0; }

  Int128 whole() const { return (static_cast<Int128>(static_cast<std::int64_t>(high_) >> 8) << 64) | low_; }
  double real() const { return is_whole() ? static_cast<double>(whole()) : std::bit_cast<double>(low_); }
  std::string_view text() const {
    return {std::bit_cast<const char*>(static_cast<std::uintptr_t>(low_)), high_ >> 8};
  }

 private:
  Value(Kind kind, std::uint64_t low, std::uint64_t high)
      : low_(low), high_((high << 8) | static_cast<std::uint8_t>(kind)) {}
  static Value whole(Kind kind, Int128 number) {
    return {kind, static_cast<std::uint64_t>(number), static_cast<std::uint64_t>(number >> 64)};
  }

  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

// The number that the text spells, in decimal or after `0x`; otherwise undefined.
Value parse_number(std::string_view text);
// Likewise, but a whole number that is too large stays text, so that it equals only itself.
Value exact_number(std::string_view text);
// For text that is known to be a number: as `exact_number`, and also "NaN", "Infinity" and "1e999".
Value written_number(std::string_view text);
// The number that a float is written as, so that 0.1f equals the 0.1 of a spec.
double as_written(float number);
// The value as an operand of arithmetic or ordering: text may spell a number or a duration.
Value as_number(Value value);
// The value as a condition: text may spell a boolean.
Value as_boolean(Value value);
std::partial_ordering compare_numbers(Value a, Value b);

// Equality of two values of different kinds. Undefined if they cannot be compared.
Value equal_by_value(Value a, Value b);

// Two texts are equal only as text, so "007" is not "7", though both equal the number 7.
[[gnu::always_inline]] inline Value equal(Value a, Value b) {
  if (a.is_whole() && b.is_whole()) return Value::boolean(a.whole() == b.whole());
  if (a.is_text() && b.is_text()) return Value::boolean(same_text(a.text(), b.text()));
  return equal_by_value(a, b);
}

// 0 is the hash of an undefined value, and of no other.
using Hash = std::uint32_t;

inline std::uint64_t mix(std::uint64_t a, std::uint64_t b = 0) {
  const auto product = static_cast<unsigned __int128>(a ^ 0x2D358DCCAA6C78A5) * (b ^ 0x9E3779B97F4A7C15);
  return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
}
// Tables use the highest bits, in which multiplying by the golden ratio spreads counted ids evenly.
inline Hash to_hash(std::uint64_t bits) { return static_cast<Hash>((bits * 0x9E3779B97F4A7C15) >> 32) | 1; }

Hash hash_by_value(Value value);

// Values that are `equal` have the same hash, whatever their kinds.
inline Hash hash(Value value) {
  return value.is_whole() ? to_hash(static_cast<std::uint64_t>(value.whole())) : hash_by_value(value);
}

// Text is given bare.
std::string to_string(Value value);

}  // namespace abide
