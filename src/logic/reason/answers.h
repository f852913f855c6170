// What a query's answer is under a semantics.
#pragma once

#include <vector>

#include "logic/reason/world.h"

namespace abide::logic {

struct Answers {
  Answer answer = Answer::False;  // the best that any binding has
  Tuple variables;                // their names
  std::uint64_t true_count = 0;
  std::uint64_t unknown_count = 0;
  // The bindings that are not false, in no order.
  LargeVector<Term> cells;
  std::vector<Truth> truths;

  TupleView binding(std::size_t number) const {
    return TupleView(cells).subspan(number * variables.size(), variables.size());
  }
};

struct Question {
  const Query& query;
  Semantics semantics;
  Tuple pattern;  // values for its variables, or none
  bool only_counts = false;
};

Answers ask(World& world, const Question& question);

// The names of a query's variables, in the order of its bindings.
Tuple variables_of(const Rule& query);
// For a join that starts from a head of which the pattern gives a part.
Slots seed_for(const Rule& rule, TupleView pattern);

}  // namespace abide::logic
