#include "logic/values/names.h"

#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text.h"

namespace abide::logic {

bool is_plain_name(std::string_view text) {
  const std::size_t first = text.find_first_not_of('_');
  return first != std::string_view::npos && text[first] >= 'a' && text[first] <= 'z' && text != "not" &&
         std::ranges::all_of(text,
                             [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '\''; });
}

std::string spell_name(std::string_view text) {
  if (is_plain_name(text)) return std::string(text);
  return "'" + absl::StrReplaceAll(std::string(text), {{"\\", "\\\\"}, {"'", "\\'"}, {"\n", "\\n"}}) + "'";
}

std::string text_of_name(std::string_view spelled) {
  if (!spelled.starts_with('\'')) return std::string(spelled);
  return absl::StrReplaceAll(std::string(spelled.substr(1, spelled.size() - 2)),
                             {{"\\\\", "\\"}, {"\\'", "'"}, {"\\n", "\n"}});
}

std::string percent_encode(std::string_view text, bool (*keeps)(char)) {
  std::string encoded;
  for (const char c : text)
    encoded += is_letter(c) || is_digit(c) || keeps(c)
                   ? std::string(1, c)
                   : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return encoded;
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const bool is_code = text[at] == '%' && at + 2 < text.size() &&
                         std::from_chars(&text[at + 1], &text[at + 2] + 1, byte, 16).ptr == &text[at + 2] + 1;
    decoded += is_code ? static_cast<char>(byte) : text[at];
    at += is_code ? 2 : 0;
  }
  return decoded;
}

}  // namespace abide::logic
