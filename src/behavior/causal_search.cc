// The steps of the search that differ in causal order, where several events can be nearest.
#include <algorithm>

#include "behavior/search.h"
#include "behavior/walker.h"

namespace abide {

// `until` finds closers while it searches, so the barriers that a walk began with are not all.
Flow Search::scan_by_cause(const Step& step, Candidates found) {
  const Bound& bound = bound_of(step);
  const Selector& selector = plan_.selectors[step.selector];
  const Event* last = *std::ranges::max_element(scope_->after, {}, &Event::position);
  Flow flow = Flow::Go;
  walker_->walk(found.entries, found.hash, {*last, Towards::Future, bound.closers}, [&](const Event* event) {
    const auto is_before = [&](const Event* other) { return region_.precedes(*other, *event); };
    if (scope_->tightens && std::ranges::any_of(bound.closers, is_before)) return Passage::Barrier;
    if (scope_->after.size() > 1 && !std::ranges::all_of(scope_->after, is_before)) return Passage::Open;
    if (fits(selector, event)) flow = bind(step, event);
    return flow == Flow::Go ? Passage::Open : Passage::Stop;
  });
  return flow == Flow::Go ? wait(step, bound, last->position, {}) : flow;
}

Flow Search::link_by_cause(const Step& step) {
  const Event& cursor = *slots_[step.from];
  const Selector& selector = plan_.selectors[step.selector];
  const Bound& bound = bound_of(step);
  const bool ahead = step.is_forward_link();
  Route route{cursor, ahead ? Towards::Future : Towards::Past, bound.closers};
  if (step.link.within) route.limit = shifted(cursor.time, ahead ? *step.link.within : -*step.link.within);
  std::optional<Flow> flow;
  const Candidates found = candidates(selector, store_.fitting(step.selector));
  if (cursor.timed() || !step.link.within) {
    walker_->walk(found.entries, found.hash, route, [&](const Event* event) {
      if (!in_time(step.link, cursor, *event) || !fits(selector, event)) return Passage::Open;
      flow =
          step.link.negated ? stop({&step, Ending::Forbidden, cursor.position, {event}}) : bind(step, event);
      return flow == Flow::Go && !step.link.negated ? Passage::Barrier : Passage::Stop;
    });
  }
  if (flow) return *flow;
  return ahead ? wait(step, bound, cursor.position, {}) : nothing_before(step);
}

const Event* Search::nearest_by_cause(const Step& step, const Event& from, Candidates found) {
  const Towards towards = step.looks_back() ? Towards::Past : Towards::Future;
  const Event* nearest = nullptr;
  walker_->walk(found.entries, found.hash, {from, towards}, [&](const Event* event) {
    if (fits(plan_.selectors[step.selector], event)) nearest = event;
    return nearest != nullptr ? Passage::Stop : Passage::Open;
  });
  return nearest;
}

}  // namespace abide
