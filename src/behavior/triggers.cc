#include "behavior/triggers.h"

#include <algorithm>

namespace abide {

Triggers::Triggers(const Plan& plan, const Region& region, Store& store, Search& search)
    : RegionSearch(*plan.when, search),
      plan_(plan),
      region_(region),
      store_(store),
      search_(search),
      known_(!plan.per.empty()) {}

Flow Triggers::accept(Bindings bindings) {
  const Position opening = first_event(bindings, plan_.slots)->position;
  const Hash hash = key_hash(plan_.per, {nullptr, bindings});
  // Occurrences that lack a key equal no other, and are spread out so that they do not share a bucket.
  known_.add(hash != 0 ? hash : to_hash(~static_cast<std::uint64_t>(opening)), opening,
             store_.snapshot(bindings));
  check_open(known_.all().size());
  return Flow::Go;
}

std::span<const Entry<Bindings>> Triggers::advance() {
  const auto old = static_cast<std::ptrdiff_t>(known_.all().size());
  for (const auto& [hash, position, bindings] : held_) known_.add(hash, position, bindings);
  held_.clear();
  RegionSearch::advance();
  frontier_ = search_.now();
  for (const Task& task : tasks()) {
    if (!task.step->streams && plan_.uses_occurrences())
      frontier_.lower_to(Mark::at(first_event(task.bindings, plan_.slots)));
  }
  std::vector<Entry<Bindings>>& entries = known_.edit();
  const std::ranges::subrange added(entries.begin() + old, entries.end());
  if (!std::ranges::is_sorted(added, {}, &Entry<Bindings>::position))
    std::ranges::stable_sort(added, {}, &Entry<Bindings>::position);
  const auto beyond = std::ranges::upper_bound(added, frontier_.position, {}, &Entry<Bindings>::position);
  held_.assign(beyond, entries.end());
  entries.erase(beyond, entries.end());
  return known_.all().subspan(static_cast<std::size_t>(old));
}

bool Triggers::same_keys(Bindings a, Bindings b) const {
  return std::ranges::all_of(plan_.per, [&](const Expr& key) {
    return equal(value_of(key, {nullptr, a}), value_of(key, {nullptr, b})).is_true();
  });
}

void Triggers::add_earliest(Index<Bindings>::Entries entries, const Event& event, const Window& window,
                            Events& found) const {
  for (const auto& [hash, position, bindings] : entries) {
    if (hash != window.key_hash || !same_keys(bindings, window.bindings)) continue;
    const Event* opening = first_event(bindings, plan_.slots);
    const auto is_nearer = [&](const Event* other) {
      return other == opening || region_.precedes(*other, *opening);
    };
    if (!region_.precedes(event, *opening) || std::ranges::any_of(found, is_nearer)) continue;
    found.push_back(opening);
    if (region_.causality == nullptr) return;
  }
}

std::size_t Triggers::collect(Position floor) {
  std::vector<Entry<Bindings>>& entries = known_.edit();
  entries.erase(entries.begin(), std::ranges::upper_bound(entries, floor, {}, &Entry<Bindings>::position));
  for (Entry<Bindings>& occurrence : entries) occurrence.item = store_.keep(occurrence.item);
  for (Entry<Bindings>& occurrence : held_) occurrence.item = store_.keep(occurrence.item);
  if (!held_.empty()) store_.pin(frontier_);
  return tasks().size() + entries.size() + held_.size();
}

}  // namespace abide
