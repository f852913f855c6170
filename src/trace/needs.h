// What the specs need of a trace.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "trace/facts.h"
#include "trace/sink.h"

namespace abide {

// The edges of `--link`. Node n is the event at position n + 1.
struct Linked {
  std::vector<Edge> edges;
  std::uint64_t missing_senders = 0;
  std::vector<Diagnostic> warnings;
};

struct Needs {
  Fields fields;
  std::optional<Place> times;  // the first place that needs timestamps
  std::optional<Place> unit;   // the first that compares them with a duration
  bool causes = true;  // otherwise spans and vector clocks are ordered by time, unless an option says so
  // It is given a function that plays the events, not yet ordered, to a sink.
  std::function<Linked(const std::function<void(Sink&)>&, const TraceFacts&)> link;
};

}  // namespace abide
