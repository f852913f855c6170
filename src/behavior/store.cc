#include "behavior/store.h"

#include <absl/container/flat_hash_map.h>

namespace abide {
namespace {

// Stricter than equality, for "7" and "007" both equal 7 and neither can stand in for the other.
bool same_keys(const Selector& selector, const Event* a, const Event* b) {
  return std::ranges::all_of(selector.own_keys, [&](const Expr& key) {
    const Value x = value_of(key, {a});
    const Value y = value_of(key, {b});
    return x.kind() == y.kind() && equal(x, y).is_true();
  });
}

}  // namespace

Store::Store(const Plan& plan, Order order) : plan_(plan), order_(order), copier_(plan) {
  for (const Selector& selector : plan.selectors)
    lists_.push_back({EventIndex(selector.keys > 0), EventIndex(selector.keys > 0)});
}

void Store::receive(Inbox& inbox) {
  const auto take = [](std::vector<Entry<const Event*>>& to, std::vector<Entry<const Event*>>& from) {
    if (to.empty()) to.swap(from);
    to.insert(to.end(), from.begin(), from.end());
    from.clear();
  };
  for (std::size_t id = 0; id < lists_.size(); ++id) {
    take(lists_[id].fitting.edit(), inbox.lists_[id].fitting);
    take(lists_[id].rejected.edit(), inbox.lists_[id].rejected);
  }
  std::swap(received_, inbox.arena_);
  inbox.arena_.clear();
  inbox.size_ = 0;
}

const Event* Store::move(const StoredEvent& stored) { return stored.kept = copier_.copy(stored, next_); }

Bindings Store::keep(Bindings bindings) {
  if (bindings == nullptr) return nullptr;
  const std::span<const Event*> kept = copy(std::span(bindings, plan_.slots), next_);
  for (const Event*& event : kept) event = keep(event);
  return kept.data();
}

void Store::trim(EventIndex& list, const Selector& selector, Mark floor, Duration reach) {
  std::vector<Entry<const Event*>>& entries = list.edit();
  // In causal order, sweeps fall between parts that no link connects.
  if (order_ == Order::Causal) entries.clear();
  const bool timeless = reach == Duration::max() || order_ != Order::Time;
  const Time oldest = timeless ? Time::min() : shifted(floor.time, -reach);
  absl::flat_hash_map<Hash, const Event*> later;
  auto kept = entries.end();
  for (auto entry = entries.end(); entry != entries.begin();) {
    --entry;
    if (reach == Duration::zero() && entry->position <= floor.position) break;
    if (entry->position < floor.position) {
      if (entry->item->time < oldest) break;
      // In file order, times run any way, and an earlier event may be within a bound that a later one breaks.
      if (selector.latest_only && (order_ == Order::Time || !selector.needs_time)) {
        const auto [known, is_new] = later.try_emplace(entry->hash, entry->item);
        if (!is_new && same_keys(selector, known->second, entry->item)) continue;
      }
    }
    *--kept = {entry->hash, entry->position, keep(entry->item)};
  }
  entries.erase(entries.begin(), kept);
}

std::size_t Store::collect(Mark now) {
  floor_.lower_to(now);
  std::size_t remaining = 0;
  for (std::size_t id = 0; id < lists_.size(); ++id) {
    Mark floor = std::exchange(lists_[id].floor, {Position::End});
    floor.lower_to(floor_);
    trim(lists_[id].fitting, plan_.selectors[id], floor, plan_.selectors[id].reach);
    trim(lists_[id].rejected, plan_.selectors[id], floor, Duration::zero());
    remaining += lists_[id].fitting.all().size() + lists_[id].rejected.all().size();
  }
  std::swap(now_, next_);
  next_.clear();
  floor_ = {Position::End};

  return remaining;
}

}  // namespace abide
