// Hex digits, in which spans and bus frames write their ids.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace abide {

// The value of each byte as a digit, or 16.
inline constexpr auto kHexValues = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(16);
  for (std::uint8_t i = 0; i < 16; ++i)
    values[static_cast<unsigned char>("0123456789abcdef"[i])] =
        values[static_cast<unsigned char>("0123456789ABCDEF"[i])] = i;
  return values;
}();

inline bool is_hex(char c) { return kHexValues[static_cast<unsigned char>(c)] < 16; }

// Up to 16 digits of either case. None at all are 0.
inline std::optional<std::uint64_t> parse_hex(std::string_view digits) {
  std::uint64_t number = 0;
  unsigned all = 0;
  for (const char digit : digits) {
    const unsigned value = kHexValues[static_cast<unsigned char>(digit)];
    number = (number << 4) + value;
    all |= value;
  }
  return all < 16 && digits.size() <= 16 ? std::optional(number) : std::nullopt;
}

// Writes 16 digits in lower case, and returns their end.
inline char* put_hex(std::uint64_t number, char* to) {
  static constexpr auto kPairs = [] {
    std::array<std::array<char, 2>, 256> pairs{};
    for (std::size_t i = 0; i < pairs.size(); ++i)
      pairs[i] = {"0123456789abcdef"[i / 16], "0123456789abcdef"[i % 16]};
    return pairs;
  }();
  for (int shift = 56; shift >= 0; shift -= 8, to += 2) std::memcpy(to, &kPairs[(number >> shift) & 0xFF], 2);
  return to;
}

}  // namespace abide
