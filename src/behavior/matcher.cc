#include "behavior/matcher.h"

#include <fmt/core.h>

#include "base/text.h"

namespace abide {

void Matcher::receive() {
  if (!error_) error_ = inbox_.error;
  inbox_.error = error_;
  due_at_ = std::max<std::size_t>(open_, 1);
  store_.receive(inbox_);
}

void Matcher::sweep(const Horizon& horizon) {
  if (error_) return;
  try {
    search_.start_sweep(horizon);
    open_ = advance();
    check_open(open_);
    if (!horizon.last) open_ += store_.collect(horizon.now);
  } catch (const Error& error) {
    Diagnostic diagnostic = error.diagnostic();
    if (diagnostic.place.file.empty()) diagnostic.place = plan_.source->place(plan_.heading);
    error_ = diagnostic;
  }
}

void refuse_open() {
  throw Error(
      fmt::format("more than {} windows and partial matches are open at once", grouped(limits::kOpenWaits)),
      {}, "bound its links by WITHIN, close its windows by `until`, or split the trace by --segment-by");
}

void RegionSearch::advance() {
  resumed_.swap(tasks_);
  tasks_.clear();
  const Scope whole;
  for (const Task& task : resumed_) search_.run(task, whole, *this);
}

void RegionSearch::suspend(const Task& task, Mark visible) {
  tasks_.push_back(search_.keep(task, visible));
  check_open(tasks_.size());
}

}  // namespace abide
