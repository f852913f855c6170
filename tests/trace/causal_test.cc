// Where the edges of a causal order come from, and what is said when some are missing.
#include <gmock/gmock.h>

#include "support/spans.h"
#include "support/workspace.h"

namespace abide::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

bool precedes(const std::string& a, const std::string& b, const std::vector<std::string>& traces,
              const TraceOptions& options = {}) {
  const Workspace files;
  Job job{.trace = options, .merge = true};
  for (const std::string& trace : traces)
    job.files.push_back(files.write(std::to_string(job.files.size()), trace));
  return query(a + "@* -> " + b + "@*", job).answers.at(0).count > 0;
}

const char* const kFollows =
    R"(behavior "b" when "t" ask@* AS a PER a end nominal case "c" a -> answer@*(_.k = a.k) end end)";
const char* const kById = "send@* AS s -> recv@* AS r AND s.id = r.id";

TEST(Spans, ForkAndJoinAtTheirTimes) {
  const std::string trace = otlp(
      "root,id=1,from=0,to=100,at=45 a,id=2,parent=1,from=10,to=40 b,id=3,parent=1,from=30,to=50 "
      "c,id=4,parent=1,from=50,to=60 late,id=5,parent=1,from=90,to=120 after,id=6,parent=1,from=110,to=115");
  EXPECT_TRUE(precedes("end_a", "note", {trace}));
  EXPECT_FALSE(precedes("a", "end_b", {trace}));
  EXPECT_FALSE(precedes("b", "note", {trace}));
  EXPECT_TRUE(precedes("end_b", "c", {trace}));
  EXPECT_FALSE(precedes("late", "end_root", {trace}));
  EXPECT_TRUE(precedes("end_root", "after", {trace}));
}

TEST(Spans, FollowTheirParentWhateverTheClocksSay) {
  const std::string trace = otlp("child,id=2,parent=1,from=1,to=2 root,id=1,from=10,to=20");
  EXPECT_TRUE(precedes("root", "child", {trace}));
  EXPECT_TRUE(precedes("end_child", "end_root", {trace}));
  EXPECT_TRUE(precedes("end_child", "root", {trace}, {.order = Order::Time}));
}

TEST(Spans, OfOtherTracesAreConcurrentUnlessLinked) {
  EXPECT_FALSE(precedes("a", "b", {otlp("a,id=1,from=0,to=1 b,id=2,parent=1,trace=2,from=5,to=6")}));
  EXPECT_TRUE(precedes("end_a", "b", {otlp("a,id=1,from=0,to=1 b,id=1,trace=2,link=1,from=5,to=6")}));
}

TEST(Spans, CarryTheirFactsAndKeepTheirOwnAttributesApart) {
  const Workspace files;
  const std::string trace = otlp("a,id=A1,from=0,to=5,at=2,status=200 open,id=2,parent=a1,from=3,service=db");
  EXPECT_EQ(files.column("name", trace), "a|note|open|end_a");
  EXPECT_EQ(files.column("phase", trace), "start|-|start|end");
  EXPECT_EQ(files.column("parent_id", trace), "-|-|00000000000000a1|-");
  EXPECT_EQ(files.column("duration", trace), "5 ms|-|-|5 ms");
  EXPECT_EQ(files.column("timeline.name", trace), "s|s|db|s");
  EXPECT_EQ(files.column("status", trace), "unset|-|unset|unset");
  EXPECT_EQ(files.column("attr.status", trace), "200|-|-|200");
}

TEST(Spans, CanBeSegmentedByAnyAttribute) {
  const std::string trace =
      otlp("ask,id=1,from=0,to=9,k=1 answer,id=2,parent=1,from=1,to=2,k=1 ask,id=1,trace=2,from=0,to=9,k=1");
  const Result result = Workspace().check(kFollows, trace, {.segment_by = "trace_id"});
  ASSERT_EQ(result.checks.size(), 2);
  EXPECT_EQ(result.checks[0].verdict, Verdict::Pass);
  EXPECT_EQ(result.checks[1].verdict, Verdict::Fail);
}

