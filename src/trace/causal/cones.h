// For each node, all that it leads to, as a few ranges of numbers.
//
// Timelines, each hung from a node that leads to its start, form trees. Numbered in preorder, a subtree is
// one range of addresses, and what a node leads to is its own subtree and some others. A span thus has at
// most a range for each of its ancestors. On plain timelines there is one for each timeline, which is a
// vector clock. Nodes between two interactions share one list.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/arena.h"
#include "trace/causal/graph.h"

namespace abide {

using Address = std::uint32_t;

// No node in it has a lower number than the one at `first`.
struct Range {
  Address first = 0;
  Address end = 0;

  bool holds(Address address) const { return address - first < end - first; }
  bool operator==(const Range&) const = default;
};

// The one of these sorted ranges that holds the address, or null.
const Range* find_range(std::span<const Range> ranges, Address address);

class Cones {
 public:
  // In `graph`, every edge leads to a higher number. Throws if the ranges are too many to hold.
  explicit Cones(const Graph& graph);

  Address address(NodeId node) const { return labels_[node].own.first; }
  NodeId node_at(Address address) const { return nodes_[address]; }
  // What the node leads to lies in these. The first starts with the node itself.
  Range own(NodeId node) const { return labels_[node].own; }
  std::span<const Range> others(NodeId node) const { return lists_[labels_[node].list]; }

  bool leads(NodeId from, NodeId to) const {
    return own(from).holds(address(to)) || find_range(others(from), address(to)) != nullptr;
  }

 private:
  struct Label {
    Range own;
    std::uint32_t list = 0;
  };

  void number(const Graph& graph);
  void gather(const Graph& graph, NodeId node, std::vector<Range>& ranges, std::vector<Range>& spare) const;
  void coalesce(std::vector<Range>& ranges, Range& own) const;
  std::uint32_t keep(std::span<const Range> ranges);

  std::vector<Label> labels_;
  std::vector<NodeId> nodes_;
  std::vector<std::span<const Range>> lists_{{}};
  std::size_t held_ = 0;
  Arena arena_;
};

}  // namespace abide
