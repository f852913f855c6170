// Which parts of a specification the evidence exercised. Every kind of specification has goals of this one
// form.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace abide {

enum class Measure : std::uint8_t { Rules, Conditions, Generalisation, Behaviors, Cases, TemporalRules };

inline constexpr std::array<std::string_view, 6> kMeasureNames{"rules",     "conditions", "generalisation",
                                                               "behaviors", "cases",      "temporal_rules"};

inline std::string_view to_string(Measure measure) {
  return kMeasureNames[static_cast<std::size_t>(measure)];
}

// The goals of one rule or behavior stand together, and its own comes first.
struct CoverageGoal {
  Measure measure = Measure::Rules;
  std::string file;
  std::uint64_t line = 0;  // of the rule or behavior
  std::string name;        // likewise
  std::string part;        // a condition or a case
  std::uint64_t hits = 0;
  std::string hint;  // for a hole
};

// In per cent, by measure.
using Minimums = std::array<std::optional<double>, kMeasureNames.size()>;

// Each is `90`, for all measures, or `conditions=90`.
Minimums parse_minimums(const std::vector<std::string>& words);

struct Share {
  Measure measure = Measure::Rules;
  std::uint64_t met = 0;
  std::uint64_t total = 0;
  std::optional<double> minimum;

  bool falls_short() const {
    return minimum && 100.0 * static_cast<double>(met) < *minimum * static_cast<double>(total);
  }
};

struct Coverage {
  std::vector<CoverageGoal> goals;
  Minimums minimums{};

  // For the measures that have goals.
  std::vector<Share> shares() const;
  // Then no minimum was established either.
  bool gates_nothing() const;
  bool falls_short() const;
};

// "31 of 33 (93%)". It is rounded down, so that only all is 100.
std::string describe_share(std::uint64_t part, std::uint64_t whole);

struct Check;

// Those of behaviors and temporal rules, summed over all traces.
std::vector<CoverageGoal> goals_of_traces(const std::vector<Check>& checks);

}  // namespace abide
