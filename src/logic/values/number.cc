#include "logic/values/number.h"

#include <gmpxx.h>

#include <array>
#include <charconv>
#include <cstring>
#include <numeric>

#include "base/digits.h"

namespace abide::logic {
namespace {

using Wide = __int128;
constexpr int kLargestExponent = 400;

bool fits_64(Wide value) { return value >= -INT64_MAX && value <= INT64_MAX; }

mpz_class to_gmp(Wide value) {
  return (mpz_class(static_cast<long>(value >> 64)) << 64) + mpz_class(static_cast<unsigned long>(value));
}

bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

}  // namespace

struct Number::Big {
  mpq_class value;
};

Number Number::reduce(Wide numerator, Wide denominator) {
  if (!fits_64(numerator) || !fits_64(denominator)) {
    Big big{mpq_class(to_gmp(numerator), to_gmp(denominator))};
    big.value.canonicalize();
    return narrow(std::move(big));
  }
  Number number;
  number.numerator_ = static_cast<std::int64_t>(denominator < 0 ? -numerator : numerator);
  number.denominator_ = static_cast<std::int64_t>(denominator < 0 ? -denominator : denominator);
  if (number.denominator_ == 1) return number;
  const std::int64_t common = std::gcd(number.numerator_ % number.denominator_, number.denominator_);
  number.numerator_ /= common;
  number.denominator_ /= common;
  return number;
}

Number Number::narrow(Big value) {
  const mpq_class& ratio = value.value;
  Number number;
  if (ratio.get_num().fits_slong_p() && ratio.get_num() != INT64_MIN && ratio.get_den().fits_slong_p()) {
    number.numerator_ = ratio.get_num().get_si();
    number.denominator_ = ratio.get_den().get_si();
  } else {
    number.big_ = std::make_shared<const Big>(std::move(value));
  }
  return number;
}

Number::Big Number::widen() const { return big_ ? *big_ : Big{mpq_class(numerator_, denominator_)}; }

std::optional<Number> Number::parse(std::string_view text) {
  const bool negative = take_sign(text);
  std::string digits(take_digits(text));
  std::int64_t exponent = 0;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    const std::string_view fraction = take_digits(text);
    if (fraction.empty()) return std::nullopt;
    digits += fraction;
    exponent = -std::ssize(fraction);
  }
  if (text.starts_with('e') || text.starts_with('E')) {
    text.remove_prefix(1);
    const bool down = take_sign(text);
    const std::string_view written = take_digits(text);
    if (written.empty() || written.size() > 3) return std::nullopt;
    const auto shift = static_cast<std::int64_t>(parse_digits(written));
    if (shift > kLargestExponent) return std::nullopt;
    exponent += down ? -shift : shift;
  }
  if (digits.empty() || !text.empty()) return std::nullopt;
  Number number = digits.size() <= 18 ? Number(static_cast<std::int64_t>(parse_digits(digits)))
                                      : narrow({mpq_class(digits, 10)});
  if (exponent > 0) number = number * Number(10).power(exponent);
  if (exponent < 0) number = number / Number(10).power(-exponent);
  return negative ? -number : number;
}

// A small number is a zero byte and its two words, less the zero bytes at their end.
std::string Number::bytes() const {
  if (big_) return big_->value.get_str(32);
  std::array<char, 17> raw{};
  std::memcpy(&raw[1], &numerator_, 8);
  std::memcpy(&raw[9], &denominator_, 8);
  const std::string_view all(raw.data(), raw.size());
  return std::string(all.substr(0, all.find_last_not_of('\0') + 1));
}

Number Number::from_bytes(std::string_view bytes) {
  if (bytes[0] != '\0') return narrow({mpq_class(std::string(bytes), 32)});
  std::array<char, 17> raw{};
  bytes.copy(raw.data(), raw.size());
  Number number;
  std::memcpy(&number.numerator_, &raw[1], 8);
  std::memcpy(&number.denominator_, &raw[9], 8);
  return number;
}

