// The events that came for one behavior since its last sweep began.
//
// It is apart from the store, so that one thread can fill it while another sweeps.
#pragma once

#include <vector>

#include "behavior/index.h"
#include "behavior/plan.h"

namespace abide {

struct StoredEvent : Event {
  mutable const Event* kept = nullptr;  // its copy for the next sweep
};

// Copies events with only the attributes that a plan reads.
class EventCopier {
 public:
  explicit EventCopier(const Plan& plan)
      : wanted_(plan.fields.empty() ? 1 : static_cast<std::size_t>(plan.fields.back()) + 2) {
    for (const FieldId field : plan.fields) wanted_[static_cast<std::size_t>(field)] = 1;
  }

  [[gnu::always_inline]] const Event* copy(const Event& event, Arena& arena) const {
    auto* stored = new (arena.allocate(sizeof(StoredEvent))) StoredEvent{event};
    own_attributes(*stored, event.attributes(), arena,
                   [wanted = wanted_.data(), last = wanted_.size() - 1](FieldId field) {
                     return wanted[std::min(static_cast<std::size_t>(field), last)] != 0;
                   });
    return stored;
  }

 private:
  std::vector<char> wanted_;  // by field; the last stands for all later ones
};

// It has cache lines of its own, which the sweeping thread never touches.
class alignas(64) Inbox {
 public:
  explicit Inbox(const Plan& plan) : copier_(plan), lists_(plan.selectors.size()) {}

  // An event that has the selector's names but does not `fit` is kept only to explain a failure.
  [[gnu::always_inline]] void admit(SelectorId id, const Selector& selector, const Event& event, bool fits) {
    const Hash hash = selector.own_keys.hash(event);
    fits = fits && hash != 0 && (event.timed() || !selector.needs_time);
    if (!fits && !selector.explained) return;
    if (std::exchange(latest_position_, event.position) != event.position)
      latest_ = copier_.copy(event, arena_);
    (fits ? lists_[id].fitting : lists_[id].rejected).emplace_back(hash, event.position, latest_);
    ++size_;
  }
  std::size_t size() const { return size_; }

  // From a condition that could not be evaluated. No event is admitted after it.
  std::optional<Diagnostic> error;

 private:
  friend class Store;
  struct alignas(64) Lists {
    std::vector<Entry<const Event*>> fitting;
    std::vector<Entry<const Event*>> rejected;
  };

  EventCopier copier_;
  std::vector<Lists> lists_;
  Arena arena_;
  const Event* latest_ = nullptr;
  Position latest_position_ = Position::Start;
  std::size_t size_ = 0;
};

}  // namespace abide
