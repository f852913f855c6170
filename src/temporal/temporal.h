// Files of HWUT's temporal rules, ready to judge traces.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/source.h"
#include "result/summary.h"
#include "trace/needs.h"

namespace abide {
namespace temporal {
struct Program;
}

struct RuleOptions {
  std::size_t max_findings = 20;   // 0 is all
  const Fields* logged = nullptr;  // if there is to be a log, the attributes that the trace is read with
};

struct RuleOutcome {
  std::vector<Check> checks;
  std::string log;
};

// One file with its imports. Each has a world of its own.
class TemporalRules {
 public:
  // Throws at the first error. Imports are looked for from `folder` first.
  TemporalRules(Source source, Needs& needs, const std::string& folder = {});
  TemporalRules(TemporalRules&&) noexcept;
  ~TemporalRules();

  SpecSummary summary() const;
  // A sink for the events of one region in the order of their times. It calls `done` when it is finished.
  std::unique_ptr<Sink> judge(const Region& region, const TraceFacts& trace, const RuleOptions& options,
                              std::function<void(RuleOutcome)> done) const;

 private:
  std::unique_ptr<temporal::Program> program_;
};

// Adds what a log shows of the trace's events.
void add_logged_fields(const TraceFacts& trace, Needs& needs);

}  // namespace abide
