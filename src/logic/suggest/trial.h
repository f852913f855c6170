// A test in the making, as text, so that what is judged is what will be written.
#pragma once

#include "logic/reason/reasoner.h"
#include "logic/suggest/sketch.h"
#include "logic/testing/test_run.h"

namespace abide::logic {

struct Trial {
  std::vector<std::string> lines;  // facts and retractions
  std::string goal;
  bool has_variables = false;
  bool disturbs = false;  // it changes what the program says of its own values

  // The answers are by semantics, and spelled as a test expects them.
  std::string body(std::span<const Semantics> semantics, std::span<const std::string> answers) const;
  // Nothing after an error. Throws only at a limit.
  std::optional<std::vector<std::string>> answers(Reasoner& reasoner, std::span<const Semantics> semantics,
                                                  const Observer& observer = {}) const;
};

// Of a sketch with values. An `open` goal has variables for the numbers and what is computed.
std::optional<Trial> trial_of(const Sketch& sketch, const Domains& domains, Store& store, bool open);

}  // namespace abide::logic
