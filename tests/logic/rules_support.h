// Asking about rules that a test holds inline.
#pragma once

#include <string>

#include "support/workspace.h"

namespace abide::testing {

// "true", or for a goal with variables "X = 1; unknown: X = 2", or "line 3: message" for an error.
std::string answer_to(const std::string& goal, const std::string& rules,
                      const std::string& semantics = "stable");
// The tree as text.
std::string told_why(const std::string& goal, const std::string& rules,
                     const std::string& semantics = "stable");
Result run_rule_tests(const std::string& rules, const logic::Options& options = {});

}  // namespace abide::testing
