// The matcher agrees with the naive evaluator on generated specs and traces, in every order, and whether it
// sweeps once or after every event.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "naive/evaluator.h"
#include "naive/generator.h"
#include "support/seeds.h"

namespace abide::testing {
namespace {

// Passing windows have no finding, so only their number can be compared.
std::vector<std::string> windows(const Check& check, bool global) {
  std::vector<std::string> listed(check.counts.pass, "pass");
  for (const Finding& finding : check.findings)
    listed.push_back(std::string(to_string(finding.verdict)) + " " +
                     std::to_string(global ? 0 : finding.line));
  std::ranges::sort(listed);
  if (global) listed.erase(std::ranges::unique(listed).begin(), listed.end());
  return listed;
}

void expect_agreement(const std::string& spec, const MemoryTrace& trace, const Check& check) {
  naive::Judged expected = naive::judge(spec, trace);
  for (std::string& window : expected.windows) window = window.starts_with("pass") ? "pass" : window;
  // A pass that rests on an attribute that never occurs is withheld.
  if (check.verdict == Verdict::Vacuous) std::erase(expected.windows, "pass");
  EXPECT_EQ(windows(check, !spec.contains("when")), expected.windows);
  for (std::size_t i = 0; i < check.cases.size(); ++i)
    EXPECT_EQ(check.cases[i].matched, expected.matched[i]) << "case " << i;
}

class Agreement : public ::testing::TestWithParam<Order> {};

TEST_P(Agreement, OnBehaviors) {
  unsigned refused = 0;
  for (unsigned seed = 0; seed < testing::seeds(2000) && !HasFailure(); ++seed) {
    naive::Generator generate(seed);
    const std::string spec = generate.behavior();
    const std::string text = generate.trace(GetParam(), 1 + static_cast<int>(seed % 36));
    SCOPED_TRACE(spec + text);
    const MemoryTrace trace(text, GetParam());
    try {
      expect_agreement(spec, trace, judge(spec, trace));
      SCOPED_TRACE("sweeping after every event");
      expect_agreement(spec, trace, judge(spec, trace, true));
    } catch (const Error& error) {
      EXPECT_TRUE(error.diagnostic().help.contains("PER") || error.diagnostic().help.contains("steer"))
          << error.what();
      ++refused;
    }
  }
  EXPECT_LT(refused, testing::seeds(2000) / 10);
}

TEST_P(Agreement, OnQueries) {
  for (unsigned seed = 0; seed < testing::seeds(2000) && !HasFailure(); ++seed) {
    naive::Generator generate(seed);
    const std::string pattern = generate.query();
    const std::string text = generate.trace(GetParam(), 1 + static_cast<int>(seed % 30));
    SCOPED_TRACE(pattern);
    SCOPED_TRACE(text);
    const MemoryTrace trace(text, GetParam());
    const std::string expected = naive::matches(pattern, trace);
    EXPECT_EQ(matches(pattern, trace), expected);
    EXPECT_EQ(matches(pattern, trace, true), expected);
  }
}

TEST_P(Agreement, OnTheFirstFindings) {
  const auto failing_lines = [](const Check& check, std::size_t most) {
    std::vector<std::uint64_t> lines;
    for (const Finding& finding : check.findings) {
      if (finding.verdict == Verdict::Fail && lines.size() < most) lines.push_back(finding.line);
    }
    return lines;
  };
  for (unsigned seed = 0; seed < testing::seeds(2000) / 4 && !HasFailure(); ++seed) {
    naive::Generator generate(seed);
    const std::string spec = generate.behavior();
    const MemoryTrace trace(generate.trace(GetParam(), 30), GetParam());
    SCOPED_TRACE(spec);
    try {
      const Check all = judge(spec, trace);
      const Check first = judge(spec, trace, true, 2);
      EXPECT_EQ(failing_lines(first, SIZE_MAX), failing_lines(all, 2));
      EXPECT_EQ(first.counts, all.counts);
    } catch (const Error& error) {
      EXPECT_FALSE(error.diagnostic().help.empty());
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Orders, Agreement, ::testing::Values(Order::Time, Order::File, Order::Causal),
                         [](const auto& order) { return std::string(to_string(order.param)); });

}  // namespace
}  // namespace abide::testing
