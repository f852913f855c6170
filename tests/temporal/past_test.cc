// The past-time operators agree with their definitions, by columns and by the interpreter.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "support/workspace.h"
#include "temporal/temporal.h"

namespace abide::testing {
namespace {

struct Moment {
  int time = 0;
  bool p = false;
  bool q = false;
};
using Moments = std::vector<Moment>;

// Its text has `@` before each signal.
struct Formula {
  std::string text;
  std::function<bool(const Moments&, std::size_t)> holds;
};

Formula since(const std::string& head, const Formula& a, const Formula& b, int lo, int hi) {
  return {fmt::format("{}, {}{})", head, lo, hi < 0 ? "" : fmt::format(", {}", hi)),
          [=](const Moments& trace, std::size_t now) {
            for (std::size_t i = now + 1; i-- > 0;) {
              const int age = trace[now].time - trace[i].time;
              if (age >= lo && (hi < 0 || age <= hi) && b.holds(trace, i)) return true;
              if (!a.holds(trace, i)) return false;
            }
            return false;
          }};
}

Formula negated(const Formula& a) {
  return {"(not " + a.text + ")",
          [=](const Moments& trace, std::size_t now) { return !a.holds(trace, now); }};
}

// Every operator, over each of the formulas and the other.
std::vector<Formula> wrapped(const std::vector<Formula>& formulas, const Formula& other) {
  const Formula truth{"true", [](const Moments&, std::size_t) { return true; }};
  std::vector<Formula> all;
  for (const Formula& a : formulas) {
    all.push_back({"$previously(" + a.text + ")", [=](const Moments& trace, std::size_t now) {
                     return now > 0 && a.holds(trace, now - 1);
                   }});
    all.push_back({"(" + a.text + " or " + other.text + ")", [=](const Moments& trace, std::size_t now) {
                     return a.holds(trace, now) || other.holds(trace, now);
                   }});
    for (const auto& [lo, hi] : {std::pair{0, -1}, {0, 1}, {2, -1}, {2, 2}}) {
      all.push_back(since("$once(" + a.text, truth, a, lo, hi));
      all.push_back(since("$historically(" + a.text, truth, negated(a), lo, hi));
      all.back().holds = negated(all.back()).holds;
      all.push_back(since("$since(" + a.text + ", " + other.text, a, other, lo, hi));
      all.push_back(since("$since(not " + other.text + ", " + a.text, negated(other), a, lo, hi));
    }
  }
  return all;
}

class Judged {
 public:
  // The signals are read as `$event.p`, which columns serve, or as `E.p`, which they do not.
  Judged(const std::vector<Formula>& formulas, const std::string& owner)
      : formulas_(formulas), rules_(source(formulas, owner), needs_) {}

  void expect_agreement(const Moments& trace, std::size_t batch) const {
    const TraceFacts facts{"trace", {"trace"}};
    std::vector<Check> checks;
    const auto sink = rules_.judge({}, facts, {.max_findings = 1},
                                   [&](RuleOutcome done) { checks = std::move(done.checks); });
    std::vector<std::array<Cell, 3>> cells(trace.size());
    std::vector<Event> events;
    for (std::size_t i = 0; i < trace.size(); ++i) {
      cells[i] = {{{Value::text("E"), FieldId::Name},
                   {Value::boolean(trace[i].p), *needs_.fields.find("p")},
                   {Value::boolean(trace[i].q), *needs_.fields.find("q")}}};
      events.push_back({.time = Time(std::chrono::seconds(trace[i].time)),
                        .id = static_cast<EventId>(i + 1),
                        .cells = cells[i].data(),
                        .cell_count = 3,
                        .stamp = Stamp::Own});
    }
    for (std::size_t i = 0; i < events.size(); i += batch)
      sink->push(std::span(events).subspan(i, std::min(batch, events.size() - i)));
    sink->finish(events.back().time);
    for (std::size_t i = 0; i < formulas_.size(); ++i) {
      std::uint64_t failures = 0;
      std::uint64_t first = 0;
      for (std::size_t now = trace.size(); now-- > 0;) {
        if (formulas_[i].holds(trace, now)) continue;
        ++failures;
        first = now + 1;
      }
      const Check& check = checks.at(i);
      ASSERT_TRUE(check.counts.fail == failures && (failures == 0 || check.findings.at(0).event == first))
          << formulas_[i].text;
    }
  }

