// The one matcher: a depth-first search through a pattern's steps, over the stored events.
//
// Where the answer depends on events still to come, the search leaves a task and goes on with its other
// branches. The task is resumed in the next sweep, from the position that it had reached. Of the order, the
// search asks only whether one event precedes another, and whether a wait is over.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "behavior/store.h"
#include "trace/sink.h"

namespace abide {

class Walker;

using Events = std::vector<const Event*>;

// How far the trace has come when a sweep starts.
struct Horizon {
  Mark now;
  // Given once no link can lead from the events so far to any to come: the time that the recording reached.
  std::optional<Time> end;
  bool last = false;
};

// How far a forward search may look.
struct Bound {
  Mark visible;    // if there are no closers, the limit only for this sweep
  Events closers;  // the events that follow one are cut off

  bool closed() const { return !closers.empty(); }
};

// The window in which a search runs.
struct Scope {
  std::span<const Event* const> after;  // a chain starts after all of these
  Bound closer;
  Bound next;  // for chains from a closer
  bool explain = false;
  bool tightens = false;  // closers are added during the search
};

// An event with the right names that was not taken.
struct NearMiss {
  const Event* event = nullptr;
  bool same_keys = false;
};

struct Task {
  const Step* step = nullptr;
  Bindings bindings = nullptr;
  Position searched = Position::Start;
  NearMiss near;
};

enum class Ending : std::uint8_t {
  Matched,
  Nothing,    // a backward link found nothing
  Deadline,   // its bound passed
  Closed,     // the window closed first
  Waiting,    // the trace ended, and there is no deadline
  Undecided,  // the trace ended before the deadline
  Forbidden,  // something negated is there
  False,      // a condition, or a link to a label, does not hold
  Unbound,    // it starts at a label of an `until` that never matched
};

// Where and why one branch of a search stopped.
struct Miss {
  const Step* step = nullptr;
  Ending ending = Ending::Matched;
  Position searched = Position::Start;
  NearMiss near;  // or what is forbidden
};

enum class Flow : std::uint8_t { Go, NextStart, Stop };

// Receives what a search finds. The bindings last only for the call.
class Goal {
 public:
  virtual ~Goal() = default;
  virtual Flow accept(Bindings bindings) = 0;
  // `visible` is how far the task has searched.
  virtual void suspend(const Task& task, Mark visible) = 0;
  virtual void stop(const Miss& /*miss*/, Bindings /*bindings*/) {}
};

class Search {
 public:
  Search(const Plan& plan, const Region& region, Store& store);

  ~Search();

  void start_sweep(const Horizon& horizon);
  Mark now() const { return open_.visible; }
  std::optional<Time> end() const { return end_; }
  bool is_last_sweep() const { return last_; }
  // In causal order only.
  Walker& walker() { return *walker_; }

  // To start a search, give a task with the pattern's root. Its bindings may be null.
  [[gnu::always_inline]] Flow run(const Task& task, const Scope& scope, Goal& goal) {
    const Event** const slots = slots_.data();
    const Bindings given = task.bindings != nullptr ? task.bindings : unbound_.data();
    for (std::size_t i = 0; i < plan_.slots; ++i) slots[i] = given[i];
    scope_ = &scope;
    goal_ = &goal;
    const Step& first = *task.step;
    if (first.is_forward_link() && given[first.from] != nullptr && !walker_)
      return forward(first, task.searched, task.near);
    return step(first, task.searched, task.near);
  }
  // A copy of the task for the next sweep. The store keeps the events that it will need.
  Task keep(const Task& task, Mark visible);
  // The nearest event that the step would have taken but for its time bound or the window's end.
  const Event* out_of_bounds(const Miss& miss, Bindings bindings);

 private:
  // The events that may fit a step's selector.
  struct Candidates {
    EventIndex::Entries entries;
    Hash hash = 0;
  };
  class Probe;

  Flow step(const Step& step, Position searched = Position::Start, NearMiss near = {});
  Flow scan(const Step& step, Position searched, NearMiss near);
  Flow forward(const Step& step, Position searched, const NearMiss& near);
  Flow backward(const Step& step);
  Flow absent(const Step& step);
  Flow nothing_before(const Step& step);
  Flow scan_by_cause(const Step& step, Candidates found);
  Flow link_by_cause(const Step& step);
  const Event* nearest_by_cause(const Step& step, const Event& from, Candidates found);
  [[gnu::always_inline]] Flow bind(const Step& step, const Event* event) {
    slots_[step.to] = event;
    const Flow flow =
        step.next->kind == Step::Kind::Accept ? goal_->accept(slots_.data()) : this->step(*step.next);
    slots_[step.to] = nullptr;
    return flow;
  }
  Flow stop(const Miss& miss);
  Flow wait(const Step& step, const Bound& bound, Position searched, NearMiss near);

  [[gnu::always_inline]] Candidates candidates(const Selector& selector, EventIndex& list) const {
    const Hash hash = selector.wanted_keys.hash(slots_.data());
    return hash != 0 ? Candidates{list.bucket(hash), hash} : Candidates{};
  }
  // For an event among the candidates.
  [[gnu::always_inline]] bool fits(const Selector& selector, const Event* event) const {
    if (!selector.only_plain_key) return selector.relative.empty() || fits_all(selector, event);
    return equal(selector.own_keys.cell(*event)->value, selector.wanted_keys.cell(slots_.data())->value)
        .is_true();
  }
  bool fits_all(const Selector& selector, const Event* event) const;
  bool linked(const syntax::Link& link, const Event& cursor, const Event& other) const;
  bool in_time(const syntax::Link& link, const Event& cursor, const Event& other) const;
  const Bound& bound_of(const Step& step) const;
  std::optional<Ending> settled(const Step& step, const Bound& bound, Time deadline) const;
  NearMiss near_miss(const Step& step, Position searched, const Bound& bound, NearMiss near, bool final);

  const Plan& plan_;
  const Region& region_;
  Store& store_;
  Bound open_;
  std::optional<Time> end_;
  bool last_ = false;
  Events slots_;
  Events unbound_;
  std::unique_ptr<Walker> walker_;
  const Scope* scope_ = nullptr;
  Goal* goal_ = nullptr;
};

}  // namespace abide
