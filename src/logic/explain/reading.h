// A world as an explanation sees it: its well-founded model, or one of its models.
//
// No provenance is stored. Instances are found again from their heads, and are no more than their registers.
#pragma once

#include <absl/container/node_hash_map.h>

#include <optional>
#include <string>

#include "logic/evaluate/totals.h"
#include "logic/language/printer.h"
#include "logic/reason/world.h"

namespace abide::logic {

struct Instance {
  const Rule* rule = nullptr;
  Tuple registers;
};

class Reading {
 public:
  // Without a model, unknown atoms stay so.
  explicit Reading(World& in, std::optional<Model> model = {})
      : world(in), store(in.store), rules(store.rules), program(rules.program()), model_(std::move(model)) {}

  World& world;
  Store& store;
  const RuleSet& rules;
  const Program& program;

  bool has_model() const { return model_.has_value(); }
  Truth truth(AtomId atom) const;
  // Of a literal that reads a relation, and has values in all its slots.
  Truth truth(const Literal& literal, TupleView registers) const;
  AtomId atom(const Literal& literal, TupleView registers) const;
  Group group(const Literal& total, TupleView registers) const;
  Extent extent(const Group& group) const;

  // Those with a head that fits the pattern and a body that is at least so true, until `visit` returns false.
  void each_instance(const Rule& rule, TupleView pattern, Truth least,
                     absl::FunctionRef<bool(const Instance&)> visit) const;
  std::optional<Instance> first_instance(const Rule& rule, TupleView pattern, Truth least) const;
  // An instance for a true atom that is no fact. Following these never leads in a circle, unless the atom
  // supports itself under completion.
  Instance proof(AtomId atom);

  std::string spell(AtomId atom) const {
    return program.spell(atom.predicate, store[atom.predicate][atom.row]);
  }
  // Puts the instance's values in place of its variables.
  Printer printer(const Instance& instance) const;

 private:
  void each_support(AtomId atom, absl::FunctionRef<bool(const Instance&)> visit) const;
  std::vector<AtomId> recursive_atoms(const Instance& instance) const;
  void search_proof(AtomId goal);

  std::optional<Model> model_;
  absl::flat_hash_map<AtomId, Instance> proofs_;
};

// The literal that decides a condition, if the rule has it.
const Literal* deciding_literal(const Rule& rule, std::size_t condition);

}  // namespace abide::logic
