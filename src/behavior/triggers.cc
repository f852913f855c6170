#include "behavior/triggers.h"

#include <algorithm>

#include "behavior/walker.h"

namespace abide {

Triggers::Triggers(const Plan& plan, const Region& region, Store& store, Search& search)
    : RegionSearch(*plan.when, search), plan_(plan), region_(region), store_(store), search_(search) {}

[[gnu::always_inline]] inline void Triggers::add(Position opening, Bindings kept) {
  const Hash hash = plan_.per.hash(kept);
  // Occurrences that lack a key equal no other, and are spread out so that they do not share a bucket.
  known_.emplace_back(hash != 0 ? hash : to_hash(~static_cast<std::uint64_t>(opening)), opening, kept);
}

// A trigger that is one selector needs no search: its occurrences are the events that came for it.
void Triggers::add_all(SelectorId selector) {
  const EventIndex::Entries entries = EventIndex::after(store_.fitting(selector).all(), searched_);
  const Event** bindings = store_.unbound(entries.size());
  for (const auto& [hash, position, event] : entries) {
    bindings[0] = event;
    add(position, std::exchange(bindings, bindings + plan_.slots));
  }
  searched_ = search_.now().position;
}

Flow Triggers::accept(Bindings bindings) {
  add(first_event(bindings, plan_.slots)->position, store_.snapshot(bindings));
  check_open(known_.size());
  return Flow::Go;
}

std::span<const Entry<Bindings>> Triggers::advance(std::span<const Window> open) {
  const auto old = static_cast<std::ptrdiff_t>(known_.size());
  known_.insert(known_.end(), held_.begin(), held_.end());
  const Step& root = *plan_.when->root;
  if (root.streams && root.next->kind == Step::Kind::Accept) {
    add_all(root.selector);
  } else {
    RegionSearch::advance();
  }
  frontier_ = search_.now();
  for (const Task& task : tasks()) {
    if (!task.step->streams && plan_.uses_occurrences())
      frontier_.lower_to(Mark::at(first_event(task.bindings, plan_.slots)));
  }
  const std::ranges::subrange added(known_.begin() + old, known_.end());
  if (!std::ranges::is_sorted(added, {}, &Entry<Bindings>::position))
    std::ranges::stable_sort(added, {}, &Entry<Bindings>::position);
  const auto beyond = std::ranges::upper_bound(added, frontier_.position, {}, &Entry<Bindings>::position);
  held_.assign(beyond, known_.end());
  known_.erase(beyond, known_.end());
  if (!plan_.per.empty() && plan_.uses_occurrences()) index_repeats(open);
  return std::span(known_).subspan(static_cast<std::size_t>(old));
}

void Triggers::index_repeats(std::span<const Window> open) {
  repeats_.reset(open.size() + known_.size());
  for (const Window& window : open) repeats_.add(window.key_hash);
  for (const Entry<Bindings>& occurrence : known_) repeats_.add(occurrence.hash);
  repeated_.edit().clear();
  for (const auto& [hash, position, bindings] : known_) {
    if (repeats_.may_repeat(hash)) repeated_.add(hash, position, bindings);
  }
}

bool Triggers::same_keys(Bindings a, Bindings b) const {
  return std::ranges::all_of(plan_.per, [&](const Expr& key) {
    return equal(value_of(key, {nullptr, a}), value_of(key, {nullptr, b})).is_true();
  });
}

void Triggers::add_earliest(const Event& event, const Window& window, Events& found) {
  const Index<Bindings>::Entries entries = plan_.per.empty() ? known_ : repeated_.bucket(window.key_hash);
  if (region_.causality != nullptr) {
    add_earliest_by_cause(entries, event, window, found);
    return;
  }
  for (const auto& [hash, position, bindings] : Index<Bindings>::after(entries, event.position)) {
    if (hash != window.key_hash || !same_keys(bindings, window.bindings)) continue;
    const Event* opening = first_event(bindings, plan_.slots);
    if (found.empty()) found.push_back(opening);
    return;
  }
}

// Several occurrences may open at one event, and are then neighbours.
void Triggers::add_earliest_by_cause(Index<Bindings>::Entries entries, const Event& event,
                                     const Window& window, Events& found) {
  search_.walker().walk(entries, window.key_hash, {event, Towards::Future, found}, [&](Bindings bindings) {
    if (!same_keys(bindings, window.bindings)) return Passage::Open;
    const Event* opening = first_event(bindings, plan_.slots);
    if (found.empty() || found.back() != opening) found.push_back(opening);
    return Passage::Barrier;
  });
}

std::size_t Triggers::collect(Position floor) {
  known_.erase(known_.begin(), std::ranges::upper_bound(known_, floor, {}, &Entry<Bindings>::position));
  for (Entry<Bindings>& occurrence : known_) occurrence.item = store_.keep(occurrence.item);
  for (Entry<Bindings>& occurrence : held_) occurrence.item = store_.keep(occurrence.item);
  if (!held_.empty()) store_.pin(frontier_);
  return tasks().size() + known_.size() + held_.size();
}

}  // namespace abide
