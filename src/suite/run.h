// Running specs and queries over the files of one call.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "behavior/behaviors.h"
#include "logic/rule_base.h"

namespace abide {

struct Job {
  std::vector<std::string> files;
  TraceOptions trace;
  logic::Options rules;
  bool merge = false;
  JudgingOptions judging;
  bool log = false;
  std::optional<Minimums> coverage;
  ProgressListener progress;

  JudgingOptions judging_options() const;
};

// Specs and rule files are told from traces by their extension. A file that cannot be read is an error in the
// result, and the other traces are still judged.
Result check(const Job& job);
// Every file is a trace.
QueryResult query(const std::string& pattern, const Job& job);
std::variant<SpecSummary, TraceSummary> inspect(const Job& job);

}  // namespace abide
