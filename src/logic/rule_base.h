// What the rest of abide asks of rule bases. All files of one call form one rule base.
#pragma once

#include <string>
#include <vector>

#include "logic/options.h"
#include "result/replies.h"
#include "result/summary.h"

namespace abide::logic {

bool is_rule_file(const std::string& file);

struct RuleBase {
  std::vector<std::string> files;
  Options options;
};

// Adds the checks of its tests to the result. Throws if it cannot be read.
void check(const RuleBase& base, std::size_t max_findings, Result& result);

struct Inquiry {
  std::string goal;
  std::string goal_file;  // instead
  bool lists = true;      // the bindings
  std::size_t explanation_lines = 0;
};

Replies inquire(const RuleBase& base, const Inquiry& inquiry);
SpecSummary summarize(const RuleBase& base);

}  // namespace abide::logic
