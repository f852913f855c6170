// Points out what a spec names and the trace never had, and withholds a pass that rests on it.
#pragma once

#include <optional>
#include <vector>

#include "behavior/router.h"

namespace abide {

struct Audit {
  std::vector<Diagnostic> warnings;
  std::optional<Diagnostic> unfounded;  // why a pass would prove nothing
  std::optional<Diagnostic> error;
};

Audit audit(const Plan& plan, const Router& router, const TraceFacts& trace);

}  // namespace abide
