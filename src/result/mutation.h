// What `rules mutate` and `rules suggest` return.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "abide/error.h"
#include "result/coverage.h"

namespace abide {

// A rule with one small change.
struct MutantReport {
  enum class Fate : std::uint8_t { Killed, Survived, RanAway };

  std::string kind;  // "drop_rule", "drop_condition", "flip" or "boundary"
  Place place;
  std::string change;
  Fate fate = Fate::Survived;
  std::string killed_by;  // a test
};

struct Mutation {
  std::vector<MutantReport> mutants;
  std::vector<Diagnostic> warnings;

  std::uint64_t count(MutantReport::Fate fate) const {
    std::uint64_t count = 0;
    for (const MutantReport& mutant : mutants) count += mutant.fate == fate ? 1 : 0;
    return count;
  }
  // A mutant that reached a limit was not judged.
  std::uint64_t judged() const { return mutants.size() - count(MutantReport::Fate::RanAway); }
};

struct Suggestions {
  std::vector<std::string> tests;  // each as it stands in a rule file
  Coverage before;
  Coverage after;
  Mutation mutation;  // with the new tests
};

}  // namespace abide
