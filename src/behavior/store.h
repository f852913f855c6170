// The events that one behavior may still need, listed by the selector that they fit.
//
// Memory has two halves. A sweep copies whatever it leaves undecided into the spare half, and the other
// one is then reused whole, so a decided window costs nothing to free.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "behavior/index.h"
#include "behavior/plan.h"
#include "trace/options.h"

namespace abide {

// A point in the trace.
struct Mark {
  Position position = Position::Start;
  Time time = Time::min();

  static Mark at(const Event* event) {
    return event != nullptr ? Mark{event->position, event->time} : Mark{};
  }
  void lower_to(Mark other) {
    if (other.position < position) *this = other;
  }
};

// The events of a match so far: `Plan::slots` of them, null where unbound.
using Bindings = const Event* const*;
using EventIndex = Index<const Event*>;

// The event of the first selector, or null.
inline const Event* first_event(Bindings bindings, std::size_t slots) {
  for (const Event* event : std::span(bindings, slots)) {
    if (event != nullptr) return event;
  }
  return nullptr;
}

// The hash of the values that `side` picks from each expression. Nothing if one is undefined.
template <class Side>
std::optional<std::uint64_t> key_hash(std::span<const Expr> keys, const Frame& frame, Side side) {
  std::uint64_t combined = 0;
  for (const Expr& key : keys) {
    Value room;
    const Value& value = value_of(side(key), frame, room);
    if (!value.defined()) return std::nullopt;
    combined = (combined * 0x9E3779B97F4A7C15) + hash(value);
  }
  return combined;
}

class Store {
 public:
  Store(const Plan& plan, Order order);

  // An event that has the selector's names but does not `fit` is kept only to explain a failure.
  void admit(SelectorId id, const Event& event, bool fits);
  EventIndex& fitting(SelectorId id) { return lists_[id].fitting; }
  EventIndex& rejected(SelectorId id) { return lists_[id].rejected; }
  std::size_t admitted() const { return admitted_; }

  // Lasts until the end of the sweep.
  Bindings snapshot(Bindings bindings) { return copy(std::span(bindings, plan_.slots), now_).data(); }

  template <class T>
  T* snapshot_one(const T& item) {
    return copy(std::span(&item, 1), now_).data();
  }

  // Each of these returns a copy that outlasts the sweep.
  const Event* keep(const Event* event);
  Bindings keep(Bindings bindings);
  template <class T>
  std::span<T> keep_all(const std::vector<T>& items) {
    return copy(std::span(items), next_);
  }

  template <class T>
  T* keep_one(const T& item) {
    return copy(std::span(&item, 1), next_).data();
  }

  // Says that searches will start at the mark again, in every list or in one.
  void pin(Mark mark) { floor_.lower_to(mark); }
  void pin(SelectorId id, Mark mark) { lists_[id].floor.lower_to(mark); }
  // Ends a sweep, and returns the number of listed events that stay.
  std::size_t collect(Mark now);

 private:
  struct Stored : Event {
    mutable const Event* kept = nullptr;
  };
  struct Lists {
    EventIndex fitting;
    EventIndex rejected;
    Mark floor{Position::End};
  };

  template <class T>
  static std::span<T> copy(std::span<const T> items, Arena& arena) {
    T* copied = static_cast<T*>(arena.allocate(items.size_bytes()));
    for (std::size_t i = 0; i < items.size(); ++i) new (static_cast<void*>(copied + i)) T(items[i]);
    return {copied, items.size()};
  }
  const Event* store(const Event& event, Arena& arena) const;
  void trim(EventIndex& list, const Selector& selector, Mark floor, Duration reach);

  const Plan& plan_;
  Order order_;
  std::vector<Lists> lists_;
  std::vector<char> wanted_;  // by field
  Arena now_;
  Arena next_;
  const Event* latest_ = nullptr;
  Mark floor_{Position::End};
  std::size_t admitted_ = 0;
};

}  // namespace abide
