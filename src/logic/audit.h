// Names that are probably mistakes, found before anything is evaluated.
#pragma once

#include <vector>

#include "logic/language/program.h"

namespace abide::logic {

// Throws if a test or a goal names a predicate that occurs nowhere else.
std::vector<Diagnostic> audit(const Program& program, std::span<const Statement* const> goals = {});

}  // namespace abide::logic
