// What the command line says about a rule base.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/limits.h"
#include "logic/semantics.h"

namespace abide::logic {

struct Options {
  std::vector<Semantics> semantics;
  std::vector<std::string> facts;      // each `name=file` or `name(column, ...)=file`
  std::vector<std::string> constants;  // each `name=value`
  std::string division;                // `exact` or `integer`
  std::string date_format;
  std::vector<std::string> engines;  // `clingo` or `swipl`
  std::uint32_t rounds = 0;          // of a recursion, after which it is cut short; 0 is all
  std::uint64_t max_atoms = limits::kAtoms;
  double timeout = limits::kReasoningSeconds;  // for each evaluation and each question; 0 is none
};

}  // namespace abide::logic
