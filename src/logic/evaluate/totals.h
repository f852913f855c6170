// The values of aggregates. Over unknown atoms an aggregate has an extent, and not one value.
#pragma once

#include <absl/functional/function_ref.h>

#include <optional>

#include "logic/evaluate/store.h"

namespace abide::logic {

// After a fault, such as text in a sum, `most` has no value. That is an error only where the total is used.
struct Extent {
  Term least;
  Term most;

  bool operator==(const Extent&) const = default;
};

// The tuples of an aggregate that have one key.
class Group {
 public:
  Group(Store& store, const Aggregate& aggregate, Tuple key)
      : store_(store), aggregate_(aggregate), key_(std::move(key)) {}

  // Of no tuples.
  Extent empty() const;
  // Its row among the totals, if it has one.
  Row row(View view) const;
  Extent stored(View view) const;
  // From all its tuples, with the given truths.
  Extent measure(absl::FunctionRef<Truth(AtomId)> truth) const;
  // After one more tuple.
  Extent add(Extent extent, Row tuple, Truth truth) const;
  // After one tuple less. Nothing where the group must be measured again.
  std::optional<Extent> remove(Extent extent, Row tuple, Truth truth) const;
  Tuple possible_values(View view) const;

  void each_tuple(absl::FunctionRef<void(AtomId)> visit) const;
  Term weight(Row tuple) const;
  bool is_sum() const { return aggregate_.function <= Function::PositiveSum; }
  // Its row of the totals.
  Tuple with(Extent extent) const;

 private:
  Term combine(Term total, Term weight) const;

  Store& store_;
  const Aggregate& aggregate_;
  Tuple key_;
};

// The truth of a literal whose bounds have values. Nothing after a fault.
std::optional<Truth> judge_total(Store& store, const Literal& literal, Extent extent, TupleView registers);

void compute_totals(Store& store, const Aggregate& aggregate);

}  // namespace abide::logic
