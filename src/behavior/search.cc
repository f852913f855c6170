#include "behavior/search.h"

#include <algorithm>
#include <ranges>

#include "behavior/walker.h"

namespace abide {
namespace {

Time deadline_of(const Step& step, const Event* cursor) {
  return step.link.within ? shifted(cursor->time, *step.link.within) : Time::max();
}

}  // namespace

// Asks only whether a negated pattern has a match.
class Search::Probe final : public Goal {
 public:
  Probe(const Step& absent, std::size_t slots) : absent_(absent), slots_(slots) {}

  Flow accept(Bindings bindings) override {
    matched = true;
    for (const Step* step = absent_.branch; step != nullptr && witness == nullptr; step = step->next) {
      if (step->selects() && !step->link.negated && step->to < slots_) witness = bindings[step->to];
    }
    return Flow::Stop;
  }
  void suspend(const Task& /*task*/, Mark /*visible*/) override { waits = true; }
  void stop(const Miss& miss, Bindings /*bindings*/) override {
    undecided = undecided || miss.ending == Ending::Undecided;
  }

  bool matched = false;
  bool waits = false;
  bool undecided = false;
  const Event* witness = nullptr;

 private:
  const Step& absent_;
  std::size_t slots_;
};

Search::Search(const Plan& plan, const Region& region, Store& store)
    : plan_(plan), region_(region), store_(store), slots_(plan.slots + 1), unbound_(slots_) {
  if (region.causality != nullptr) walker_ = std::make_unique<Walker>(region);
}

Search::~Search() = default;

void Search::start_sweep(const Horizon& horizon) {
  open_.visible = horizon.now;
  end_ = horizon.end;
  last_ = horizon.last;
  if (walker_) walker_->forget();
}

Task Search::keep(const Task& task, Mark visible) {
  store_.pin(visible);
  for (const SelectorId id : task.step->revisits)
    store_.pin(id, Mark::at(first_event(task.bindings, plan_.slots)));
  return {task.step,
          store_.keep(task.bindings),
          task.searched,
          {store_.keep(task.near.event), task.near.same_keys}};
}

Flow Search::step(const Step& step, Position searched, NearMiss near) {
  switch (step.kind) {
    case Step::Kind::Accept: return goal_->accept(slots_.data());
    case Step::Kind::Scan: return scan(step, searched, near);
    case Step::Kind::Absent: return absent(step);
    case Step::Kind::Alias: return bind(step, slots_[step.from]);
    case Step::Kind::Test:
      return holds(step.test, {nullptr, slots_.data()}) ? this->step(*step.next)
                                                        : stop({&step, Ending::False});
    case Step::Kind::Either: {
      const Flow flow = this->step(*step.branch);
      return flow == Flow::Go ? this->step(*step.next) : flow;
    }
    default: break;
  }
  const Event* cursor = slots_[step.from];
  if (cursor == nullptr) return stop({&step, Ending::Unbound});
  if (step.kind == Step::Kind::Link) {
    if (walker_) return link_by_cause(step);
    return step.is_forward_link() ? forward(step, searched, near) : backward(step);
  }
  const bool holds = slots_[step.to] != nullptr && linked(step.link, *cursor, *slots_[step.to]);
  return holds != step.link.negated ? this->step(*step.next) : stop({&step, Ending::False});
}

Flow Search::stop(const Miss& miss) {
  goal_->stop(miss, slots_.data());
  return Flow::Go;
}

[[gnu::noinline]] bool Search::fits_all(const Selector& selector, const Event* event) const {
  return all_hold(selector.relative, {event, slots_.data()});
}

bool Search::in_time(const syntax::Link& link, const Event& cursor, const Event& other) const {
  if (!link.within) return true;
  const Event& earlier = link.direction == Direction::Forward ? cursor : other;
  const Event& later = link.direction == Direction::Forward ? other : cursor;
  // In causal order a negative difference is clock skew, and is within any bound.
  return earlier.timed() && later.timed() && later.time <= shifted(earlier.time, *link.within) &&
         (later.time >= earlier.time || region_.order == Order::Causal);
}

[[gnu::noinline]] bool Search::linked(const syntax::Link& link, const Event& cursor,
                                      const Event& other) const {
  return in_time(link, cursor, other) &&
         (link.direction == Direction::Forward ? region_.precedes(cursor, other)
                                               : region_.precedes(other, cursor));
}

const Bound& Search::bound_of(const Step& step) const {
  if (step.cutoff == Cutoff::None) return open_;
  const bool from_closer =
      step.cutoff == Cutoff::NextIfFromCloser &&
      std::ranges::find(scope_->closer.closers, slots_[step.origin]) != scope_->closer.closers.end();
  return from_closer ? scope_->next : scope_->closer;
}

// Why nothing more can come for a step, if that is so. Only in time order does a deadline settle it early.
std::optional<Ending> Search::settled(const Step& step, const Bound& bound, Time deadline) const {
  if (step.link.within) {
    if (!slots_[step.from]->timed()) return Ending::Deadline;
    if (region_.order == Order::Time && deadline < bound.visible.time) return Ending::Deadline;
  }
  if (bound.closed()) return Ending::Closed;
  if (!end_ || (step.streams && !last_)) return std::nullopt;
  if (!step.link.within) return Ending::Waiting;
  return deadline > *end_ ? Ending::Undecided : Ending::Deadline;
}

// Ends a forward search that has seen all that is visible.
Flow Search::wait(const Step& step, const Bound& bound, Position searched, NearMiss near) {
  const std::optional<Ending> ending = settled(step, bound, deadline_of(step, slots_[step.from]));
  const bool may_differ = ending || !plan_.selectors[step.selector].only_plain_key ||
                          !store_.rejected(step.selector).all().empty();
  if (scope_->explain && may_differ) near = near_miss(step, searched, bound, near, ending.has_value());
  if (!ending) {
    goal_->suspend({&step, slots_.data(), bound.visible.position, near}, bound.visible);
    return Flow::Go;
  }
  return step.link.negated && ending != Ending::Undecided ? this->step(*step.next)
                                                          : stop({&step, *ending, searched, near});
}

Flow Search::scan(const Step& step, Position searched, NearMiss near) {
  const Bound& bound = bound_of(step);
  for (const Event* start : scope_->after) searched = std::max(searched, start->position);
  const Selector& selector = plan_.selectors[step.selector];
  const Candidates found = candidates(selector, store_.fitting(step.selector));
  if (walker_ && !scope_->after.empty()) return scan_by_cause(step, found);
  for (const auto& [hash, position, event] : EventIndex::after(found.entries, searched)) {
    if (position > bound.visible.position) break;
    if (hash != found.hash || !fits(selector, event)) continue;
    const Flow flow = bind(step, event);
    if (flow == Flow::Stop || (flow == Flow::NextStart && first_event(slots_.data(), step.to) != nullptr))
      return flow;
  }
  return wait(step, bound, searched, near);
}

// In time order, the loops of these two already see to the time bound.
Flow Search::forward(const Step& step, Position searched, const NearMiss& near) {
  const Event& cursor = *slots_[step.from];
  const Bound& bound = step.cutoff == Cutoff::Closer ? scope_->closer : bound_of(step);
  const bool by_time = region_.order == Order::Time && cursor.timed();
  const Time last = by_time ? deadline_of(step, &cursor) : Time::max();
  searched = std::max(searched, cursor.position);
  const Selector& selector = plan_.selectors[step.selector];
  const Candidates found = candidates(selector, store_.fitting(step.selector));
  for (const auto& [hash, position, event] : EventIndex::roughly_after(found.entries, searched)) {
    if (hash != found.hash || position <= searched) continue;
    if (position > bound.visible.position || event->time > last) break;
    if ((!by_time && !linked(step.link, cursor, *event)) || !fits(selector, event)) continue;
    if (step.link.negated) return stop({&step, Ending::Forbidden, searched, {event}});
    return bind(step, event);
  }
  return wait(step, bound, searched, near);
}

Flow Search::backward(const Step& step) {
  const Event& cursor = *slots_[step.from];
  const bool by_time = region_.order == Order::Time && cursor.timed();
  const Time oldest = by_time && step.link.within ? shifted(cursor.time, -*step.link.within) : Time::min();
  const Selector& selector = plan_.selectors[step.selector];
  const Candidates found = candidates(selector, store_.fitting(step.selector));
  for (const auto& [hash, position, event] :
       std::views::reverse(EventIndex::before(found.entries, cursor.position))) {
    if (hash != found.hash) continue;
    if (event->time < oldest) break;
    if ((!by_time && !linked(step.link, cursor, *event)) || !fits(selector, event)) continue;
    if (step.link.negated) return stop({&step, Ending::Forbidden, cursor.position, {event}});
    return bind(step, event);
  }
  return nothing_before(step);
}

Flow Search::nothing_before(const Step& step) {
  if (step.link.negated) return this->step(*step.next);
  const Position cursor = slots_[step.from]->position;
  return stop({&step, Ending::Nothing, cursor,
               scope_->explain ? near_miss(step, cursor, open_, {}, true) : NearMiss{}});
}

// A negated pattern that is still open is searched afresh in the next sweep, as one task.
Flow Search::absent(const Step& step) {
  Probe probe(step, plan_.slots);
  Goal* const goal = std::exchange(goal_, &probe);
  this->step(*step.branch);
  goal_ = goal;
  if (probe.matched) return stop({&step, Ending::Forbidden, Position::Start, {probe.witness}});
  if (!probe.waits) return probe.undecided ? stop({&step, Ending::Undecided}) : this->step(*step.next);
  goal_->suspend({&step, slots_.data()}, open_.visible);
  return Flow::Go;
}

}  // namespace abide
