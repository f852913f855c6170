// Changes the facts of an evaluated store, and with them only the atoms that they reach.
//
// In each component that a change reaches, every atom that lost a support or may have gained one becomes a
// candidate, and so does whatever in the component depends on it. The candidates are settled from their own
// rules, and those whose truth changed reach the components above. A log makes it all undoable.
#pragma once

#include <absl/container/node_hash_map.h>

#include <map>
#include <vector>

#include "logic/evaluate/settler.h"

namespace abide::logic {

class Overlay {
 public:
  explicit Overlay(Store& store) : store_(store), rules_(store.rules), settler_(store) {}

  // Builds the indexes that changes need, so that the first one is as quick as the others.
  void get_ready();
  // Once between `undo` or `commit`. After an error, only `undo` may follow.
  void apply(const FactChange& change);
  void undo();
  void commit();
  // Whether the rules among the unknown atoms may differ from before.
  bool reached_unknown() const;
  // Those of the rows that differ from before.
  void add_marks(absl::flat_hash_set<Mark>& writes) const;

 private:
  struct Entry {
    AtomId atom;
    RowState before;
    bool appended;
  };
  // What awaits a component.
  struct Work {
    std::vector<std::pair<const Fact*, bool>> facts;  // each with whether it is asserted
    std::vector<RuleSet::Use> uses;
  };

  void update(ComponentId component, const Work& work);
  void update_totals(const Aggregate& aggregate);
  void widen_domain(const FactChange& change);
  void announce(PredicateId predicate);
  void follow(RuleSet::Use use, Row row);
  void reach_all(Join& join, TupleView seed, View view);
  void reach(const Join& instance, View view);
  void settle(ComponentId component, std::size_t first);
  // Adds its row if it has none.
  AtomId touch(PredicateId predicate, TupleView tuple, Truth truth);
  void touch(AtomId atom, Truth truth, bool appended = false);
  Join& join(const Rule& rule, const Literal* from);

  Store& store_;
  const RuleSet& rules_;
  Settler settler_;
  std::vector<Entry> log_;
  std::map<ComponentId, Work> agenda_;
  absl::flat_hash_map<PredicateId, std::vector<Row>> changed_;
  absl::node_hash_map<std::pair<const Rule*, const Literal*>, Join> joins_;
};

}  // namespace abide::logic
