// Judges the windows of one behavior in one region.
#pragma once

#include <optional>
#include <vector>

#include "behavior/case_search.h"
#include "behavior/triggers.h"
#include "behavior/until.h"

namespace abide {

class Judge final : public Matcher {
 public:
  Judge(const Plan& plan, const Region& region, std::size_t max_findings);

  // After the last sweep. The verdict follows from the counts alone.
  Check result(const TraceFacts& trace);

 private:
  struct Ruling {
    Verdict verdict = Verdict::Pass;
    std::optional<std::size_t> by;  // the case that decided it; none for unspecified behavior
    const Step* waiting = nullptr;
  };

  std::size_t advance() override;
  void judge_all(std::span<const Window> windows);
  void judge(const Window& window);
  void advance_after_until(CaseSearch& searched, CaseState& state, const Window& window);
  void find_bounds(const Window& window);
  void close_at(Bound& bound, const Event* known, const Event* after, const Window& window);
  bool is_decided() const;
  void keep(const Window& window);
  void conclude(const Window& window);
  Ruling ruling() const;
  void report(const Window& window, const Ruling& ruling);
  std::size_t closest_case() const;

  Findings findings_;
  std::optional<Triggers> triggers_;
  std::optional<UntilSearch> until_;
  std::vector<CaseSearch> cases_;
  std::vector<Window> windows_;
  std::vector<Window> resumed_;
  std::vector<const Step*> first_lookups_;  // the keyed steps at which cases start
  bool has_prohibited_ = false;
  Counts counts_;
  std::size_t open_tasks_ = 0;
  Position occurrences_floor_ = Position::End;

  // Of the window in hand.
  Scope scope_;
  std::vector<CaseState> states_;
  std::vector<Bindings> starts_;
};

}  // namespace abide
