// Symbols with any text. One that is no plain name is written in single quotes, which are then part of it.
#pragma once

#include <string>
#include <string_view>

namespace abide::logic {

bool is_plain_name(std::string_view text);
// `gold`, or `'Peter Miller'`.
std::string spell_name(std::string_view text);
// The other way.
std::string text_of_name(std::string_view spelled);

// `'<http://example.org/a>'`.
inline std::string spell_iri(std::string_view iri) { return spell_name("<" + std::string(iri) + ">"); }
inline bool is_iri_name(std::string_view spelled) {
  return spelled.starts_with("'<") && spelled.ends_with(">'");
}
inline std::string iri_of_name(std::string_view spelled) {
  const std::string text = text_of_name(spelled);
  return text.substr(1, text.size() - 2);
}

// All bytes but ASCII letters, digits and those that `keeps` accepts become `%XX`.
std::string percent_encode(std::string_view text, bool (*keeps)(char));
std::string percent_decode(std::string_view text);

}  // namespace abide::logic
