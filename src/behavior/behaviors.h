// The behaviors of some specs, ready to judge traces.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/source.h"
#include "result/summary.h"
#include "trace/trace.h"

namespace abide {

struct Plan;

struct JudgingOptions {
  std::size_t max_findings = 20;  // 0 is all
  bool sweeps_apart = false;      // on a thread of their own, while further events are routed
  bool sweeps_once = false;       // at the end, with every event that fits a selector held
  bool eager = false;  // sweeps after every event, so that tests cross every boundary between sweeps
};

class Behaviors {
 public:
  // What its specs need is added to `needs`.
  explicit Behaviors(Needs& needs);
  ~Behaviors();

  // Throws at the first error in the spec.
  SpecSummary add(Source source);

  bool empty() const { return plans_.empty(); }

  // A sink that judges one region, and calls `done` with a check for each behavior when it is finished.
  std::unique_ptr<Sink> judge(const Region& region, const TraceFacts& trace, const JudgingOptions& options,
                              std::function<void(std::vector<Check>)> done) const;

 private:
  std::deque<Source> sources_;
  std::vector<std::unique_ptr<Plan>> plans_;
  Needs& needs_;
};

// Adds what the plan needs of a trace's times.
void add_time_needs(Needs& needs, const Plan& plan);

}  // namespace abide
