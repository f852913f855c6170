// From files to a program: includes, tables and constants.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "logic/language/program.h"
#include "logic/options.h"

namespace abide::logic {

// Throws at the first error. Its sources are those of `--const`, and then the files. `first_text` stands in
// for what the first file holds.
std::unique_ptr<Program> load(const std::vector<std::string>& files, const Options& options,
                              std::optional<std::string> first_text = {});

}  // namespace abide::logic