TEST(Spans, TakeInTheRecordsOfAMergedLog) {
  const std::string spans = otlp("root,id=1,from=0,to=100 child,id=2b,parent=1,from=10,to=20");
  for (const char* ids : {R"("trace_id":"1","span_id":"2B")", R"("spanId":"000000000000002b")"}) {
    const std::string log = std::string(R"({"time":1700000000015,"msg":"said",)") + ids + "}\n";
    EXPECT_TRUE(precedes("child", "said", {spans, log}));
    EXPECT_TRUE(precedes("said", "end_root", {log, spans}));
  }
  EXPECT_FALSE(precedes("root", "said", {spans, R"({"time":1700000000015,"msg":"said"})"}));
}

TEST(Spans, AFailureNamesTheSpanAndWhatIsMissing) {
  const Result result = Workspace().check(
      kFollows, otlp("x,id=1,from=0,to=1,link=9 ask,id=2,parent=7,from=0,to=1,k=1 x,id=1,from=0,to=1"));
  const Finding& finding = result.checks.at(0).findings.at(0);
  EXPECT_EQ(std::tuple(finding.line, finding.event, finding.id), std::tuple(2, 3, "0000000000000002"));
  const Gaps& gaps = result.subjects.at(0).gaps;
  EXPECT_EQ(std::tuple(gaps.missing_parents, gaps.missing_spans, gaps.repeated_spans), std::tuple(1, 1, 1));
}

TEST(Spans, KeepSecretsOutOfQuotes) {
  const Result result = Workspace().check(
      kFollows, otlp("ask,id=2,from=0,to=1,k=1,password=hunter2,url=https://ann:hunter2@host/"));
  EXPECT_THAT(result.checks.at(0).findings.at(0).evidence.at(0).text,
              ::testing::AllOf(HasSubstr("k=1"), Not(HasSubstr("hunter2"))));
}

TEST(Concurrency, IsNamedAsTheCauseOfAFailure) {
  const std::string trace = otlp(
      "answer,id=1,trace=2,from=7,to=8,k=1 answer,id=1,trace=3,from=6,to=8,k=2 ask,id=1,from=0,to=1,k=1");
  const Finding finding = Workspace().check(kFollows, trace).checks.at(0).findings.at(0);
  EXPECT_THAT(finding.message,
              HasSubstr("with k 1 came 7 ms later by the clocks, but the two are concurrent"));
  EXPECT_EQ(finding.evidence.back().line, 1);
  EXPECT_THAT(
      Workspace().check(kFollows, otlp("ask,id=1,from=0,to=1,k=1")).checks.at(0).findings.at(0).message,
      StartsWith("no `answer@*`"));
}

TEST(Concurrency, OfAProhibitedSequenceDrawsAWarning) {
  const char* spec =
      R"(behavior "b" prohibited case "twice" charge@* AS a -> charge@*(_.order = a.order) end end)";
  const Check retried =
      Workspace()
          .check(spec, otlp("charge,id=1,from=0,to=1,order=5 charge,id=1,trace=2,from=9,to=10,order=5"))
          .checks.at(0);
  EXPECT_EQ(retried.verdict, Verdict::Pass);
  EXPECT_THAT(retried.warnings.at(0).help, HasSubstr("--order time"));
  EXPECT_TRUE(
      Workspace()
          .check(spec, otlp("charge,id=1,from=0,to=1,order=5 charge,id=1,trace=2,from=9,to=10,order=6"))
          .checks.at(0)
          .warnings.empty());
}