bool Number::is_whole() const { return big_ ? big_->value.get_den() == 1 : denominator_ == 1; }

std::optional<std::int64_t> Number::whole() const {
  return !big_ && denominator_ == 1 ? std::optional(numerator_) : std::nullopt;
}

std::optional<std::int64_t> Number::hundredths() const {
  if (big_ || 100 % denominator_ != 0 || std::abs(numerator_) > INT64_MAX / 100) return std::nullopt;
  return numerator_ * (100 / denominator_);
}

Number Number::denominator() const {
  return big_ ? narrow({mpq_class(big_->value.get_den())}) : Number(denominator_);
}

int Number::sign() const {
  return big_ ? sgn(big_->value) : (numerator_ > 0 ? 1 : 0) - (numerator_ < 0 ? 1 : 0);
}

std::size_t Number::digits() const {
  if (big_)
    return mpz_sizeinbase(big_->value.get_num_mpz_t(), 10) + mpz_sizeinbase(big_->value.get_den_mpz_t(), 10);
  return 1 + (std::bit_width(static_cast<std::uint64_t>(std::abs(numerator_) | denominator_)) * 3 / 10);
}

Number Number::operator+(const Number& other) const {
  if (big_ || other.big_) return narrow({widen().value + other.widen().value});
  return reduce((Wide{numerator_} * other.denominator_) + (Wide{other.numerator_} * denominator_),
                Wide{denominator_} * other.denominator_);
}

Number Number::operator-(const Number& other) const { return *this + (other * Number(-1)); }

Number Number::operator*(const Number& other) const {
  if (big_ || other.big_) return narrow({widen().value * other.widen().value});
  return reduce(Wide{numerator_} * other.numerator_, Wide{denominator_} * other.denominator_);
}

Number Number::operator/(const Number& other) const {
  if (big_ || other.big_) return narrow({widen().value / other.widen().value});
  return reduce(Wide{numerator_} * other.denominator_, Wide{denominator_} * other.numerator_);
}

std::strong_ordering Number::operator<=>(const Number& other) const {
  if (big_ || other.big_) return cmp(widen().value, other.widen().value) <=> 0;
  return Wide{numerator_} * other.denominator_ <=> Wide{other.numerator_} * denominator_;
}

Number Number::floor() const {
  if (!big_) return Number((numerator_ / denominator_) - (numerator_ % denominator_ < 0 ? 1 : 0));
  mpz_class quotient;
  mpz_fdiv_q(quotient.get_mpz_t(), big_->value.get_num_mpz_t(), big_->value.get_den_mpz_t());
  return narrow({mpq_class(quotient)});
}

Number Number::rounded(bool half_even) const {
  if (sign() < 0) return -(-*this).rounded(half_even);
  const Number raised = *this + Number(1, 2);
  const Number nearest = raised.floor();
  return half_even && raised.is_whole() && !(nearest / Number(2)).is_whole() ? nearest - Number(1) : nearest;
}

Number Number::power(std::int64_t exponent) const {
  if (exponent < 0) return Number(1) / power(-exponent);
  if (exponent <= 1) return exponent == 0 ? Number(1) : *this;
  const Number half = power(exponent / 2);
  return exponent % 2 == 0 ? half * half : half * half * *this;
}

std::string Number::text() const {
  if (const auto small = whole()) return std::to_string(*small);
  const mpq_class ratio = widen().value;
  mpz_class rest = ratio.get_den();
  const std::size_t places =
      std::max(mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), mpz_class(2).get_mpz_t()),
               mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), mpz_class(5).get_mpz_t()));
  if (rest != 1 || places == 0) return ratio.get_str();
  std::string digits = (*this * Number(sign()) * Number(10).power(static_cast<std::int64_t>(places))).text();
  digits.insert(0, places + 1 - std::min(digits.size(), places + 1), '0');
  digits.insert(digits.size() - places, ".");
  return sign() < 0 ? "-" + digits : digits;
}

}  // namespace abide::logic
