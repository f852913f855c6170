// The occurrences of a behavior's trigger: each opens a window, and may close earlier ones.
#pragma once

#include <vector>

#include "behavior/matcher.h"
#include "behavior/repeats.h"
#include "behavior/window.h"

namespace abide {

class Triggers final : private RegionSearch {
 public:
  Triggers(const Plan& plan, const Region& region, Store& store, Search& search);

  // Returns the new occurrences, in the order of their openings.
  std::span<const Entry<Bindings>> advance(std::span<const Window> open);
  // Every occurrence that opens before here is known. A trigger that waits for later events holds it back.
  Mark frontier() const { return frontier_; }
  // Adds the earliest occurrences after the event that have the window's PER keys.
  [[gnu::always_inline]] void earliest_after(const Event& event, const Window& window, Events& found) {
    if (plan_.per.empty() || repeats_.may_repeat(window.key_hash)) add_earliest(event, window, found);
  }
  [[gnu::always_inline]] void prefetch(std::span<const Window> windows) const {
    for (const Window& window : windows) repeats_.prefetch(window.key_hash);
  }
  // Ends a sweep. Occurrences after `floor` may be asked for again. Returns the number of things held.
  std::size_t collect(Position floor);

 private:
  void add(Position opening, Bindings kept);
  void add_all(SelectorId selector);
  Flow accept(Bindings bindings) override;
  void index_repeats(std::span<const Window> open);
  void add_earliest(const Event& event, const Window& window, Events& found);
  void add_earliest_by_cause(Index<Bindings>::Entries entries, const Event& event, const Window& window,
                             Events& found);
  bool same_keys(Bindings a, Bindings b) const;

  const Plan& plan_;
  const Region& region_;
  Store& store_;
  Search& search_;
  Mark frontier_;
  Position searched_ = Position::Start;
  std::vector<Entry<Bindings>> known_;
  Repeats repeats_;
  Index<Bindings> repeated_{true};     // with PER, those of `known_` that may close a window
  std::vector<Entry<Bindings>> held_;  // they open beyond the frontier
};

}  // namespace abide