TEST(Cycles, AreShown) {
  const Workspace files;
  EXPECT_THAT(files.column("name", otlp("a,id=1,parent=2,from=0,to=1 b,id=2,parent=1,from=0,to=1")),
              ::testing::MatchesRegex("line .: the causes form a cycle: `.*` .*:., event .* -> `.*"));
  const Result linked =
      files.check(kFollows,
                  "timeline=a event=recv id=2\ntimeline=a event=x\ntimeline=a event=send id=1\n"
                  "timeline=b event=recv id=1\ntimeline=b event=send id=2\n",
                  {.links = {kById}});
  EXPECT_THAT(linked.errors.at(0).message,
              ::testing::MatchesRegex(
                  ".*`recv` .*:1. -> `send` .*:3. -> `recv` .*:4. -> `send` .*:5. -> `recv` .*:1."));
}

TEST(Links, OrderFilesWhoseClocksDisagree) {
  const std::vector<std::string> logs{"ts=900 event=before\nts=901 event=send id=1\nts=902 event=later\n",
                                      "ts=1 event=recv id=1\nts=2 event=after\n"};
  EXPECT_TRUE(precedes("before", "after", logs, {.links = {kById}}));
  EXPECT_FALSE(precedes("later", "after", logs, {.links = {kById}}));
  EXPECT_FALSE(precedes("after", "later", logs, {.links = {kById}}));
}

TEST(Links, TellAReusedIdApartByABound) {
  const std::string log =
      "time_ms=0 timeline=a event=send id=1\ntime_ms=1 timeline=b event=recv id=1\ntime_ms=2 timeline=b "
      "event=first\n"
      "time_ms=40 timeline=a event=second\ntime_ms=50 timeline=a event=send id=1\ntime_ms=51 timeline=b "
      "event=recv id=1\n";
  EXPECT_TRUE(precedes("second", "first", {log}, {.links = {kById}}));
  EXPECT_FALSE(
      precedes("second", "first", {log}, {.links = {"send@* AS s -> WITHIN 5ms recv@*(_.id = s.id)"}}));
}

TEST(Links, CountMissingSendersAndRefuseOtherShapes) {
  const Workspace files;
  const std::string log =
      "timeline=a event=send id=1\ntimeline=b event=recv id=1\ntimeline=b event=recv id=2\n";
  EXPECT_EQ(files.check(kFollows, log, {.links = {kById}}).subjects.at(0).gaps.missing_senders, 1);
  EXPECT_THAT(files.check(kFollows, log, {.links = {"sned@* -> recv@*"}}).warnings.at(0).help,
              HasSubstr("`send`"));
  for (const char* link :
       {"send@*", "a@* <- b@*", "a@* !-> b@*", "a@* -> b@* -> c@*", "a@* -> b@* OR c@* -> d@*"})
    EXPECT_THAT(files.check(kFollows, log, {.links = {link}}).errors.at(0).message,
                HasSubstr("two selectors"))
        << link;
  EXPECT_THAT(files.check(kFollows, log, {.order = Order::Time, .links = {kById}}).errors.at(0).message,
              HasSubstr("--order time"));
}

TEST(Interactions, NameOrDescribeTheSender) {
  const std::string sender =
      R"({"time":"2026-01-01T00:00:05Z","timeline":"a","event":"send","nonce":7,"logical_time":"0:3","seq":4})"
      "\n";
  const auto linked = [&](const std::string& keys, const char* from = "send", const char* to = "recv") {
    // Far enough down that no sample sees it.
    std::string log = sender;
    for (int i = 0; i < 2000; ++i)
      log += R"({"time":"2026-01-01T00:00:00Z","timeline":"c","event":"x"})"
             "\n";
    return precedes(from, to,
                    {log + R"({"time":"2026-01-01T00:00:01Z","timeline":"b","event":"recv",)" + keys + "}\n"},
                    {.order = Order::Causal});
  };
  EXPECT_TRUE(linked(R"("interaction.remote_timeline_id":"a","interaction.remote_nonce":7)"));
  EXPECT_FALSE(linked(R"("interaction.remote_timeline_id":"c","interaction.remote_nonce":7)"));
  EXPECT_TRUE(
      linked(R"("interaction":{"remote_timeline_id":"a","remote_timestamp":"2026-01-01T00:00:05Z"})"));
  EXPECT_TRUE(linked(R"("event.interaction.remote_logical_time":"0:3")"));
  EXPECT_TRUE(
      linked(R"("interaction":{"remote_timeline":{"name":"a"},"remote_event":{"seq":4,"name":"send"}})"));
  EXPECT_FALSE(linked(R"("interaction.remote_event.seq":4,"interaction.remote_event.name":"other")"));
  EXPECT_TRUE(linked(R"("interaction.remote_event.seq":4,"interaction.reverse":true)", "recv", "send"));
}

