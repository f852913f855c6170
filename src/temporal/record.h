// What became of one rule, and the check that is made of it.
#pragma once

#include <optional>
#include <vector>

#include "temporal/routes.h"
#include "temporal/world.h"

namespace abide::temporal {

struct Record {
  Counts counts;
  bool checked = false;
  bool frozen = false;
  bool holds = false;  // a `once` rule's condition, or whether a span is awake
  // While it is off the agenda: the event at which it last ran, if it would have passed at each one since.
  std::optional<std::uint64_t> passing_since;
  Time woke;
  Event waker;

  bool closed_once = false;
  std::vector<Finding> findings;
};

// Where a run-time error ended the judging.
struct Halt {
  Index rule = kNone;
  Diagnostic diagnostic;
};

std::string title_of(const Rule& rule);
std::vector<Check> make_checks(const Program& program, std::vector<Record> records, const World& world,
                               const Routes& routes, const std::optional<Halt>& halt, const TraceFacts& trace,
                               const std::optional<std::string>& segment);

}  // namespace abide::temporal
