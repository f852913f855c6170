// Advances one case in one window, and notes in its state what came of it.
#pragma once

#include <deque>
#include <vector>

#include "behavior/findings.h"
#include "behavior/window.h"

namespace abide {

// One object serves a case in every window, and counts its matches.
class CaseSearch final : private Goal {
 public:
  CaseSearch(const Plan& plan, const Case& searched, Store& store, Search& search, Findings& findings);

  // `starts` are the bindings from which a case that has not started does so.
  void advance(CaseState& state, std::span<const Bindings> starts, const Scope& scope);
  // Readies the state for the next sweep.
  void keep(CaseState& state, const Window& window);
  // The window is over, whether or not the case is settled.
  void conclude(CaseState& state);

  const CaseCoverage& coverage() const { return coverage_; }
  bool lists_matches() const { return lists_matches_; }
  // Its aggregates, in words.
  std::string totals(const CaseState& state) const;

 private:
  Flow accept(Bindings bindings) override;
  void suspend(const Task& task, Mark visible) override;
  void stop(const Miss& miss, Bindings bindings) override;
  Flow list_match(Bindings bindings);
  void time_deadlines(Bindings bindings);
  void set_trail(const Miss& miss, Bindings bindings);
  void judge_aggregates();

  const Plan& plan_;
  const Case& case_;
  Store& store_;
  Search& search_;
  Findings& findings_;
  bool lists_matches_;  // a global prohibited case has a finding for each start
  CaseCoverage coverage_;
  std::deque<std::vector<Accumulator>> accumulators_;
  std::vector<std::vector<Accumulator>*> spare_;

  CaseState* state_ = nullptr;
  bool explain_ = false;
  std::vector<Task> tasks_;
  Position listed_start_ = Position::End;
};

CaseCoverage describe_case(const Plan& plan, const Case& described);

}  // namespace abide
