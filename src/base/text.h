// Small operations on UTF-8 text.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace abide {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
inline bool is_blank(char c) { return c <= ' ' && (c == ' ' || c == '\t' || c == '\r' || c == '\n'); }
inline bool is_continuation_byte(char c) { return (c & 0xC0) == 0x80; }

inline std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);
std::string lower(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

// At most `bytes` of the text, cut between characters and marked where it was cut.
std::string shorten(std::string_view text, std::size_t bytes);
// The length of the well-formed character that starts the text, or 0.
std::size_t character_length(std::string_view text);
// The text with control characters and broken UTF-8 spelled out, so that a terminal only shows it.
std::string printable(std::string_view text);
// "1 event", "12,000 events".
std::string counted(std::uint64_t count, std::string_view noun);
std::string grouped(std::uint64_t count);

// The candidate that `word` is most likely a misspelling of.
std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates);
// "did you mean `x`?", or else a few of the candidates after `listing`, or nothing if there are none.
std::string suggest(std::string_view word, std::span<const std::string> candidates, std::string_view listing);

}  // namespace abide
