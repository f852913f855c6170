// A rule base as it was loaded, with the updates of facts that were made in place since.
#pragma once

#include <filesystem>

#include "logic/rule_base.h"
#include "logic/testing/ledger.h"
#include "logic/update/rewrite.h"

namespace abide::logic {

class Edition {
 public:
  // `text` stands in for the first file. Only what cannot be read is an error here.
  Edition(const RuleBase& base, std::string text);

  const std::unique_ptr<Program> program;
  Draft draft;
  StatedFacts stated;

  // These throw if the rules or the tests are faulty.
  Reasoner& reasoner();
  const std::vector<Diagnostic>& warnings();

  Ledger judge(std::span<const Run> runs);
  Ledger judge_tests() { return judge(runs_); }
  // Whether changing the reasoner's facts gives what loading the rewritten file would.
  bool can_take_in_place(const Rewrite& rewrite);
  // Throws if another of its files has changed.
  void require_same_files() const;

 private:
  const Options& options_;
  std::vector<Run> runs_;
  std::vector<bool> in_rules_;
  std::vector<std::pair<std::string, std::filesystem::file_time_type>> files_;
  std::unique_ptr<Reasoner> reasoner_;
  std::optional<std::vector<Diagnostic>> warnings_;
};

}  // namespace abide::logic
