// In causal order: visits the entries of a list that follow or precede an event, the nearest first.
//
// A few entries are each asked about. For more, the list is lined up once, and walked.
#pragma once

#include <absl/container/inlined_vector.h>
#include <absl/container/node_hash_map.h>

#include <optional>
#include <span>
#include <tuple>

#include "behavior/cone_walk.h"
#include "behavior/index.h"
#include "trace/sink.h"

namespace abide {

struct Route {
  const Event& from;
  Towards towards = Towards::Future;
  std::span<const Event* const> barriers;  // what lies beyond one is not visited
  std::optional<Time> limit;               // entries with a time beyond it need not be
};

// What a visitor says of an entry.
enum class Passage : std::uint8_t { Open, Barrier, Stop };

class Walker {
 public:
  explicit Walker(const Region& region) : region_(region) {}

  // For when the lists have changed.
  void forget() { lineups_.clear(); }

  // Visits the items that have the hash.
  template <class Item, class Visit>
  void walk(std::span<const Entry<Item>> entries, Hash hash, const Route& route, Visit visit) {
    const bool ahead = route.towards == Towards::Future;
    const auto side = ahead ? Index<Item>::after(entries, route.from.position)
                            : Index<Item>::before(entries, route.from.position);
    if (side.size() > 8 * kFew || std::ranges::count(side, hash, &Entry<Item>::hash) > std::ptrdiff_t{kFew}) {
      walk_many(entries, hash, route, visit);
      return;
    }
    absl::InlinedVector<Position, 2 * kFew> barriers;
    for (const Event* barrier : route.barriers) barriers.push_back(barrier->position);
    for (std::size_t i = 0; i < side.size(); ++i) {
      const Entry<Item>& entry = side[ahead ? i : side.size() - 1 - i];
      const auto leads_here = [&](Position from) {
        return ahead ? region_.precedes(from, entry.position) : region_.precedes(entry.position, from);
      };
      if (entry.hash != hash || !leads_here(route.from.position) || std::ranges::any_of(barriers, leads_here))
        continue;
      const Passage passage = visit(entry.item);
      if (passage == Passage::Stop) return;
      if (passage == Passage::Barrier) barriers.push_back(entry.position);
    }
  }

 private:
  static constexpr std::size_t kFew = 4;

  static Time time_of(const Event* event) { return event->time; }
  static Time time_of(const Event* const* /*match*/) { return {}; }

  template <class Item, class Visit>
  [[gnu::noinline]] void walk_many(std::span<const Entry<Item>> entries, Hash hash, const Route& route,
                                   Visit& visit) {
    const Key key{entries.data(), hash, route.towards};
    auto known = lineups_.find(key);
    if (known == lineups_.end()) {
      std::vector<Lineup::Member> members;
      for (std::uint32_t i = 0; i < entries.size(); ++i) {
        if (entries[i].hash == hash) members.push_back({entries[i].position, time_of(entries[i].item), i});
      }
      known = lineups_.try_emplace(key, std::move(members), *region_.causality, route.towards).first;
    }
    ConeWalk walk(known->second, route.from.position, route.limit);
    for (const Event* barrier : route.barriers) walk.cover(barrier->position);
    while (const auto index = walk.next()) {
      const Passage passage = visit(entries[*index].item);
      if (passage == Passage::Stop) return;
      if (passage == Passage::Barrier) walk.cover(entries[*index].position);
    }
  }

  using Key = std::tuple<const void*, Hash, Towards>;

  const Region& region_;
  absl::node_hash_map<Key, Lineup> lineups_;
};

}  // namespace abide
