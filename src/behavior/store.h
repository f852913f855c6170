// The events that one behavior may still need, listed by the selector that they fit.
//
// Memory has two halves. A sweep copies whatever it leaves undecided into the spare half, and the other
// one is then reused whole, so a decided window costs nothing to free.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "behavior/inbox.h"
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

class Store {
 public:
  Store(const Plan& plan, Order order);

  // Takes over the inbox's events, before a sweep.
  void receive(Inbox& inbox);
  EventIndex& fitting(SelectorId id) { return lists_[id].fitting; }
  EventIndex& rejected(SelectorId id) { return lists_[id].rejected; }

  // Each of these lasts until the end of the sweep.
  const Event** unbound(std::size_t matches) {
    const std::size_t count = matches * plan_.slots;
    return std::fill_n(static_cast<const Event**>(now_.allocate(count * sizeof(Event*))), count, nullptr) -
           count;
  }
  Bindings snapshot(Bindings bindings) { return copy(std::span(bindings, plan_.slots), now_).data(); }

  template <class T>
  T* snapshot_one(const T& item) {
    return copy(std::span(&item, 1), now_).data();
  }

  // Each of these returns a copy that outlasts the sweep.
  const Event* keep(const Event* event) {
    if (event == nullptr) return nullptr;
    const auto& stored = static_cast<const StoredEvent&>(*event);
    return stored.kept != nullptr ? stored.kept : move(stored);
  }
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
  const Event* move(const StoredEvent& stored);
  void trim(EventIndex& list, const Selector& selector, Mark floor, Duration reach);

  const Plan& plan_;
  Order order_;
  std::vector<Lists> lists_;
  EventCopier copier_;
  Arena received_;
  Arena now_;
  Arena next_;

  Mark floor_{Position::End};
};

}  // namespace abide
