// The occurrences of a behavior's trigger: each opens a window, and may close earlier ones.
#pragma once

#include <vector>

#include "behavior/matcher.h"
#include "behavior/window.h"

namespace abide {

class Triggers final : private RegionSearch {
 public:
  Triggers(const Plan& plan, const Region& region, Store& store, Search& search);

  // Returns the new occurrences, in the order of their openings.
  std::span<const Entry<Bindings>> advance();
  // Every occurrence that opens before here is known. A trigger that waits for later events holds it back.
  Mark frontier() const { return frontier_; }
  // Adds the earliest occurrences after the event that have the window's PER keys.
  [[gnu::always_inline]] void earliest_after(const Event& event, const Window& window, Events& found) {
    const auto bucket = known_.bucket(window.key_hash);
    if (bucket.empty() || bucket.back().position <= event.position) return;
    const auto entries = Index<Bindings>::roughly_after(bucket, event.position);
    for (const Entry<Bindings>& entry : entries) {
      if (entry.hash != window.key_hash || entry.position <= event.position) continue;
      add_earliest({&entry, std::to_address(entries.end())}, event, window, found);
      return;
    }
  }
  void prefetch(const Window& window) { known_.prefetch(window.key_hash); }
  // Ends a sweep. Occurrences after `floor` may be asked for again. Returns the number of things held.
  std::size_t collect(Position floor);

 private:
  Flow accept(Bindings bindings) override;
  void add_earliest(Index<Bindings>::Entries entries, const Event& event, const Window& window,
                    Events& found) const;
  bool same_keys(Bindings a, Bindings b) const;

  const Plan& plan_;
  const Region& region_;
  Store& store_;
  Search& search_;
  Mark frontier_;
  Index<Bindings> known_;
  std::vector<Entry<Bindings>> held_;  // they open beyond the frontier
};

}  // namespace abide
