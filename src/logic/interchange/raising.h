// From a program to exchanged rules. What the target cannot say is refused, at its place.
#pragma once

#include "logic/interchange/node.h"
#include "logic/language/program.h"
#include "logic/options.h"

namespace abide::logic {

// RIF's dialects each lack something that RuleML has.
Exchange raise_program(Program& program, const Options& options, bool is_rif);

// A case of a table is written as a test of its own.
std::string name_of_case(const Test& test, const Case& written);

}  // namespace abide::logic
