#include "trace/causal/causality.h"

namespace abide {
namespace {

// A search of this many steps costs about as much as asking the cones and having made them.
constexpr std::int64_t kAllowance = 16;

}  // namespace

bool Causality::precedes(Position earlier, Position later) {
  const NodeId from = node(earlier, Towards::Future);
  const NodeId to = node(later, Towards::Future);
  if (!future_ && overdraft_ < graph_.size()) return search(from, to);
  return cones(Towards::Future).leads(from, to);
}

bool Causality::search(NodeId from, NodeId to) {
  seen_.resize(graph_.size());
  reached_.assign(1, from);
  std::int64_t steps = 0;
  for (std::size_t i = 0; i < reached_.size() && !seen_[to]; ++i) {
    graph_.each_successor(reached_[i], [&](NodeId successor) {
      ++steps;
      if (successor > to || seen_[successor]) return;
      seen_[successor] = true;
      reached_.push_back(successor);
    });
  }
  const bool found = seen_[to];
  for (const NodeId reached : reached_) seen_[reached] = false;
  overdraft_ += steps - kAllowance;
  return found;
}

const Cones& Causality::cones(Towards towards) {
  if (towards == Towards::Future && !future_) future_ = std::make_unique<Cones>(graph_);
  if (towards == Towards::Past && !past_) past_ = std::make_unique<Cones>(graph_.mirrored());
  return towards == Towards::Future ? *future_ : *past_;
}

}  // namespace abide
