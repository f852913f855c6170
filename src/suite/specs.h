// The specs of one call, and the judging of one trace by all of them in one pass.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "suite/run.h"
#include "temporal/temporal.h"

namespace abide {

bool is_spec(const std::string& file);

class Specs {
 public:
  // Throws at the first error in the file. Rule files look for their imports from `folder`.
  SpecSummary add(const std::string& file, const std::string& folder = {});
  // For a file that is known to hold temporal rules, whatever its name.
  SpecSummary add_rules(const std::string& file, const std::string& folder);
  void add_links(const TraceOptions& options);

  // Adds to the result. Throws if the trace cannot be read.
  void judge(const std::vector<std::string>& files, const Job& job, Result& result) const;

 private:
  Needs needs_;
  Behaviors behaviors_{needs_};
  std::deque<TemporalRules> rules_;
};

}  // namespace abide
