// The partial order on the events of one region.
//
// Most questions are about two events that lie close together, and a short search answers them. Cones
// answer any question at once, but cost memory, so they are made only when searching has cost as much.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/event.h"
#include "trace/causal/cones.h"

namespace abide {

enum class Towards : std::uint8_t { Future, Past };

// It serves one thread at a time.
class Causality {
 public:
  // The event at position 1 is node 0, and every edge leads to a higher number.
  explicit Causality(Graph graph) : graph_(std::move(graph)) {}

  // Asked only where `earlier` is the lower position.
  bool precedes(Position earlier, Position later);

  const Cones& cones(Towards towards);
  // The event's number in those cones.
  NodeId node(Position position, Towards towards) const {
    const auto ordinal = static_cast<NodeId>(position);
    return towards == Towards::Future ? ordinal - 1 : graph_.size() - ordinal;
  }

 private:
  bool search(NodeId from, NodeId to);

  Graph graph_;
  std::unique_ptr<Cones> future_;
  std::unique_ptr<Cones> past_;
  std::vector<bool> seen_;
  std::vector<NodeId> reached_;
  std::int64_t overdraft_ = 0;  // the steps that searches have taken beyond their allowance
};

}  // namespace abide
