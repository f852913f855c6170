// From files to a program: includes, tables and constants.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "logic/language/program.h"
#include "logic/options.h"

namespace abide::logic {

// Throws at the first error.
std::unique_ptr<Program> load(const std::vector<std::string>& files, const Options& options);

}  // namespace abide::logic
