// From a rule file and its imports to a program. Everything that the files alone show to be wrong is refused.
#pragma once

#include <memory>

#include "temporal/program.h"

namespace abide::temporal {

// The attributes that it reads are added to `fields`. Imports are looked for from `folder`, and then from the
// file that names them.
std::unique_ptr<Program> parse_program(Source source, Fields& fields, const std::string& folder);

}  // namespace abide::temporal
