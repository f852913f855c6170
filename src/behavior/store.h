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

// The hash of the keys' values together, or 0 if one is undefined.
[[gnu::always_inline]] inline Hash key_hash(const std::vector<Expr>& keys, const Frame& frame) {
  Hash combined = 1;
  for (const Expr& key : keys) {
    const Hash own = hash_of(key, frame);
    if (own == 0) return 0;
    combined = &key == keys.data() ? own : to_hash(mix(combined, own));
  }
  return combined;
}

class Store {
 public:
  Store(const Plan& plan, Order order);

  // An event that has the selector's names but does not `fit` is kept only to explain a failure.
  [[gnu::always_inline]] void admit(SelectorId id, const Selector& selector, const Event& event, bool fits) {
    const Hash hash = key_hash(selector.own_keys, {&event});
    fits = fits && hash != 0 && (event.timed() || !selector.needs_time);
    if (!fits && !selector.explained) return;
    if (std::exchange(latest_position_, event.position) != event.position) latest_ = store(event, now_);
    (fits ? lists_[id].fitting : lists_[id].rejected).add(hash, event.position, latest_);
    ++admitted_;
  }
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
  const Event* keep(const Event* event) {
    if (event == nullptr) return nullptr;
    const auto& stored =
        static_cast<const Stored&>(*event);  // NOLINT(*-static-cast-downcast): all are made here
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
  [[gnu::always_inline]] const Event* store(const Event& event, Arena& arena) const {
    auto* stored = new (arena.allocate(sizeof(Stored))) Stored{event};
    own_attributes(*stored, event.attributes(), arena,
                   [wanted = wanted_.data(), last = wanted_.size() - 1](FieldId field) {
                     return wanted[std::min(static_cast<std::size_t>(field), last)] != 0;
                   });
    return stored;
  }
  const Event* move(const Stored& stored);
  void trim(EventIndex& list, const Selector& selector, Mark floor, Duration reach);

  const Plan& plan_;
  Order order_;
  std::vector<Lists> lists_;
  std::vector<char> wanted_;  // by field; the last stands for all later ones
  Arena now_;
  Arena next_;
  const Event* latest_ = nullptr;
  Position latest_position_ = Position::Start;
  Mark floor_{Position::End};
  std::size_t admitted_ = 0;
};

}  // namespace abide
