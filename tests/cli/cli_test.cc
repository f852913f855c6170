// The built program, as users and CI systems call it.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/workspace.h"

namespace abide::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Cli : public ::testing::Test, public Workspace {
 protected:
  Cli() {
    write("api.speqtr", kAnswered);
    write("good.csv", "time_ms,event,id\n0,request,1\n5,response,1\n6,request,2\n");
    write("late.csv", "time_ms,event,id\n0,request,17\n131,response,17\n");
  }

  // A file of many chunks, in which every thousandth request is never answered.
  void write_long_trace() const {
    std::string trace;
    for (long id = 0; id < 30'000; ++id) {
      const std::string rest =
          "\",\"id\":" + std::to_string(id) + ",\"ts\":" + std::to_string(1'700'000'000'000 + id) + "}\n";
      trace += R"({"event":"request)" + rest;
      if (id % 1000 != 0) trace += R"({"event":"response)" + rest;
    }
    write("long.jsonl", trace);
  }

  nlohmann::json json(const std::string& command) const {
    return nlohmann::json::parse(run(command + " --format json").output);
  }
};

TEST_F(Cli, ExitStatusSaysWhatWasEstablished) {
  write("other.csv", "time_ms,event\n0,boot\n");
  EXPECT_EQ(run("abide check api.speqtr good.csv").status, 0);
  EXPECT_EQ(run("abide check api.speqtr good.csv late.csv").status, 1);
  EXPECT_EQ(run("abide check --fail-on warning,pending api.speqtr good.csv").status, 1);
  EXPECT_EQ(run("abide check api.speqtr late.csv missing.csv").status, 2);
  EXPECT_EQ(run("abide check api.speqtr").status, 2);
  EXPECT_EQ(run("abide check api.speqtr other.csv").status, 3);
  EXPECT_EQ(run("abide check api.speqtr other.csv --fail-on vacuous").status, 1);
  EXPECT_EQ(run("abide check api.speqtr good.csv >/dev/full").status, 2);
  EXPECT_THAT(run("abide check api.speqtr good.csv --time-unti ms").output,
              HasSubstr("did you mean `--time-unit`?"));
}

