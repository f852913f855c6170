// A test with a table stands for one case a row, with the row's cells in place of the variables that are
// named like columns.
#pragma once

#include "logic/language/program.h"
#include "logic/options.h"

namespace abide::logic {

// Afterwards no expectation refers to a column.
void expand_cases(Program& program, Test& test, const Options& options);

}  // namespace abide::logic
