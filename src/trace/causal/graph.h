// Events and what leads from one to the next: steps along a timeline, and interactions between timelines.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/grouping.h"
#include "base/time.h"

namespace abide {

// An event, or a point on a timeline at which only edges meet.
using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = UINT32_MAX;

struct Edge {
  NodeId from = 0;
  NodeId to = 0;
};

// A graph while it is put together.
struct Sketch {
  std::vector<NodeId> next;  // on the same timeline
  std::vector<Time> times;
  std::vector<Edge> edges;

  NodeId add(Time time) {
    next.push_back(kNoNode);
    times.push_back(time);
    return static_cast<NodeId>(next.size() - 1);
  }
};

class Graph {
 public:
  Graph(std::vector<NodeId> next, std::span<const Edge> edges);

  NodeId size() const { return static_cast<NodeId>(next_.size()); }
  NodeId next(NodeId node) const { return next_[node]; }
  // The ends of its interactions.
  std::span<const NodeId> targets(NodeId node) const { return targets_[node]; }
  template <class Visit>
  void each_successor(NodeId node, Visit visit) const {
    for (const NodeId target : targets(node)) visit(target);
    if (next_[node] != kNoNode) visit(next_[node]);
  }

  // The same graph with each node under its new number, and if asked with its arrows turned.
  Graph renumbered(std::span<const NodeId> numbers, bool reversed = false) const;
  // With its arrows turned, and numbered from the end.
  Graph mirrored() const;

 private:
  std::vector<NodeId> next_;
  Grouping<NodeId> targets_;
};

// The nodes with each after all that lead to it. Those that are connected are neighbours, and apart from
// that the earlier time comes first.
struct Linear {
  std::vector<NodeId> nodes;
  std::vector<std::uint32_t> ends;  // of each connected part
};

// Each node leads to the next, and the last to the first.
struct Cycle {
  std::vector<NodeId> nodes;
};

// Throws a Cycle if there is one.
Linear linearize(const Graph& graph, std::span<const Time> times);

}  // namespace abide
