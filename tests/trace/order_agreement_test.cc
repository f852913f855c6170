// The order that abide makes of a generated file is the one that its manual defines, pair by pair.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "naive/generator.h"
#include "support/memory_trace.h"
#include "support/spans.h"
#include "support/workspace.h"

namespace abide::testing {
namespace {

using Pairs = std::set<std::pair<std::uint64_t, std::uint64_t>>;

// By the ordinals of the events. Each pair is its own nearest match, so this walks the cones in both
// directions.
Pairs ordered_pairs(const std::string& trace) {
  const Workspace files;
  const Job job{.files = {files.write("trace", trace)}, .judging = {.max_findings = 0}};
  Pairs asked;
  for (const QueryResult result = query("*@* AS a AND *@* AS b AND a -> b", job);
       const auto& match : result.answers.at(0).matches)
    asked.emplace(match[0].event, match[1].event);
  Pairs walked;
  for (const QueryResult result = query("*@* AS a AND *@* AS b <- *@*(NOT _.name != a.name)", job);
       const auto& match : result.answers.at(0).matches)
    walked.emplace(match[0].event, match[1].event);
  EXPECT_EQ(asked, walked);
  return asked;
}

TEST(OrderAgreement, OnVectorClocks) {
  for (unsigned seed = 0; seed < 150 && !HasFailure(); ++seed) {
    const MemoryTrace trace(naive::Generator(seed).trace(Order::Causal, 25), Order::Causal);
    std::mt19937 random(seed);
    // The file is shuffled, and lacks some events.
    std::vector<std::size_t> logged(trace.events.size());
    std::iota(logged.begin(), logged.end(), 0);
    std::ranges::shuffle(logged, random);
    logged.resize(logged.size() - (seed % 6));
    std::string log;
    Pairs expected;
    for (std::size_t i = 0; i < logged.size(); ++i) {
      std::map<std::string, int> clock;
      for (std::size_t a = 0; a <= logged[i]; ++a)
        clock[trace.events[a].timeline] += a == logged[i] || trace.before(a, logged[i]) ? 1 : 0;
      log += trace.events[logged[i]].timeline + " {";
      for (const auto& [host, counter] : clock) log += fmt::format("\"{}\":{},", host, counter);
      log.back() = '}';
      log += fmt::format("\ne{}\n", i);
      for (std::size_t j = 0; j < logged.size(); ++j) {
        if (trace.before(logged[i], logged[j])) expected.emplace(i + 1, j + 1);
      }
    }
    EXPECT_EQ(ordered_pairs(log), expected) << log;
  }
}

struct TestSpan {
  int parent = -1;
  int start = 0;
  int end = 0;
};

// Every point at which anything happens on a timeline, chained by time. No two times are equal.
Pairs naive_order(const std::vector<TestSpan>& spans) {
  const std::size_t events = 2 * spans.size();
  std::vector<std::vector<char>> leads(2 * events, std::vector<char>(2 * events));
  std::vector<std::vector<std::pair<int, std::size_t>>> points(spans.size());
  for (std::size_t i = 0; i < spans.size(); ++i) {
    const auto& [parent, start, end] = spans[i];
    points[i].insert(points[i].end(), {{start, 2 * i}, {end, (2 * i) + 1}});
    if (parent < 0) continue;
    const auto above = static_cast<std::size_t>(parent);
    points[above].emplace_back(start, events + (2 * i));
    leads[events + (2 * i)][2 * i] = 1;
    if (end > spans[above].end) continue;
    points[above].emplace_back(end, events + (2 * i) + 1);
    leads[(2 * i) + 1][events + (2 * i) + 1] = 1;
  }
  for (auto& timeline : points) {
    std::ranges::sort(timeline);
    for (std::size_t i = 1; i < timeline.size(); ++i) leads[timeline[i - 1].second][timeline[i].second] = 1;
  }
  for (std::size_t via = 0; via < leads.size(); ++via) {
    for (std::vector<char>& from : leads) {
      if (from[via] != 0) std::ranges::transform(from, leads[via], from.begin(), std::bit_or());
    }
  }
  Pairs pairs;
  for (std::size_t i = 0; i < events * events; ++i) {
    if (leads[i / events][i % events] != 0) pairs.emplace((i / events) + 1, (i % events) + 1);
  }
  return pairs;
}

TEST(OrderAgreement, OnSpans) {
  for (unsigned seed = 0; seed < 150 && !HasFailure(); ++seed) {
    std::mt19937 random(seed);
    std::vector<TestSpan> spans;
    std::string text;
    // The last two digits make each time unique.
    const auto after = [&](int time, unsigned most, int mark) {
      return (((time / 100) + 1 + static_cast<int>(random() % most)) * 100) + mark;
    };
    for (int i = 0; i < 14; ++i) {
      const int parent = i == 0 || random() % 8 == 0 ? -1 : static_cast<int>(random() % spans.size());
      const int start = after(parent < 0 ? 0 : spans[static_cast<std::size_t>(parent)].start, 30, 2 * i);
      const TestSpan& span =
          spans.emplace_back(parent, start, after(start, parent < 0 ? 200 : 40, (2 * i) + 1));
      text += fmt::format("s{},id={},parent={},from={},to={} ", i, i + 1, parent + 1, span.start, span.end);
    }
    EXPECT_EQ(ordered_pairs(otlp(text)), naive_order(spans)) << text;
  }
}

}  // namespace
}  // namespace abide::testing
