// What patterns match and how windows are judged, by example.
#include <gmock/gmock.h>

#include "support/memory_trace.h"

namespace abide::testing {
namespace {

using ::testing::HasSubstr;

std::string found(const std::string& pattern, const std::string& trace) {
  return matches(pattern, MemoryTrace(trace));
}
Check judged(const std::string& blocks, const std::string& trace) {
  return judge("behavior 'b' " + blocks + " end", MemoryTrace(trace));
}
Counts counts(const std::string& blocks, const std::string& trace) { return judged(blocks, trace).counts; }
std::string why(const std::string& blocks, const std::string& trace) {
  return judged(blocks, trace).findings.at(0).message;
}
bool is_true(const std::string& condition, const std::string& attributes = "") {
  return !found("e@*(" + condition + ")", "e" + attributes).empty();
}

const std::string kWhen = "when 'w' ask@p AS a end ";
const std::string kPer = "when 'w' ask@p AS a PER a.n end ";
const std::string kUntil = "until 'u' ask@p end ";
const std::string kReply = "nominal case 'n' a -> reply@* end ";
const std::string kInTime = "nominal case 'n' a -> WITHIN 50ms reply@*(_.n = a.n) end ";

TEST(Patterns, LinksTakeTheNearestEventAndConsumeNothing) {
  EXPECT_EQ(found("beat@p -> beat@p", "beat beat beat"), "(0,1) (1,2)");
  EXPECT_EQ(found("ask@p -> reply@p", "ask ask reply"), "(0,2) (1,2)");
  EXPECT_EQ(found("beat@p NOT PRECEDED BY beat@p", "beat beat"), "(0)");
  EXPECT_EQ(found("ask@p -> WITHIN 5ms reply@p", "ask,t=0 reply,t=5"), "(0,1)");
}

TEST(Patterns, CausalOrderIgnoresClocks) {
  EXPECT_EQ(matches("ask@p -> reply@q", MemoryTrace("ask@p,t=1 reply@q,t=2", Order::Causal)), "");
  EXPECT_EQ(found("ask@p -> reply@*", "ask@p reply@q reply@r 0=>1 0=>2"), "(0,1) (0,2)");
  EXPECT_EQ(found("ask@p -> WITHIN 1ms reply@q", "ask@p,t=9 reply@q,t=2 0=>1"), "(0,1)");
}

TEST(Patterns, PredicatesSteerAndTrailingConditionsFilter) {
  const std::string trace = "ask,n=1 reply,n=2 reply,n=1";
  EXPECT_EQ(found("ask@p AS a -> reply@p(_.n = a.n)", trace), "(0,2)");
  EXPECT_EQ(found("ask@p AS a -> reply@p AS r AND r.n = a.n", trace), "");
}

TEST(Patterns, Names) {
  EXPECT_EQ(found("gear.*@w?", "gear.up@w1 gear@w1 gear.up@w12"), "(0)");
  EXPECT_EQ(found("end @ p->as@p", "end as"), "(0,1)");
  EXPECT_EQ(found("42@*", "42 x,id=42 x,id=7"), "(0) (1)");
  EXPECT_EQ(found("(_.n<-5) -> ((_.n + 1) * 2 = 2)", "x,n=-6 y,n=0"), "(0,1)");
}

TEST(Expressions, HaveThreeValues) {
  EXPECT_FALSE(is_true("_.mode != 'eco'"));
  EXPECT_FALSE(is_true("NOT _.mode = 'eco'"));
  EXPECT_FALSE(is_true("1 / 0 = 1 OR sqrt(-1) = 1"));
  EXPECT_TRUE(is_true("_.mode = 1 OR NOT exists(_.mode)"));
  EXPECT_TRUE(is_true("NOT (_.mode = 1 AND false)"));
}

TEST(Expressions, AreExact) {
  EXPECT_TRUE(is_true("_.used / _.size > 0.5", ",used=3,size=4"));
  EXPECT_TRUE(
      is_true("_.n + 1 = 18446744073709551617 AND _.n != 18446744073709551617", ",n=18446744073709551616"));
  EXPECT_TRUE(is_true("0.1s + 0.2 s = 300ms AND 1d = 1440 minutes"));
  EXPECT_TRUE(
      is_true("_.id >> 8 & 0xFF = 0b1_0010 AND 7 % 4 | 1 << 2 = 7 AND abs(-2) = sqrt(sqr(2))", ",id=0x1234"));
}

TEST(Expressions, TextSpellsNumbersButEqualsTextOnlyAsText) {
  EXPECT_TRUE(is_true("_.a = 7 AND _.a != _.b AND _.a < _.c AND _.ok AND _.ok = true",
                      R"(,a="007",b="7",c="10",ok=True)"));
  EXPECT_TRUE(is_true(R"(_.s = 'do?r*' AND _.s != 'door\*' AND _.took > 1s)", ",s=doors,took=1m30s"));
}

TEST(Aggregates, SkipUndefinedValues) {
  std::vector<std::string> values;
  const std::string query =
      "e@* AS e AGGREGATE count(), count(e.n > 1), min(e.n), max(e.n), sum(e.n), mean(e.n), percentile(e.n, "
      "50), distinct(e.n), max(e.none)";
  for (const AggregateValue& value : ask(query, MemoryTrace("e,n=4 e e,n=1 e,n=4 e,n=2")).aggregates)
    values.push_back(value.text);
  EXPECT_EQ(join(values, " "), "5 3 1 4 11 2.75 2 3 undefined");
}

TEST(Windows, EndAtTheNextTriggerOrAtUntil) {
  EXPECT_EQ(counts(kWhen + kReply, "ask ask reply"), (Counts{1, 1, 0}));
  EXPECT_EQ(counts(kWhen + kUntil + kReply, "ask reply ask"), (Counts{1, 0, 1}));
  EXPECT_EQ(counts(kWhen + kReply, "ask reply ask"), (Counts{1, 1, 0}));
  EXPECT_EQ(counts(kPer + "nominal case 'n' a -> reply@*(_.n = a.n) end", "ask,n=1 ask,n=2 reply,n=1"),
            (Counts{1, 1, 0}));
  EXPECT_EQ(judged(kWhen + kReply, "beat").verdict, Verdict::Vacuous);
}

TEST(Windows, HoldEventsConcurrentWithTheirCloser) {
  EXPECT_EQ(counts(kWhen + kUntil + kReply, "ask@p ask@p reply@q reply@q 0=>2 1=>3"), (Counts{2, 0, 0}));
}

TEST(Windows, MayBeLeftBackwardsAndFromTheCloser) {
  EXPECT_EQ(counts(kWhen + "nominal case 'n' a <- login@p end", "login ask ask"), (Counts{2, 0, 0}));
  EXPECT_EQ(counts("when 'w' ask@p -> reply@p AS r end nominal case 'n' r -> log@p end", "ask reply log"),
            (Counts{1, 0, 0}));
}

TEST(Windows, ArePendingOnlyBeforeTheirDeadline) {
  const std::string beats = "beat,t=0 beat,t=40 beat,t=100";
  EXPECT_EQ(
      counts("when 'w' beat@p AS x -> beat@p AS y end nominal case 'n' y.timestamp - x.timestamp <= 50ms end",
             beats),
      (Counts{1, 1, 0}));
  EXPECT_EQ(counts("when 'w' beat@p AS b end nominal case 'n' b -> WITHIN 50ms beat@p end", beats),
            (Counts{1, 1, 1}));
  EXPECT_EQ(counts(kWhen + "until 'u' done@p end nominal case 'n' a -> WITHIN 50ms reply@* end",
                   "ask,t=0 beat,t=90"),
            (Counts{0, 1, 0}));
  EXPECT_EQ(
      counts(kWhen + "prohibited case 'p' a NOT FOLLOWED BY WITHIN 50ms reply@* end", "ask,t=0 beat,t=20"),
      (Counts{0, 0, 1}));
}

TEST(Cases, AProhibitedOneWins) {
  EXPECT_EQ(counts(kWhen + kReply + "prohibited case 'p' smoke@* end", "ask smoke reply"), (Counts{0, 1, 0}));
  EXPECT_EQ(judged("prohibited case 'p' smoke@* end", "beat").verdict, Verdict::Pass);
  EXPECT_EQ(judged("prohibited case 'p' smoke@* end", "").verdict, Verdict::Vacuous);
  EXPECT_EQ(judged("prohibited case 'p' smoke@* AND *@* end", "smoke beat smoke").findings.size(), 2);
}

TEST(Cases, ARecoveryBranchesOffANominalOne) {
  const std::string cases =
      kWhen + "nominal case 'n' a -> try@* AS t -> done@* end recovery case 'r' t -> undo@* end";
  const Check check = judged(cases, "ask try done ask try undo ask undo");
  EXPECT_EQ(check.counts, (Counts{2, 1, 0}));
  EXPECT_EQ(check.cases[1].matched, 1);
}

TEST(Cases, KeepTheSlowestTimeForEachDeadline) {
  const Check check = judged(kPer + kInTime, "ask,t=0,n=1 ask,t=1,n=2 reply,t=9,n=2 reply,t=42,n=1");
  EXPECT_EQ(check.cases[0].deadlines[0].slowest, std::chrono::milliseconds(42));
}

TEST(Explanations, NameTheCause) {
  EXPECT_EQ(why(kPer + kInTime, "ask,t=0,n=1 reply,t=81,n=1"),
            "the `reply@*` with n 1 came after 81 ms; the limit is 50 ms, missed by 31 ms");
  EXPECT_THAT(why(kPer + "nominal case 'n' a -> reply@*(_.n = a.n AND _.code = 200) end",
                  "ask,n=1 reply,n=2,code=200 reply,n=1,code=503"),
              HasSubstr("code is 503"));
  EXPECT_THAT(why(kPer + kInTime, "ask,t=0 reply,t=81,n=1"), HasSubstr("`a.n` is missing"));
  EXPECT_THAT(why(kPer + "nominal case 'n' a !-> WITHIN 9ms reply@* end", "ask,t=0 reply,t=4"),
              HasSubstr("4 ms later, and must not"));
  EXPECT_THAT(why("nominal case 'n' beat@p AGGREGATE count() = 1 end", "beat beat"),
              HasSubstr("count() is 2"));
}

TEST(Explanations, SuggestPerWhenAnotherTriggerClosedTheWindow) {
  const Finding finding =
      judged(kWhen + kInTime, "ask,t=0,n=1 ask,t=1,n=2 reply,t=2,n=1 reply,t=3,n=2").findings.at(0);
  EXPECT_THAT(finding.message, HasSubstr("the next trigger closed the window"));
  EXPECT_THAT(finding.help, HasSubstr("PER a.n"));
}

TEST(Explanations, WaitForTheLateEventAcrossSweeps) {
  const MemoryTrace trace("ask,t=0,n=1 beat,t=60 beat,t=70 reply,t=90,n=1");
  EXPECT_THAT(judge("behavior 'b' " + kPer + kInTime + "end", trace, true).findings.at(0).message,
              HasSubstr("after 90 ms"));
}

TEST(Audit, WithholdsAPassThatRestsOnAMissingAttribute) {
  EXPECT_EQ(judged("prohibited case 'p' get@*(_.stauts >= 500) end", "get,status=500").verdict,
            Verdict::Vacuous);
  EXPECT_EQ(
      judged("prohibited case 'p' get@*(exists(_.fault) AND _.fault > 1) end", "get,status=500").verdict,
      Verdict::Pass);
  EXPECT_EQ(judged("prohibited case 'p' get@*(_.size > 5) end", "get,size=9kB").verdict, Verdict::Vacuous);
  EXPECT_EQ(judged("prohibited case 'p' get@*(_.took > 500ms) end", "get,took=700").verdict, Verdict::Error);
}

TEST(Audit, PointsOutNamesAndValuesThatNeverOccur) {
  EXPECT_THAT(judged("prohibited case 'p' somke@* end", "smoke").warnings.at(0).help, HasSubstr("`smoke`"));
  EXPECT_THAT(judged("prohibited case 'p' *@*(_.level = 'ERROR') end", "x,level=error").warnings.at(0).help,
              HasSubstr("\"error\""));
  EXPECT_THAT(judged("nominal case 'n' up@* end", "up Up").warnings.at(0).message,
              HasSubstr("also has events named \"Up\""));
  EXPECT_EQ(judged("prohibited case 'p' *@*(_.n > 5) end", "x,n=1 x,n=1\u202f200").verdict, Verdict::Error);
  EXPECT_TRUE(judged("prohibited case 'p' *@*(_.level = 'error') end", "x,level=info").warnings.empty());
}

}  // namespace
}  // namespace abide::testing
