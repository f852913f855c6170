// The coverage goals of a program's rules, and which of them are met so far. A copy is cheap.
#pragma once

#include <memory>

#include "logic/compile/rule_set.h"
#include "logic/coverage/generalisation.h"
#include "result/coverage.h"

namespace abide::logic {

class RuleCoverage {
 public:
  explicit RuleCoverage(const RuleSet& rules);

  // The conditions that have a goal. One that only computes a value has none, nor has a constraint's.
  std::span<const Condition* const> conditions(const Statement& statement) const;

  // What has no goal, such as a test's own rule, is not open.
  bool never_applied(const Statement& statement) const;
  bool lacks_variety(const Statement& statement) const;
  bool never_failed_alone(const Condition& condition) const;
  bool is_open(const Rule& rule) const;

  void applied(const Statement& statement);
  void applied(const Rule& rule, TupleView registers);
  void was_unknown(const Statement& statement);
  void failed_alone(const Condition& condition);

  // Rises with each step towards a goal.
  std::uint64_t progress() const { return progress_; }
  const Generalisation& generalisation(const Statement& statement) const;
  std::vector<CoverageGoal> report() const;

 private:
  struct Catalogue;
  struct Seen {
    bool applied = false;
    bool unknown = false;
    Generalisation values;
  };

  std::shared_ptr<const Catalogue> catalogue_;
  std::vector<Seen> statements_;
  std::vector<bool> failed_alone_;
  std::uint64_t progress_ = 0;
};

}  // namespace abide::logic
