// Turns vector clocks into the fewest edges that give the same order.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/grouping.h"
#include "base/numbering.h"
#include "result/result.h"
#include "trace/causal/graph.h"

namespace abide {

// An event's clock cannot be right.
struct BadClock {
  NodeId node = 0;
  std::string message;
  std::string help;
};

class VectorClocks {
 public:
  // Hosts have the numbers of the timelines of their names.
  explicit VectorClocks(Numbering& hosts) : hosts_(hosts) {}

  bool empty() const { return readings_.empty(); }
  // `text` is a JSON object from hosts to counters. Nodes come in rising order.
  void add(NodeId node, std::uint32_t host, std::string_view text);
  // Its host's own counter, or 0 if it has no clock.
  std::uint32_t counter(NodeId node) const { return node < readings_.size() ? readings_[node].counter : 0; }
  // `timelines` holds the nodes of each host in the order of their counters.
  void connect(const Grouping<NodeId>& timelines, std::vector<Edge>& edges, Gaps& gaps) const;

 private:
  struct Tick {
    std::uint32_t host = 0;
    std::uint32_t counter = 0;
  };
  // What a clock says of the other hosts. It changes only when a message arrives, so events share it.
  struct Knowledge {
    std::span<const Tick> ticks;
    std::uint64_t sum = 0;
  };
  struct ClockReading {
    std::uint32_t counter = 0;
    std::uint32_t knowledge = 0;
  };
  // The latest clock of a host, around its own counter.
  struct Spelling {
    std::string before;
    std::string after;
    std::uint32_t knowledge = 0;
  };
  class Connector;

  ClockReading parse(NodeId node, std::uint32_t host, std::string_view text);

  Numbering& hosts_;
  std::vector<ClockReading> readings_;
  std::vector<Knowledge> knowledge_{{}};
  std::vector<Spelling> spellings_;
  std::vector<Tick> ticks_;
  Arena arena_;
};

}  // namespace abide
