// The facts that a program states, each with every statement that states it.
//
// A predicate is indexed when it is first needed. Nothing is evaluated, so a broken rule base can be
// repaired.
#pragma once

#include <absl/container/node_hash_map.h>

#include "logic/evaluate/store.h"

namespace abide::logic {

class StatedFacts {
 public:
  explicit StatedFacts(Program& program) : program_(program) {}

  // Indexes all predicates now.
  void get_ready();
  std::size_t count(PredicateId predicate) { return of(predicate).count; }
  std::span<const Origin> origins(const Fact& fact);
  // Those that the statement stands for, each with its first origin. Throws if one is not there.
  std::vector<Fact> matching(const Statement& retraction);
  void apply(const FactChange& change);

 private:
  struct Stated {
    Relation relation;
    std::vector<absl::InlinedVector<Origin, 1>> origins;  // by row
    std::size_t count = 0;

    void add(TupleView tuple, Origin origin);
  };

  Stated& of(PredicateId predicate);

  Program& program_;
  absl::node_hash_map<PredicateId, Stated> predicates_;
};

}  // namespace abide::logic