TEST(Interactions, WarnOfNoSenderAndOfSeveral) {
  const Result result = Workspace().check(
      kFollows,
      "timeline=a event=ask nonce=1\ntimeline=a event=ask nonce=1\n"
      "timeline=b event=x interaction.remote_nonce=1\ntimeline=b event=x interaction.remote_nonce=2\n",
      {.order = Order::Causal});
  EXPECT_EQ(result.subjects.at(0).gaps.missing_senders, 1);
  ASSERT_EQ(result.warnings.size(), 2);
  EXPECT_EQ(std::pair(result.warnings[0].place.line, result.warnings[1].place.line), std::pair(4UL, 3UL));
}

TEST(VectorClocks, AreReadInEachLayout) {
  for (const char* log :
       {"b {\"a\":1, \"b\":1}\ngot\na {\"a\":1}\nsent\na {\"a\":2}\nidle\n",
        "got\r\nb {\"a\":1, \"b\":1} \r\n\r\nsent\r\na {\"a\":1}\r\nidle\r\na {\"a\":2,\"b\":0}",
        "[INFO] [/user/b] {\"a\" : 1, \"b\" : 1} got\n[INFO] [/user/a] {\"a\" : 1} sent\n[INFO] [/user/a] "
        "{\"a\" : 2} idle\n",
        "(?<clock>{.*}) at (?<host>\\w+)\\n(?<event>.*)\n\n{a:1,b:1} at b\ngot\n{a:1} at a\nsent\n{a:2} at "
        "a\nidle\n"}) {
    for (const std::size_t bytes : {1UL, 30UL, 4096UL}) {
      EXPECT_TRUE(precedes("sent", "got", {log}, {.chunk_bytes = bytes})) << log;
      EXPECT_FALSE(precedes("idle", "got", {log}, {.chunk_bytes = bytes})) << log;
    }
  }
}

TEST(VectorClocks, RefuseWhatContradictsItself) {
  const auto read = [](const std::string& log) {
    return Workspace().column("name", log, {.pattern = R"((?<host>\w+) (?<clock>\S+) (?<event>.*))"});
  };
  EXPECT_THAT(read("a {a:1} x\na {a:2} y\na {a:1} z\n"),
              StartsWith("line 3: this clock's own counter, 1, was already on line 1"));
  EXPECT_THAT(read("a {a:1,b:2} x\na {a:2,b:1} y\n"), StartsWith("line 2: this clock has a lower counter"));
  EXPECT_THAT(read("a {b:1} x\n"), StartsWith("line 1: the clock has no counter for its own timeline"));
  EXPECT_THAT(read("a {a:1} x\na {a:two} x\n"), StartsWith("line 2: `{a:two}` is not a vector clock"));
  EXPECT_THAT(read("a {a:1,b:1} x\nb {a:1,b:1} y\n"), HasSubstr("cycle"));
  EXPECT_EQ(Workspace().column("name", "a {\"a\":1}\nx\na {\"a\":2}\ny\na {\"a\":"), "x|y|warning at 5");
}

}  // namespace
}  // namespace abide::testing
