// Reading decimal digits, eight at a step: a timestamp and an id are on every line of a log.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/text.h"

namespace abide {

// The bytes at `at`, the first of them in the lowest bits.
template <class Word = std::uint64_t>
Word load_word(const char* at) {
  Word word = 0;
  std::memcpy(&word, at, sizeof word);
  return std::endian::native == std::endian::little ? word : std::byteswap(word);
}

// One to eight bytes, without reading past them.
inline std::uint64_t load_bytes(const char* at, std::size_t size) {
  if (size >= 4) {
    return load_word<std::uint32_t>(at) |
           (std::uint64_t{load_word<std::uint32_t>(at + size - 4)} << (8 * (size - 4)));
  }
  const auto byte = [at](std::size_t i) {
    return std::uint64_t{static_cast<unsigned char>(at[i])} << (8 * i);
  };
  return byte(0) | byte(size / 2) | byte(size - 1);
}

// The last digit is in the highest byte, and leading zeros fill the word.
struct DigitWord {
  DigitWord(std::uint64_t bytes, std::size_t size)
      : digits((bytes ^ 0x3030303030303030) << (64 - (8 * size))) {}

  bool valid() const { return ((digits | (digits + 0x7676767676767676)) & 0x8080808080808080) == 0; }
  std::uint64_t value() const {
    const std::uint64_t pairs = ((digits * 2561) >> 8) & 0x00FF00FF00FF00FF;
    const std::uint64_t fours = ((pairs * 6553601) >> 16) & 0x0000FFFF0000FFFF;
    return (fours * 42949672960001) >> 32;
  }

  std::uint64_t digits;
};

inline constexpr std::uint64_t kNotDigits = UINT64_MAX;

// The number that 1 to 19 digits spell, or else kNotDigits.
[[gnu::always_inline]] inline std::uint64_t parse_digits(std::string_view text) {
  constexpr std::uint64_t kWord = 100'000'000;
  const std::size_t size = text.size();
  if (size - 1 < 8) {
    const DigitWord only(load_bytes(text.data(), size), size);
    return only.valid() ? only.value() : kNotDigits;
  }
  if (size - 1 >= 19) return kNotDigits;
  const DigitWord head(load_word(text.data()), ((size - 1) % 8) + 1);
  const DigitWord tail(load_word(text.end() - 8), 8);
  if (!head.valid() || !tail.valid()) return kNotDigits;
  if (size <= 16) return (head.value() * kWord) + tail.value();
  const DigitWord middle(load_word(text.end() - 16), 8);
  return middle.valid() ? (((head.value() * kWord) + middle.value()) * kWord) + tail.value() : kNotDigits;
}

// For 1 to 16 bytes, whether all are digits. False for any other length.
[[gnu::always_inline]] inline bool all_digits(std::string_view text) {
  const std::size_t size = text.size();
  if (size - 1 < 8) return DigitWord(load_bytes(text.data(), size), size).valid();
  return size - 1 < 16 && DigitWord(load_word(text.data()), 8).valid() &&
         DigitWord(load_word(text.end() - 8), 8).valid();
}

// The digits that start the text.
inline std::string_view leading_digits(std::string_view text) {
  std::size_t size = 0;
  for (; text.size() - size >= 8; size += 8) {
    const std::uint64_t digits = load_word(text.data() + size) ^ 0x3030303030303030;
    const std::uint64_t others = (digits | (digits + 0x7676767676767676)) & 0x8080808080808080;
    if (others != 0) return {text.data(), size + static_cast<std::size_t>(std::countr_zero(others) / 8)};
  }
  while (size < text.size() && is_digit(text[size])) ++size;
  return {text.data(), size};
}

}  // namespace abide
