// Takes the events of a list that lie in the future or the past of one event, the nearest first.
//
// The list is sorted by address, so the part of it in any range of a cone is found by bisection, and the
// nearest event there by a tree of minima. What lies beyond an event that was taken is skipped range by
// range. A walk thus costs what it yields, however long the list.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "trace/causal/causality.h"

namespace abide {

// A list, made ready for walks in one direction.
class Lineup {
 public:
  struct Member {
    Position position{};
    Time time;
    std::uint32_t index = 0;  // what a walk yields for it
  };

  // The members come in rising position.
  Lineup(std::vector<Member> members, Causality& causality, Towards towards);

 private:
  friend class ConeWalk;

  // A node in the high half, and a place in `addresses_` in the low one.
  using Nearness = std::uint64_t;
  static constexpr Nearness kNone = UINT64_MAX;

  Nearness nearest_in(Range range) const;
  // The node beyond which every member's time is past the limit.
  NodeId horizon(Time limit) const;

  const Causality& causality_;
  const Cones& cones_;
  Towards towards_;
  std::vector<Member> members_;  // the nearest first, each with the nearest time of any from there on
  std::vector<Address> addresses_;
  std::vector<std::uint32_t> indexes_;
  std::vector<Nearness> tree_;
};

class ConeWalk {
 public:
  // With a `limit`, it may leave out members whose time lies beyond that.
  ConeWalk(const Lineup& lineup, Position from, std::optional<Time> limit);

  std::optional<std::uint32_t> next();
  // Leaves out whatever lies beyond this event.
  void cover(Position position);

 private:
  // Members that are still to be taken.
  struct Stretch {
    Lineup::Nearness nearness = 0;  // until it is `exact`, no more than that of its nearest
    Range range;
    bool exact = false;

    bool operator<(const Stretch& other) const { return nearness > other.nearness; }
  };

  void push(Stretch stretch);
  void call_waiting();
  void drop_waiting(std::span<const Range> covered);
  void add_cover(std::span<const Range> ranges);
  const Range* covering(Address address) const;
  void resolve(Range range);

  const Lineup& lineup_;
  NodeId horizon_;
  absl::InlinedVector<Stretch, 32> heap_;
  // The other ranges of the cone, still by address. On many timelines the first event that is taken covers
  // most of them, and one pass then drops those. After a few passes, the rest join the heap.
  absl::InlinedVector<Stretch, 128> waiting_;
  std::size_t nearest_waiting_ = 0;
  int passes_left_ = 12;
  // Sorted runs, each less than half as long as the one before, so that there are few and adding is cheap.
  absl::InlinedVector<Range, 256> covered_;
  absl::InlinedVector<std::size_t, 16> run_starts_;
};

}  // namespace abide