TEST_F(Cli, TextShowsTheSpecTheTraceAndTheCause) {
  EXPECT_THAT(run("abide check api.speqtr late.csv").output, HasSubstr(R"(
  failed: the `response@*` with id 17 came after 131 ms; the limit is 100 ms, missed by 31 ms
    --> api.speqtr:3:28
      3 | nominal case "in time" r -> WITHIN 100ms response@*(_.id = r.id) end
        |                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ in "in time"
    trigger   late.csv:2  0,request,17
    too late  late.csv:3  131,response,17
)"));
}

TEST_F(Cli, WritesEveryFormat) {
  const Ran ran = run("abide check api.speqtr late.csv good.csv --format gcc --output r.json --output r.xml");
  EXPECT_THAT(ran.output, HasSubstr("late.csv:2: error: answered: the `response@*`"));
  EXPECT_THAT(read("r.xml"), HasSubstr(R"(tests="2" failures="1" errors="0")"));
  const auto finding = nlohmann::json::parse(read("r.json"))["checks"][0]["findings"][0];
  EXPECT_EQ(finding["line"], 2);
  EXPECT_EQ(finding["event"], 1);
  write("trace.json", "[]");
  EXPECT_THAT(run("abide check api.speqtr trace.json --output ./trace.json").output,
              HasSubstr("would overwrite"));
}

TEST_F(Cli, TraceTextStaysTextAndSecretsStayOut) {
  write("no.speqtr", "behavior '<b>&' prohibited case 'p' *@*(_.token = 'hunter2') end end");
  write("bad.log",
        "msg=\"</x>\a\" token=hunter2 url=https://ann:hunter2@host/ h=\"Bearer hunter2hunter2\"\n");
  for (const std::string format : {"text", "junit", "json"}) {
    const Ran ran =
        run("abide check no.speqtr bad.log --format " + format + " | grep -v \"_.token = \\|^ *[0-9]* |\"");
    EXPECT_THAT(ran.output, HasSubstr("token=***"));
    EXPECT_THAT(ran.output, Not(HasSubstr("hunter2")));
    EXPECT_THAT(ran.output, Not(HasSubstr("\a")));
  }
  EXPECT_THAT(run("abide check no.speqtr bad.log --format junit").output, Not(HasSubstr("</x>")));
  EXPECT_THAT(run("abide inspect bad.log; abide query '*@* AS e AGGREGATE distinct(e.token)' bad.log").output,
              Not(HasSubstr("hunter2")));
}

TEST_F(Cli, EveryWayOfReadingGivesTheSameResult) {
  write_long_trace();
  const auto expected = json("abide check api.speqtr - <long.jsonl --threads 1")["checks"];
  EXPECT_EQ(expected[0]["counts"]["fail"], 30);
  EXPECT_EQ(expected[0]["findings"].size(), 20);
  EXPECT_THAT(expected[0]["findings"][19]["evidence"][0]["text"].get<std::string>(),
              HasSubstr("\"id\":19000,"));
  for (const std::string feed : {"cat", "gzip -c", "zstd -qc"}) {
    EXPECT_EQ(json(feed + " long.jsonl | abide check api.speqtr - --threads 4")["checks"], expected) << feed;
  }
  const auto shuffled =
      json("(tail -n 1000 long.jsonl; head -n -1000 long.jsonl) | abide check api.speqtr -");
  EXPECT_EQ(shuffled["checks"][0]["counts"], expected[0]["counts"]);
  run("grep request long.jsonl >a.jsonl; grep response long.jsonl >b.jsonl");
  EXPECT_EQ(json("abide check api.speqtr a.jsonl b.jsonl --merge")["checks"][0]["counts"],
            expected[0]["counts"]);
}

TEST_F(Cli, CompressedDataThatBreaksOffIsJudgedAndCorruptDataIsNot) {
  write_long_trace();
  EXPECT_THAT(run("gzip -c long.jsonl | head -c 90000 | abide check api.speqtr -").output,
              HasSubstr("breaks off"));
  const Ran corrupt = run("(gzip -c long.jsonl | head -c -8; printf 12345678) | abide check api.speqtr -");
  EXPECT_EQ(corrupt.status, 2);
  EXPECT_THAT(corrupt.output, HasSubstr("corrupt"));
}

TEST_F(Cli, MemoryDoesNotGrowWithASortedTrace) {
  write("back.speqtr",
        "behavior 'b' when 'w' response@* AS s PER s end nominal case 'n' s <- WITHIN 1s request@*(_.id = "
        "s.id) end end");
  const Ran ran = run(
      R"(awk 'BEGIN { print "time_ms,event,id"; for (i = 0; i < 500000; i++) print i ",request," i "\n" i ",response," i }' >big.csv
                         ulimit -d 40000; abide check api.speqtr back.speqtr big.csv --threads 1)");
  EXPECT_EQ(ran.status, 0) << ran.output;
}

TEST_F(Cli, InspectAndQuery) {
  const auto trace = json("abide inspect good.csv");
  EXPECT_EQ(trace["format"], "csv");
  EXPECT_EQ(trace["records"], 3);
  EXPECT_EQ(trace["events"][0]["name"], "request");
  EXPECT_EQ(json("abide inspect api.speqtr")["behaviors"][0]["window"],
            "until the next trigger with the same r.id");
  const std::string pair = "abide query 'request@* AS r -> response@*(_.id = r.id) AS s";
  EXPECT_THAT(run(pair + "' late.csv").output, HasSubstr("s  late.csv:3  131,response,17"));
  EXPECT_THAT(run(pair + " AGGREGATE max(s.timestamp - r.timestamp)' late.csv").output,
              HasSubstr("= 131 ms"));
}

}  // namespace
}  // namespace abide::testing
