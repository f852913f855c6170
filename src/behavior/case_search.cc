#include "behavior/case_search.h"

#include <algorithm>

#include "behavior/explain.h"

namespace abide {

CaseCoverage describe_case(const Plan& plan, const Case& described) {
  CaseCoverage coverage{std::string(to_string(described.kind)), described.title,
                        plan.source->place(described.heading).line, described.annotations};
  for (const Step* step : described.deadlines) {
    coverage.deadlines.push_back({plan.source->quote(step->span), plan.source->place(step->span).line,
                                  step->link.within.value_or(Duration())});
  }
  return coverage;
}

CaseSearch::CaseSearch(const Plan& plan, const Case& searched, Store& store, Search& search,
                       Findings& findings)
    : plan_(plan),
      case_(searched),
      store_(store),
      search_(search),
      findings_(findings),
      lists_matches_(!plan.when && searched.prohibited() && searched.results.empty()),
      coverage_(describe_case(plan, searched)) {}

void CaseSearch::advance_all(std::span<const Bindings> starts, const Scope& scope) {
  CaseState& state = *state_;
  listed_start_ = Position::End;
  if (!state.started && !case_.results.empty()) {
    if (spare_.empty()) spare_.push_back(&accumulators_.emplace_back());
    state.accumulators = spare_.back();
    spare_.pop_back();
    state.accumulators->clear();
    for (const Aggregate& aggregate : case_.aggregates) state.accumulators->emplace_back(aggregate);
  }
  Flow flow = Flow::Go;
  for (std::size_t i = 0; !state.started && i < starts.size() && flow != Flow::Stop; ++i) {
    flow = search_.run({case_.root, starts[i]}, scope, *this);
  }
  for (std::size_t i = 0; i < state.tasks.size() && flow != Flow::Stop; ++i) {
    const Task& task = state.tasks[i];
    if (lists_matches_ && Mark::at(first_event(task.bindings, plan_.slots)).position == listed_start_)
      continue;
    flow = search_.run(task, scope, *this);
  }
  if (flow == Flow::Stop) tasks_.clear();

  state.tasks = store_.keep_all(tasks_);
  if (state.accumulators != nullptr && state.tasks.empty()) judge_aggregates();
}

Flow CaseSearch::accept(Bindings bindings) {
  time_deadlines(bindings);
  if (state_->accumulators != nullptr) {
    for (Accumulator& accumulator : *state_->accumulators) accumulator.add({nullptr, bindings});
    return Flow::Go;
  }
  state_->matched = true;
  if (lists_matches_) return list_match(bindings);
  if (explain_ && case_.prohibited()) set_trail({}, bindings);
  return Flow::Stop;
}

// The searches from one start are neighbours, so its others are the last tasks or the next ones.
Flow CaseSearch::list_match(Bindings bindings) {
  const auto start_of = [&](Bindings events) { return Mark::at(first_event(events, plan_.slots)).position; };
  listed_start_ = start_of(bindings);
  while (!tasks_.empty() && start_of(tasks_.back().bindings) == listed_start_) tasks_.pop_back();
  findings_.add(
      {.verdict = Verdict::Fail,
       .opening = first_event(bindings, plan_.slots),
       .closest = &case_,
       .trail = {.bindings = findings_.wants(listed_start_) ? store_.snapshot(bindings) : nullptr}});
  return listed_start_ == Position::Start ? Flow::Stop : Flow::NextStart;
}

[[gnu::always_inline]] inline void CaseSearch::time_deadlines(Bindings bindings) {
  const Step* const* deadline = case_.deadlines.data();
  for (DeadlineMargin& margin : coverage_.deadlines) {
    const Step& step = **deadline++;
    const Event* from = bindings[step.from];
    const Event* to = bindings[step.to];
    // They are unbound on the other side of an OR.
    if (from == nullptr || to == nullptr || !from->timed() || !to->timed()) continue;
    const Duration taken =
        step.link.direction == Direction::Forward ? to->time - from->time : from->time - to->time;
    if (margin.slowest < taken && taken <= margin.limit) margin.slowest = taken;
  }
}

void CaseSearch::suspend(const Task& task, Mark visible) {
  tasks_.push_back(search_.keep(task, visible));
  check_open(tasks_.size());
}

void CaseSearch::set_trail(const Miss& miss, Bindings bindings) {
  state_->trail = store_.snapshot_one(Trail{miss, store_.snapshot(bindings)});
}

void CaseSearch::stop(const Miss& miss, Bindings bindings) {
  const Step& step = *miss.step;
  if (miss.ending == Ending::Deadline) state_->missed_deadline = true;
  if (miss.ending == Ending::Waiting && (state_->waiting == nullptr || step.kind == Step::Kind::Link))
    state_->waiting = &step;
  if (miss.ending == Ending::Undecided) {
    const bool negation = step.link.negated || step.kind == Step::Kind::Absent;
    if (state_->undecided == nullptr || negation) state_->undecided = &step;
    state_->undecided_negation = state_->undecided_negation || negation;
  }
  if (!explain_ || case_.prohibited() || !case_.results.empty()) return;
  if (state_->trail == nullptr || step.depth > state_->trail->miss.step->depth) set_trail(miss, bindings);
}

void CaseSearch::judge_aggregates() {
  const std::vector<Value> values = results(*state_->accumulators);
  state_->matched = holds(case_.results[0], {.aggregates = values.data()});
}

std::string CaseSearch::totals(const CaseState& state) const {
  if (state.accumulators == nullptr) return {};
  const std::vector<Value> values = results(*state.accumulators);
  return explain_condition(case_.results[0], {.aggregates = values.data()});
}

void CaseSearch::keep(CaseState& state, const Window& window) {
  if (state.trail != nullptr) state.trail = store_.keep_one(keep_trail(*state.trail, store_, search_));
  if (state.started) return;
  for (std::uint32_t i = case_.first_step; i < case_.end_step; ++i) {
    if (plan_.steps[i].selects()) store_.pin(plan_.steps[i].selector, Mark::at(window.opening));
  }
}

}  // namespace abide
