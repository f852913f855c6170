// Finds where an `until` closes a window: at the last event of its earliest matches.
#pragma once

#include <vector>

#include "behavior/window.h"

namespace abide {

// One object serves every window in turn.
class UntilSearch final : private Goal {
 public:
  UntilSearch(const Plan& plan, const Region& region, Store& store, Search& search)
      : plan_(plan), region_(region), store_(store), search_(search), scope_{.tightens = true} {}

  // Sets the bound's closers if they are final, and else how far the window is known to be open.
  void advance(const Window& window, Bound& bound);
  // The closing matches of the latest window, if they are final.
  std::span<const Closer> closers() const {
    return tasks_.empty() ? std::span(closers_) : std::span<const Closer>();
  }
  // The state of the latest window, for the next sweep.
  const UntilState* keep();

 private:
  Flow accept(Bindings bindings) override;
  void suspend(const Task& task, Mark visible) override;
  const Event* last_event(Bindings bindings, Slot from) const;
  void tighten();

  const Plan& plan_;
  const Region& region_;
  Store& store_;
  Search& search_;
  Scope scope_;
  Events trigger_;
  std::vector<Task> tasks_;
  std::vector<Closer> closers_;
};

}  // namespace abide
