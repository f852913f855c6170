// The atoms of a rule base: its well-founded model, once it is evaluated.
//
// Every stable model agrees with what that decides. Where atoms may support themselves, as under completion,
// it holds Fitting's model, with which every supported model agrees.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <vector>

#include "logic/compile/rule_set.h"
#include "logic/evaluate/budget.h"
#include "logic/evaluate/relation.h"

namespace abide::logic {

struct AtomId {
  PredicateId predicate = 0;
  Row row = kNoRow;

  bool operator==(const AtomId&) const = default;
  template <class Hasher>
  friend Hasher AbslHashValue(Hasher hasher, AtomId atom) {
    return Hasher::combine(std::move(hasher), atom.predicate, atom.row);
  }
};

struct Fact {
  PredicateId predicate = 0;
  Tuple tuple;
  Origin origin;
};

using FactKey = std::pair<PredicateId, Tuple>;

struct FactChange {
  std::vector<Fact> retracted;
  std::vector<Fact> asserted;   // these win
  std::vector<Term> constants;  // of the questions, which belong to the domain
};

class Store {
 public:
  // Holds the facts, as changed, and nothing derived.
  Store(const RuleSet& rule_set, const Options& options, bool self_support, const FactChange& change);

  const RuleSet& rules;
  Terms& terms;
  Calculator calculator;
  Budget budget;
  std::uint64_t derived = 0;  // atoms
  const std::uint32_t rounds;
  bool cut_short = false;

  Relation& operator[](PredicateId predicate) { return relations_[predicate]; }
  const Relation& operator[](PredicateId predicate) const { return relations_[predicate]; }
  Truth truth(AtomId atom) const { return relations_[atom.predicate].truth(atom.row); }

  void watch(Marks* reads) {
    for (PredicateId predicate = 0; predicate < relations_.size(); ++predicate)
      relations_[predicate].watch(reads, predicate);
  }
  bool is_watched() const { return relations_[0].is_watched(); }

  bool self_support() const { return self_support_; }
  // By component, for those where atoms may support themselves.
  const absl::flat_hash_map<ComponentId, std::vector<Rule>>& guesses() const { return guesses_; }
  // A variable that ranges over every constant meets values that the rule was never meant for.
  bool forgives_faults(const Rule& rule) const {
    return rule.role == Rule::Role::Guess || ranging_.contains(&rule);
  }
  bool has_domain() const { return !ranging_.empty(); }
  // The values that the change brings into the domain. None, unless a variable ranges over it.
  std::vector<Term> domain_of(const FactChange& change) const;

 private:
  void add_guesses();
  void add_domain(const FactChange& change);

  std::vector<Relation> relations_;
  bool self_support_;
  absl::flat_hash_map<ComponentId, std::vector<Rule>> guesses_;
  absl::flat_hash_set<const Rule*> ranging_;
};

inline constexpr RowState kGiven{.now = Truth::True, .given = true};

}  // namespace abide::logic
