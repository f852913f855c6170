#include "logic/evaluate/budget.h"

#include <fmt/core.h>

#include "base/text.h"

namespace abide::logic {

void Budget::restart() {
  deadline_ = seconds_ > 0
                  ? Clock::now() +
                        std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds_))
                  : Clock::time_point::max();
}

void Budget::check_clock(const Statement& culprit) {
  ticks_ = kTicks;
  if (Clock::now() > deadline_) time_out("evaluating this rule", culprit);
}

void Budget::time_out(std::string_view work, const Statement& culprit) const {
  throw LimitReached(fmt::format("{} did not end within the limit of {} s", work, seconds_), culprit.place(),
                     "--timeout SECONDS sets the limit, and 0 lifts it");
}

void Budget::refuse(std::string_view things, const Statement& culprit) const {
  throw LimitReached(
      fmt::format("this rule passes the limit of {} {}, and may never end", grouped(max_atoms_), things),
      culprit.place(), "add a condition that bounds it, or raise --max-atoms");
}

}  // namespace abide::logic
