// Exact rational numbers. They stay in 64 bits as long as they fit, and are GMP's beyond that.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace abide::logic {

class Number {
 public:
  Number() = default;
  explicit Number(std::int64_t numerator, std::int64_t denominator = 1)
      : Number(reduce(numerator, denominator)) {}

  // A decimal with an optional sign and exponent, and nothing else.
  static std::optional<Number> parse(std::string_view text);
  // Equal numbers have equal bytes.
  std::string bytes() const;
  static Number from_bytes(std::string_view bytes);

  bool is_whole() const;
  std::optional<std::int64_t> whole() const;
  // The number times 100, if that is whole and small.
  std::optional<std::int64_t> hundredths() const;
  Number denominator() const;
  int sign() const;
  // Roughly, of numerator and denominator together.
  std::size_t digits() const;

  Number operator-() const { return Number() - *this; }
  Number operator+(const Number& other) const;
  Number operator-(const Number& other) const;
  Number operator*(const Number& other) const;
  // The divisor is not zero.
  Number operator/(const Number& other) const;
  std::strong_ordering operator<=>(const Number& other) const;
  bool operator==(const Number& other) const { return (*this <=> other) == 0; }

  Number floor() const;
  Number ceil() const { return -(-*this).floor(); }
  Number truncated() const { return sign() < 0 ? ceil() : floor(); }
  // To a whole number. A half goes away from zero, or else to the even side.
  Number rounded(bool half_even) const;
  Number power(std::int64_t exponent) const;

  // A decimal where one is exact, and otherwise a fraction such as `1/3`.
  std::string text() const;

 private:
  struct Big;

  static Number reduce(__int128 numerator, __int128 denominator);
  static Number narrow(Big value);
  Big widen() const;

  std::int64_t numerator_ = 0;
  std::int64_t denominator_ = 1;
  std::shared_ptr<const Big> big_;
};

}  // namespace abide::logic
