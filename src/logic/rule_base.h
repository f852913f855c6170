// What the rest of abide asks of rule bases. All files of one call form one rule base.
#pragma once

#include <string>
#include <vector>

#include "logic/options.h"
#include "result/mutation.h"
#include "result/replies.h"
#include "result/summary.h"

namespace abide::logic {

bool is_rule_file(const std::string& file);

struct RuleBase {
  std::vector<std::string> files;
  Options options;
};

// Adds the checks of its tests to the result, and their goals if it has coverage. Throws if it cannot be
// read.
void check(const RuleBase& base, std::size_t max_findings, Result& result);

inline constexpr std::size_t kLinesOfWhy = 100;

struct Inquiry {
  std::string goal;
  std::string goal_file;  // instead
  bool lists = true;      // the bindings
  std::size_t explanation_lines = 0;
  bool reveals_secrets = false;  // in bindings, for a program
};

Replies inquire(const RuleBase& base, const Inquiry& inquiry);
// The extension of `target` gives the format. Returns the warnings.
std::vector<Diagnostic> convert(const RuleBase& base, const std::string& target);
Mutation mutate(const RuleBase& base);
Suggestions propose_tests(const RuleBase& base, std::size_t tries);
SpecSummary summarize(const RuleBase& base);

}  // namespace abide::logic