 private:
  static Source source(const std::vector<Formula>& formulas, const std::string& owner) {
    std::string text;
    for (const Formula& formula : formulas) {
      for (const char c : formula.text + ";\n") text += c == '@' ? owner : std::string(1, c);
    }
    return {"rules", text};
  }

  const std::vector<Formula>& formulas_;
  Needs needs_;
  TemporalRules rules_;
};

std::vector<Formula> small_formulas() {
  const Formula p{"@.p", [](const Moments& trace, std::size_t now) { return trace[now].p; }};
  const Formula q{"@.q", [](const Moments& trace, std::size_t now) { return trace[now].q; }};
  std::vector<Formula> formulas = wrapped({p}, q);
  for (const Formula& nested : wrapped(std::vector(formulas), q)) formulas.push_back(nested);
  return formulas;
}

class PastTime : public ::testing::TestWithParam<const char*> {};

// Each prefix of a trace is judged too, so traces of four moments cover the shorter ones.
TEST_P(PastTime, AgreesOnAllSmallFormulasAndShortTraces) {
  const std::vector<Formula> formulas = small_formulas();
  const Judged judged(formulas, GetParam());
  for (const auto& times : {std::array{0, 1, 2, 3}, {0, 0, 2, 2}, {0, 1, 1, 4}}) {
    for (unsigned bits = 0; bits < 256 && !HasFailure(); ++bits) {
      Moments trace;
      for (unsigned i = 0; i < 4; ++i)
        trace.push_back({times[i], (bits >> i & 1) != 0, (bits >> (4 + i) & 1) != 0});
      judged.expect_agreement(trace, 1 + (bits % 4));
    }
  }
}

TEST_P(PastTime, AgreesOnLongerTraces) {
  const std::vector<Formula> formulas = small_formulas();
  const Judged judged(formulas, GetParam());
  for (unsigned seed = 0; seed < 20 && !HasFailure(); ++seed) {
    std::mt19937 random(seed);
    Moments trace;
    for (int time = 0; trace.size() < 40; time += static_cast<int>(random() % 3))
      trace.push_back({time, random() % 4 != 0, random() % 3 == 0});
    judged.expect_agreement(trace, 1 + seed);
  }
}

INSTANTIATE_TEST_SUITE_P(Readings, PastTime, ::testing::Values("$event", "E"),
                         [](const auto& owner) { return owner.index == 0 ? "columns" : "interpreted"; });

TEST(Timescales, EachPlantedViolationIsFoundAtItsStep) {
  const Workspace files;
  for (const char* family : {"AbsentAQ", "AbsentBR", "AbsentBQR", "AlwaysAQ", "AlwaysBR", "AlwaysBQR",
                             "RecurGLB", "RecurBQR", "RespondGLB", "RespondBQR"}) {
    for (const int bound : {10, 100, 1000}) {
      files.run(fmt::format(R"('{0}' --format timescales --family {1} --bound {2} --events 9000 > t
                               grep ' {1}:' '{3}/bench/timescales.tlr' | sed 's/\bA\b/{4}/; s/\bB\b/{2}/g' > r.tlr)",
                            ABIDE_GENERATE, family, bound, ABIDE_ROOT, bound * 3 / 10));
      const Result result = check({.files = {files.path("r.tlr"), files.path("t")}});
      ASSERT_EQ(result.checks.at(0).counts.fail, 1) << family << bound;
      EXPECT_EQ(result.checks[0].findings.at(0).line, result.subjects.at(0).events) << family << bound;
    }
  }
}

}  // namespace
}  // namespace abide::testing
