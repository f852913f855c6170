// Keeps credentials that a system logged out of reports, which get pasted and archived.
//
// Only what is shown is masked. Matching always sees the real values.
#pragma once

#include <string>
#include <string_view>

#include "base/value.h"

namespace abide {

inline constexpr std::string_view kMask = "***";

// Whether an attribute of this name holds a password, a token or the like.
bool is_secret_key(std::string_view key);
// The text with the values of secret keys, bearer tokens and the passwords of URLs masked.
std::string mask_secrets(std::string_view text);
// For a line of rules. Only the strings in facts like `password(ann, "...")` are masked, and columns stay.
std::string mask_secret_arguments(std::string_view line);
// A trace's record or text as a report may hold it: masked, and no longer than a few lines.
std::string excerpt(std::string_view text);
// An attribute's value as a message may show it.
std::string show_value(std::string_view key, Value value);

}  // namespace abide
