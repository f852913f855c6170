// The value of an attribute or an expression, and what it means for two values to be equal.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/time.h"

namespace abide {

using Int128 = __int128;

// Text is borrowed: whoever keeps a value keeps its characters too.
class Value {
 public:
  enum class Kind : std::uint8_t { Undefined, Boolean, Integer, Time, Real, Text };

  Value() = default;
  static Value boolean(bool truth) { return {Kind::Boolean, truth ? 1 : 0}; }
  static Value integer(Int128 number) { return {Kind::Integer, number}; }
  // A timestamp or a duration.
  static Value time(Int128 nanoseconds) { return {Kind::Time, nanoseconds}; }
  static Value real(double number) {
    Value value(Kind::Real, 0);
    value.real_ = number;
    return value;
  }
  static Value text(std::string_view text) {
    Value value(Kind::Text, 0);
    value.characters_ = text.data();
    value.high_ = text.size();
    return value;
  }

  Kind kind() const { return kind_; }
  bool defined() const { return kind_ != Kind::Undefined; }
  bool is_text() const { return kind_ == Kind::Text; }
  bool is_time() const { return kind_ == Kind::Time; }
  bool is_whole() const { return kind_ == Kind::Integer || kind_ == Kind::Time; }
  bool is_number() const { return is_whole() || kind_ == Kind::Real; }
  bool is_true() const { return kind_ == Kind::Boolean && low_ != 0; }
  bool is_false() const { return kind_ == Kind::Boolean && low_ == 0; }

  Int128 whole() const { return (static_cast<Int128>(static_cast<std::int64_t>(high_)) << 64) | low_; }
  double real() const { return is_whole() ? static_cast<double>(whole()) : real_; }
  std::string_view text() const { return {characters_, high_}; }

 private:
  Value(Kind kind, Int128 number)
      : low_(static_cast<std::uint64_t>(number)),
        high_(static_cast<std::uint64_t>(number >> 64)),
        kind_(kind) {}

  union {
    std::uint64_t low_ = 0;
    double real_;
    const char* characters_;
  };
  std::uint64_t high_ = 0;
  Kind kind_ = Kind::Undefined;
};

// The number that the text spells, in decimal or after `0x`; otherwise undefined.
Value parse_number(std::string_view text);
// The value as an operand of arithmetic or ordering: text may spell a number or a duration.
Value as_number(const Value& value);
// The value as a condition: text may spell a boolean.
Value as_boolean(const Value& value);
std::partial_ordering compare_numbers(const Value& a, const Value& b);

// Equality of two values of different kinds. Nothing if they cannot be compared.
std::optional<bool> equal_by_value(const Value& a, const Value& b);

// Two texts are equal only as text, so "007" is not "7", though both equal the number 7.
inline std::optional<bool> equal(const Value& a, const Value& b) {
  if (a.is_text() && b.is_text()) return a.text() == b.text();
  if (a.is_whole() && b.is_whole()) return a.whole() == b.whole();
  return equal_by_value(a, b);
}

inline std::uint64_t mix_hash(std::uint64_t bits) {
  const auto product = static_cast<unsigned __int128>(bits ^ 0x2D358DCCAA6C78A5) * 0x9E3779B97F4A7C15;
  return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
}

std::uint64_t hash_by_value(const Value& value);

// Values that are `equal` have the same hash, whatever their kinds.
inline std::uint64_t hash(const Value& value) {
  return value.is_whole() ? mix_hash(static_cast<std::uint64_t>(value.whole())) : hash_by_value(value);
}

// Text is given bare.
std::string to_string(const Value& value);

}  // namespace abide
