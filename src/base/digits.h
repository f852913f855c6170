// Reading decimal digits, eight at a step: a 16-digit timestamp is on every line of a log.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "base/text.h"

namespace abide {

// Eight bytes, the first of them in the lowest bits.
inline std::uint64_t load_word(const char* at) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return std::endian::native == std::endian::little ? word : std::byteswap(word);
}

// Appends the digits at `at` to `value`, which wraps past 19 of them, and returns where they end.
inline const char* read_digits(const char* at, const char* end, std::uint64_t& value) {
  for (; end - at >= 8; at += 8) {
    const std::uint64_t word = load_word(at);
    std::uint64_t digits = word - 0x3030303030303030;
    if (((digits | (word + 0x4646464646464646)) & 0x8080808080808080) != 0) break;
    digits = ((digits * 10) + (digits >> 8)) & 0x00FF00FF00FF00FF;
    digits = ((digits * 100) + (digits >> 16)) & 0x0000FFFF0000FFFF;
    value = (value * 100'000'000) + static_cast<std::uint32_t>((digits * 10'000) + (digits >> 32));
  }
  for (; at != end && is_digit(*at); ++at) value = (value * 10) + static_cast<std::uint64_t>(*at - '0');
  return at;
}

inline const char* skip_digits(const char* at, const char* end) {
  std::uint64_t unused = 0;
  return read_digits(at, end, unused);
}

}  // namespace abide
