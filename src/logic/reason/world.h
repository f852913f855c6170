// An evaluated rule base, which can be changed for a while, and searched where it leaves atoms unknown.
#pragma once

#include <memory>
#include <optional>

#include "logic/evaluate/overlay.h"
#include "logic/search/models.h"
#include "logic/search/residual.h"

namespace abide::logic {

struct Search {
  explicit Search(Store& store);

  Residual residual;
  Models models;
  std::optional<bool> has_model;
};

// Nothing stands for all.
using Writes = std::optional<absl::flat_hash_set<Mark>>;

class World {
 public:
  World(const RuleSet& rules, const Options& options, bool self_support, const FactChange& change);

  Store store;

  void get_ready() { overlay_.get_ready(); }
  // Once between `undo` or `commit`. After an error it is as it was.
  void apply(FactChange change);
  void undo();
  // Gives up on the writes if they may matter to work that did not read them, through a constraint or a
  // search.
  void commit(Writes& writes);

  bool has_unknown() const;
  // Only if it has unknown atoms.
  Search& search();
  // The first constraint with this truth, if any.
  const Rule* constraint_that_is(Truth truth) const;
  bool is_consistent(Semantics semantics);
  // Throws if the semantics gives the rules or the goal no meaning.
  void require_meaning(Semantics semantics, const Statement& goal) const;

  Origin origin(AtomId fact) const;

 private:
  Overlay overlay_;
  FactChange applied_;
  absl::flat_hash_map<FactKey, Origin> origins_;  // of facts that the program does not state
  std::unique_ptr<Search> search_;
  std::unique_ptr<Search> changed_search_;
  bool reached_unknown_ = false;
  const Rule* choice_ = nullptr;
};

}  // namespace abide::logic
