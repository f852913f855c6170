// The formats of rule files, told from their extensions.
#pragma once

#include "logic/language/program.h"
#include "logic/options.h"

namespace abide::logic {

enum class RuleFormat : std::uint8_t { Own, RifXml, RifPresentation, RifTurtle, RuleMl, Clingo, Prolog };

std::optional<RuleFormat> rule_format_of(const std::string& file);

// The file in the rules' own language, whatever its format.
Source read_rule_file(Program& program, const std::string& file);
// The text of its goal. What that needs is added to the program.
Source read_goal_file(Program& program, const std::string& file);

std::string write_rules(Program& program, const Options& options, RuleFormat format);

}  // namespace abide::logic
