// The positive cycles of a ground program, and the atoms on them that have no support from outside.
#pragma once

#include <absl/functional/function_ref.h>

#include <vector>

#include "base/components.h"
#include "logic/ground/ground_program.h"

namespace abide::logic {

class Loops {
 public:
  using IsAlive = absl::FunctionRef<bool(GroundRuleId)>;

  // Rules that are added later must be on no cycle.
  explicit Loops(const GroundProgram& program);

  // Those on a cycle.
  const std::vector<int>& atoms() const { return atoms_; }
  std::span<const GroundRuleId> rules_for(int atom) const { return by_head_[atom]; }
  // The rules that have the atom as a condition, and a head on a cycle with it.
  std::span<const GroundRuleId> users(int atom) const { return users_[atom]; }
  // The rule by which `unfounded` last derived the atom.
  GroundRuleId source(int atom) const { return sources_[atom]; }

  // The suspects that live rules cannot derive, when all other atoms are taken as derived. It costs time in
  // proportion to their rules. A suspect may be named only once.
  std::vector<int> unfounded(std::vector<int> suspects, IsAlive is_alive);

 private:
  bool on_cycle_with(int literal, int head) const {
    return literal > 0 && components_.number[literal] == components_.number[head];
  }

  const GroundProgram& program_;
  Components components_;
  std::vector<int> atoms_;
  Grouping<GroundRuleId> by_head_;
  Grouping<GroundRuleId> users_;
  std::vector<GroundRuleId> sources_;
  std::vector<std::uint32_t> waiting_;  // for each rule, the suspects that it needs
  std::vector<bool> suspected_;
};

}  // namespace abide::logic
