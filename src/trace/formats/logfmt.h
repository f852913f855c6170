// Lines of key=value pairs, where a value with blanks is in double quotes.
#pragma once

#include <string_view>

#include "trace/builder.h"

namespace abide {

// Whether the line starts with a key and `=`.
bool starts_like_logfmt(std::string_view line);
// Adds the pairs of the line. A key without a value is true.
void read_logfmt(std::string_view line, bool terminated, EventBuilder& builder);

}  // namespace abide
