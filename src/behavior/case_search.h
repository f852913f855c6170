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
  [[gnu::always_inline]] void advance(CaseState& state, std::span<const Bindings> starts,
                                      const Scope& scope) {
    state_ = &state;
    explain_ = scope.explain;
    tasks_.clear();
    // Most cases start once, and have no aggregate.
    if (state.started || starts.size() != 1 || !case_.results.empty()) {
      advance_all(starts, scope);
    } else if (search_.run({case_.root, starts[0]}, scope, *this) != Flow::Stop && !tasks_.empty()) {
      state.tasks = store_.keep_all(tasks_);
    }
    state.started = true;
  }
  // Readies the state for the next sweep.
  void keep(CaseState& state, const Window& window);
  // The window is over, whether or not the case is settled.
  void conclude(const CaseState& state) {
    coverage_.matched += state.matched ? 1 : 0;
    if (!state.settled()) coverage_.exact = false;
    if (state.accumulators != nullptr) spare_.push_back(state.accumulators);
  }
  bool reads_until() const { return case_.reads_until; }

  const CaseCoverage& coverage() const { return coverage_; }
  bool lists_matches() const { return lists_matches_; }
  // Its aggregates, in words.
  std::string totals(const CaseState& state) const;

 private:
  void advance_all(std::span<const Bindings> starts, const Scope& scope);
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
