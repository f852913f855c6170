// The ground rules among the atoms that a store leaves unknown. Their models are the rule base's.
#pragma once

#include <absl/container/node_hash_map.h>

#include <optional>
#include <vector>

#include "logic/evaluate/join.h"
#include "logic/search/circuit.h"

namespace abide::logic {

class Residual {
 public:
  // Told of each ground rule that comes from a rule, and not from a gate.
  using Listener = absl::FunctionRef<void(GroundRuleId, const Join&)>;

  Residual(Store& store, Listener listener);

  GroundProgram program;
  Circuit circuit{program};

  // Of an atom that is unknown.
  int number(AtomId atom) const { return numbers_.at(atom.predicate)[atom.row]; }
  const std::vector<AtomId>& atoms() const { return atoms_; }
  // The unknown conditions of an instance.
  void write_body(const Join& instance, std::vector<int>& body);
  // Must be called when the store's true atoms may have changed.
  void forget_totals() { sums_.clear(); }
  // A rule that a long search is blamed on.
  const Statement& culprit() const { return *culprit_->statement; }

 private:
  // An aggregate's sum is `(offset + the weights) / scale`.
  struct Sum {
    Number offset;
    Number scale;
    WeightedSum weights;
  };

  void ground(const Rule& rule, Listener listener);
  int total(const Literal& literal, TupleView registers);
  int exceeds(const Aggregate& aggregate, const Tuple& key, Term bound, bool or_equal);
  Sum make_sum(const Aggregate& aggregate, const Tuple& key);

  Store& store_;
  absl::flat_hash_map<PredicateId, std::vector<int>> numbers_;
  std::vector<AtomId> atoms_;
  absl::node_hash_map<std::pair<PredicateId, Tuple>, Sum> sums_;
  const Rule* culprit_ = nullptr;
};

}  // namespace abide::logic
