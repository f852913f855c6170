#include "behavior/until.h"

#include <algorithm>

namespace abide {

const Event* UntilSearch::last_event(Bindings bindings, Slot from) const {
  const Event* last = nullptr;
  for (const Event* event : std::span(bindings, plan_.until->end_slot()).subspan(from)) {
    if (event != nullptr && (last == nullptr || event->position > last->position)) last = event;
  }
  return last;
}

void UntilSearch::tighten() {
  scope_.closer.closers.clear();
  for (const Closer& closer : closers_) {
    if (scope_.closer.closers.empty() || scope_.closer.closers.back() != closer.event)
      scope_.closer.closers.push_back(closer.event);
  }
  const bool total = region_.causality == nullptr;
  scope_.closer.visible = total && !closers_.empty() ? Mark::at(closers_[0].event) : search_.now();
}

Flow UntilSearch::accept(Bindings bindings) {
  const Event* last = last_event(bindings, plan_.until->first_slot);
  const auto is_before = [&](const Event* event) { return region_.precedes(*event, *last); };
  if (!std::ranges::all_of(scope_.after, is_before) || std::ranges::any_of(scope_.closer.closers, is_before))
    return Flow::Go;
  std::erase_if(closers_, [&](const Closer& closer) { return region_.precedes(*last, *closer.event); });
  closers_.push_back({last, store_.snapshot(bindings)});
  tighten();
  return Flow::Go;
}

void UntilSearch::suspend(const Task& task, Mark /*visible*/) {
  tasks_.push_back(task);
  tasks_.back().bindings = store_.snapshot(task.bindings);
}

void UntilSearch::advance(const Window& window, Bound& bound) {
  tasks_.clear();
  closers_.clear();
  trigger_.clear();
  for (const Event* event : std::span(window.bindings, plan_.when->end_slot())) {
    if (event != nullptr) trigger_.push_back(event);
  }
  scope_.after = trigger_;
  if (window.until != nullptr) closers_.assign(window.until->closers.begin(), window.until->closers.end());
  tighten();
  if (window.until == nullptr) search_.run({plan_.until->root, window.bindings}, scope_, *this);
  for (const Task& task : window.until != nullptr ? window.until->tasks : std::span<const Task>())
    search_.run(task, scope_, *this);

  // A task that waits for nothing to come may yet close the window at an event that it already has. Any
  // other can close it only in the future.
  const auto earliest_close = [&](const Task& task) {
    const bool negated = task.step->link.negated || task.step->kind == Step::Kind::Absent;
    return negated ? Mark::at(last_event(task.bindings, 0)) : Mark{Position::End};
  };
  if (!closers_.empty()) {
    std::erase_if(tasks_, [&](const Task& task) {
      return earliest_close(task).position > closers_[0].event->position;
    });
  }
  bound.visible = scope_.closer.visible;
  for (const Task& task : tasks_) bound.visible.lower_to(earliest_close(task));
  if (tasks_.empty()) bound.closers = scope_.closer.closers;
}

const UntilState* UntilSearch::keep() {
  for (Task& task : tasks_) task = search_.keep(task, search_.now());
  for (Closer& closer : closers_) closer = {store_.keep(closer.event), store_.keep(closer.bindings)};
  return store_.keep_one(UntilState{store_.keep_all(tasks_), store_.keep_all(closers_)});
}

}  // namespace abide
