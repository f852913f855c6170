// Decides the candidate atoms of one component, from the instances of their rules.
//
// Atoms that are no candidates have their final truth already, so only this small program is ground.
#pragma once

#include <vector>

#include "logic/evaluate/join.h"
#include "logic/ground/ground_program.h"

namespace abide::logic {

class Settler {
 public:
  explicit Settler(Store& store) : store_(store), numbers_(store.rules.predicates()) {}

  // Its row is unknown so far.
  void add_candidate(AtomId atom);
  // Returns false once the head needs no further instances. `head` may be a row that is no candidate.
  bool add_instance(const Join& instance, Row head);
  // Gives each candidate its truth, and starts afresh.
  void settle(ComponentId component);
  void clear();

 private:
  int number(PredicateId predicate, Row row) const {
    return row < numbers_[predicate].size() ? numbers_[predicate][row] : 0;
  }

  Store& store_;
  std::vector<std::vector<int>> numbers_;  // by predicate and row
  std::vector<AtomId> candidates_;
  std::vector<Truth> at_least_;  // by rules that need no other candidate
  GroundProgram program_;
  std::vector<int> body_;
};

}  // namespace abide::logic
