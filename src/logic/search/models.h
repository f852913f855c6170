// The supported or the stable models of a ground program.
//
// The solver is given the program's completion. For stable models, a candidate in which atoms only support
// each other is ruled out by a loop formula, and the search goes on.
#pragma once

#include <optional>
#include <vector>

#include "logic/evaluate/budget.h"
#include "logic/ground/loops.h"
#include "sat/solver.h"

namespace abide::logic {

// By atom.
using Model = std::vector<bool>;

inline bool holds_in(const Model& model, int literal) { return model[std::abs(literal)] == (literal > 0); }

class Models {
 public:
  // The program may later get new atoms, with rules that are on no cycle.
  Models(const GroundProgram& program, bool stable, const Budget& budget, const Statement& culprit);

  // A model in which the assumptions hold, and as many of the wishes as come easily.
  std::optional<Model> find(std::span<const int> assumptions, std::span<const int> wishes = {});
  // After there was none: whether this assumption is part of the reason.
  bool blames(int assumption) const { return solver_.blames(variable(assumption)); }

 private:
  int variable(int literal) const { return literal > 0 ? variables_[literal] : -variables_[-literal]; }
  void encode();
  int encode_body(GroundRuleId rule, int as);
  bool rule_out_loops(const Model& model);

  const GroundProgram& program_;
  const Budget& budget_;
  const Statement& culprit_;
  sat::Solver solver_;
  std::optional<Loops> loops_;
  std::vector<int> variables_{0};  // by atom
  std::vector<int> bodies_;        // by rule
  int true_;
};

}  // namespace abide::logic
