// What is remembered of an open window from one sweep to the next. It lives in the store's memory.
#pragma once

#include <span>
#include <vector>

#include "behavior/search.h"

namespace abide {

// The match of a prohibited case, or the branch of another case that came furthest.
struct Trail {
  Miss miss;
  Bindings bindings = nullptr;
  const Event* out_of_bounds = nullptr;  // what it wanted, too late or too early
};

struct CaseState {
  std::span<const Task> tasks;
  std::vector<Accumulator>* accumulators = nullptr;
  Trail* trail = nullptr;
  // Where it stood when the trace ended.
  const Step* undecided = nullptr;
  const Step* waiting = nullptr;
  bool undecided_negation = false;
  bool missed_deadline = false;
  bool started = false;
  bool matched = false;

  bool settled() const { return started && tasks.empty(); }
};

// A match of `until`, with its last event.
struct Closer {
  const Event* event = nullptr;
  Bindings bindings = nullptr;
};

struct UntilState {
  std::span<const Task> tasks;
  std::span<const Closer> closers;  // the earliest so far, which are final once no task is left
};

struct Window {
  const Event* opening = nullptr;  // null in a global behavior
  Bindings bindings = nullptr;
  Hash key_hash = 0;
  const Event* closer = nullptr;
  const Event* next = nullptr;  // the first occurrence after the closer
  const UntilState* until = nullptr;
  const CaseState* cases = nullptr;  // null until it is first judged
};

}  // namespace abide
