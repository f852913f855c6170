// From exchanged rules to the text of a rule file, so that one parser checks every format.
//
// A statement stands on the line on which it stood in its own file, and messages therefore point there.
#pragma once

#include "logic/interchange/node.h"
#include "logic/values/term.h"

namespace abide::logic {

struct Lowered {
  std::string rules;
  std::vector<std::string> goals;  // of its queries
  std::vector<Diagnostic> warnings;
};

// Only `with_goals` do the rules have what its queries need.
Lowered lower_exchange(const Exchange& exchange, const std::string& file, Terms& terms, bool with_goals);

}  // namespace abide::logic
