// A region that is ordered by cause. It holds its events to the end, links them, and then plays them.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "trace/causal/causes.h"
#include "trace/causal/held_events.h"
#include "trace/causal/vector_clocks.h"

namespace abide {

class Recording final : public Replay {
 public:
  explicit Recording(Causes& causes);

  void add(const Event& event);
  // Throws if the edges form a cycle. `end` is the latest time that the recording is known to have reached.
  void link(Time end, Order order);

  // After `link`.
  Causality& causality() { return *causality_; }
  bool timed() const override { return timed_; }
  void play(Order order, Sink& sink) const override;

 private:
  void add_alone(const Event& event, const SpanFacts* facts);
  void join_logs();
  void lay_timelines(Sketch& sketch);
  void sort_timeline(std::span<NodeId> nodes);
  void add_interactions(Sketch& sketch);
  void add_links(Sketch& sketch);
  void arrange(Sketch sketch);
  Place place(NodeId node) const;
  Error describe(const Cycle& cycle, const Graph& graph) const;
  std::vector<NodeId> sorted(Order order) const;
  // An event's position is its place in `nodes`, from 1. The sink is paused at some of the `ends`.
  void play(std::span<const NodeId> nodes, std::span<const std::uint32_t> ends, Sink& sink) const;

  Causes& causes_;
  HeldEvents events_;
  Numbering timelines_;
  std::vector<std::uint32_t> timeline_of_;  // by node, for events that stand alone
  std::vector<SpanTable::Member> members_;
  std::vector<std::pair<NodeId, SpanRef>> logs_;
  VectorClocks clocks_{timelines_};
  std::string time_domain_;
  bool timed_ = false;
  Time end_;
  Linear linear_;
  std::optional<Causality> causality_;
};

// For a step back in time in a log that is stamped with uptime.
Error possible_reboot(Place place, bool by_cause);

}  // namespace abide
