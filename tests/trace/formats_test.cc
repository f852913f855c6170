// Each reader, on clean files, on files as people save them, and on broken ones.
#include <gmock/gmock.h>

#include "support/workspace.h"

namespace abide::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(JsonLines, ReadsNestedEscapedAndRepeatedKeys) {
  EXPECT_EQ(column("a.b.1", R"({"a": {"b": [1, 2]}})"
                            "\n"
                            R"({"a.b": [0, "x"]})"
                            "\n"
                            R"({"a": null})"),
            "2|x|-");
  EXPECT_EQ(column("k", R"({"\u006b": "\"\u00e9\ud83d\ude00\ud83d"})"
                        "\n"
                        R"({"k": 1, "k": -2.5e1})"),
            "\"\u00e9\U0001F600\uFFFD|-25");
  EXPECT_EQ(column("attr.name", R"({"event": "login", "name": "ann"})"), "ann");
  EXPECT_EQ(column("name", "\xEF\xBB\xBF# note\r\n{\"msg\":\"a\"}\r\n\r\n{}"), "a|event");
}

TEST(JsonLines, RefusesWhatIsMalformedEvenInUnreadValues) {
  for (const char* record :
       {R"({"x": tru})", R"({"x": 01})", R"({"x": 1.})", R"({"x": "\q"})", R"({"x": [1,]})", R"({"x" 1})",
        R"({"x": 1,})", R"({"x": 1} {"x": 2})", R"({"x": "a"b})", "{\"x\": \"\xFF\"}", "{\"x\":\n1}",
        R"({"x": "open)", "[1]", "oops"}) {
    EXPECT_THAT(column("name", std::string("{}\n") + record + "\n{}\n{}\n"), StartsWith("line 2: "))
        << record;
  }
  EXPECT_THAT(column("name", "{\"x\":" + std::string(100'000, '[') + "\n{}"), HasSubstr("nest at most"));
}

TEST(JsonLines, JudgesUpToALastLineThatIsCutAnywhere) {
  const std::string last = "{\"event\": \"b\u00e9\", \"n\": [12, true]}";
  for (std::size_t kept = 1; kept < last.size(); ++kept) {
    EXPECT_EQ(column("name", "{\"event\":\"a\"}\n" + last.substr(0, kept)), "a|warning at 2") << kept;
  }
}

TEST(Json, ReadsArraysAndIndentedObjects) {
  EXPECT_EQ(column("n", R"([{"n": "}"}, {"n": 2}])"), "}|2");
  EXPECT_EQ(column("n", "{\n \"n\": 1\n}\n{\n \"n\": 2\n}\n"), "1|2");
  EXPECT_EQ(column("n", "[\n{\"n\": 1},\n{\"n\": "), "1|warning at 3");
  EXPECT_THAT(column("n", "[\n{\"n\": 1}\n{\"n\": 2}]"), StartsWith("line 3: "));
  EXPECT_THAT(column("n", "[\n{\"n\": \"1},\n{\"n\": 2}]"), StartsWith("line 2: "));
}

TEST(Loggers, NeedNoOptions) {
  const std::vector<std::array<std::string, 2>> samples{
      {R"({"level":30,"time":1700000000500,"pid":1,"hostname":"api","msg":"hi"})", "api"},
      {R"({"name":"shop","hostname":"h","pid":1,"level":30,"msg":"hi","time":"2023-11-14T22:13:20.500Z","v":0})",
       "shop"},
      {R"({"level":"info","ts":1700000000.5,"logger":"tls","msg":"hi"})", "tls"},
      {R"({"time":"2023-11-14T23:13:20.5+01:00","level":"INFO","msg":"hi","name":"ann"})", "trace"},
      {R"({"timestamp":"2023-11-14T22:13:20.500000Z","level":"INFO","fields":{"message":"hi"},"target":"app::db"})",
       "app::db"},
      {R"({"__REALTIME_TIMESTAMP":"1700000000500000","MESSAGE":[104,105],"_SYSTEMD_UNIT":"cron.service"})",
       "cron.service"},
      {R"({"Time":"2023-11-14T22:13:20.5Z","Action":"hi","Package":"pkg"})", "pkg"},
      {"\x1B[36mweb-1  | \x1B[0m{\"level\":\"info\",\"ts\":1700000000.5,\"msg\":\"hi\"}", "web-1"},
      {R"(ts=2023-11-14T22:13:20.5Z level=info component=db msg="hi")", "db"},
      {"<34>1 2023-11-14T22:13:20.5Z host sshd 77 - - hi", "sshd"},
      {"2023-11-14T22:13:20.500+00:00 host sshd[77]: hi", "sshd"}};
  for (const auto& [line, timeline] : samples) {
    EXPECT_EQ(column("name", line + "\n"), "hi") << line;
    EXPECT_EQ(column("timeline.name", line + "\n"), timeline) << line;
    EXPECT_EQ(column("timestamp", line + "\n"), "1700000000.5 s") << line;
  }
}

TEST(Loggers, GiveWayToAnEventKeyInEveryRecord) {
  const std::string named = R"({"ts":1700000000,"level":"info","msg":"hi","event":"login"})"
                            "\n";
  EXPECT_EQ(column("name", named), "login");
  EXPECT_EQ(column("name", named + R"({"ts":1700000000,"level":"info","msg":"bye"})"), "hi|bye");
}

TEST(Compose, KeepsOtherOutputAsUnparsed) {
  EXPECT_EQ(column("name", "Attaching to db, web\nweb  | {\"msg\":\"a\"}\ndb   | ready\nweb  | msg=b\n"),
            "unparsed|a|unparsed|b");
}

TEST(Csv, ReadsTablesAsPeopleSaveThem) {
  for (const char* table :
       {"event,v\na,1.5\nb,\n",
        "\xEF\xBB\xBF"
        "Event;V\r\na;1,5\r\n;\r\nb;\r\n",
        "event\tv\ra\t1.5\rb\t\r", "\"event\" , \"v\"\n a , \"1.5\" ,\n\n# note\nevent,v\nb,"}) {
    EXPECT_EQ(column("v", table), "1.5|-") << table;
  }
  EXPECT_EQ(column("v", "Export of 2 May\n\nevent,v\na,1\nb,2\n"), "1|2|warning at 3");
  EXPECT_EQ(column("v", "event,v\na,\"x,\"\"y\"\"\nz\"\nb,5\" disk\n"), "x,\"y\"\nz|5\" disk");
}

TEST(Csv, RefusesRowsThatDoNotFit) {
  EXPECT_THAT(column("v", "event,v\na,\"1\n\"\nb\nc,3\n"), StartsWith("line 4: this row has 1 cell"));
  EXPECT_THAT(column("v", "event,v\na,1\nb,2,3\nc,3\n"), StartsWith("line 3: this row has 3 cells"));
  EXPECT_THAT(column("v", "event,v\na,1\nb,\"2\nc,3\n"), StartsWith("line 3: a quote is never closed"));
  EXPECT_EQ(column("v", "event,v\na,1\nb"), "1|warning at 3");
}

TEST(Csv, IdsEqualOnlyAsText) {
  const std::string table =
      "time_ms,event,id\n0,request,7\n1,request,08\n2,response,7\n3,response,8\n500,end,\n";
  EXPECT_EQ(Workspace().check(kAnswered, table).checks.at(0).counts, (Counts{1, 1, 0}));
}

TEST(Logfmt, ReadsQuotesFlagsAndJsonLines) {
  EXPECT_EQ(column("v", "a=1 v=\"x \\\"y\\\\\" b=2\nv= a=1\na=1 v\nv=1 v=2\n{\"v\": 3}\n"),
            "x \"y\\||true|2|3");
  EXPECT_THAT(column("v", "v=1\nv=\"open\nv=2\n"), StartsWith("line 2: a quote is never closed"));
  EXPECT_EQ(column("v", "v=1\nv=2\nv=\"op"), "1|2|warning at 3");
}

TEST(Text, TakesNamedGroupsAndKeepsOtherLines) {
  const TraceOptions options{.time_unit = std::chrono::seconds(1),
                             .pattern = R"(^(?<time>\d+) (?P<name>\w+))"};
  EXPECT_EQ(column("name", "\x1B[31m5 up\x1B[0m\n  at frame\n7 down\n", options), "up|unparsed|down");
  EXPECT_EQ(column("timestamp", "banner\n5 up\n  at frame\n", options), "-|5 s|5 s");
  EXPECT_THAT(column("name", "nothing fits\n", options), HasSubstr("matches no line"));
  EXPECT_THAT(column("name", "just some prose\n"), HasSubstr("--pattern"));
  EXPECT_THAT(column("name", std::string(60, 'a') + "!\n", {.pattern = "^(a+)+$"}),
              StartsWith("line 1: --pattern gave up"));
}

TEST(Text, KnowsFirmwareConsolesAndSyslog) {
  EXPECT_EQ(column("timestamp", "[00:01:02.003,004] <inf> net: up\n"), "62.003004 s");
  EXPECT_EQ(column("timestamp", "ets Jun 8\n\x1B[0;32mI (310) wifi: up\x1B[0m\n"), "-|310 ms");
  EXPECT_EQ(column("pid", "Jan  1 00:00:01 host cron[2]: b\nDec 31 23:59:59 host cron[1]: a\n"), "1|2");
}

TEST(Extract, AddsAttributesAndMayGiveTheName) {
  const std::string trace = "{\"msg\": \"paid order 17\"}\n{\"msg\": \"idle\"}\n";
  EXPECT_EQ(column("order", trace, {.extracts = {R"(msg=order (?<order>\d+))"}}), "17|-");
  EXPECT_EQ(column("name", trace, {.name = "verb", .extracts = {R"(msg=^(?<verb>\w+))"}}), "paid|idle");
  EXPECT_THAT(column("name", trace, {.name = "mgs"}), HasSubstr("did you mean `msg`?"));
}

std::string stamp(const std::string& text, const TraceOptions& options = {}) {
  return column("timestamp", R"({"time": ")" + text + "\"}\n", options);
}

TEST(Times, CommonSpellingsNeedNoOptions) {
  for (const char* text :
       {"2024-03-15T14:30:05.25Z", "2024-03-15 14:30:05,250", "2024-03-15T16:30:05.25+0200",
        "2024/03/15 14:30:05.25 UTC", "15.03.2024 14:30:05.25", "15/03/2024 14:30:05.25",
        "3/15/2024 2:30:05.25 PM", "15/Mar/2024:07:30:05.25 -0700", "Fri, 15 Mar 2024 14:30:05.25 GMT",
        "20240315T143005.25Z", "1710513005.25", "1710513005250", "1.71051300525e18"}) {
    EXPECT_EQ(stamp(text), "1710513005.25 s") << text;
  }
  EXPECT_EQ(stamp("1710513005.123456789"), "1710513005.123456789 s");
  EXPECT_EQ(stamp("2024-03-15 15:30:05", {.time_zone = "Europe/Berlin"}), "1710513005 s");
  EXPECT_EQ(stamp("01/02/1970 00:00:01.5", {.time_format = "%m/%d/%Y %H:%M:%S"}), "86401.5 s");
}

TEST(Times, AreNeverGuessed) {
  EXPECT_THAT(stamp("01/02/2024 10:00"), HasSubstr("--time-format '%d/%m/%Y %H:%M'"));
  EXPECT_THAT(stamp("2024-02-30T10:00:00Z"), StartsWith("line 1: "));
  EXPECT_THAT(stamp("2024-10-27 02:30:00", {.time_zone = "Europe/Berlin"}), HasSubstr("occurred twice"));
  EXPECT_THAT(Workspace().check(kAnswered, "time,event\n1,request\n").errors.at(0).help,
              HasSubstr("--time-unit"));
  EXPECT_THAT(Workspace().check(kAnswered, "event,id\nrequest,1\n").errors.at(0).message,
              HasSubstr("no record has a time"));
}

TEST(Order, IsByTimeWithTiesInFileOrder) {
  const std::string table = "date,time,event\n2024-01-02,00:00,c\n2024-01-01,10:00,a\n2024-01-01,10:00,b\n";
  EXPECT_EQ(column("name", table), "a|b|c");
  EXPECT_EQ(column("name", table, {.order = Order::File}), "c|a|b");
}

TEST(Order, AStepBackInUptimeMustBeExplained) {
  const std::string table = "time,event\n5,boot\n9,a\n2,boot\n3,b\n";
  EXPECT_THAT(column("name", table), StartsWith("line 4: the time steps back"));
  EXPECT_EQ(column("name", table, {.order = Order::Time}), "boot|b|boot|a");
  EXPECT_EQ(column("name", table, {.segment_at = "boot"}), "boot|a|boot|b");
}

TEST(Segments, AreJudgedApart) {
  const std::string table =
      "time_ms,run,event,id\n0,x,request,1\n0,y,request,1\n5,y,response,1\n900,x,stop,\n";
  const Result result = Workspace().check(kAnswered, table, {.segment_by = "run"});
  ASSERT_EQ(result.checks.size(), 2);
  EXPECT_EQ(result.checks[0].segment, "x");
  EXPECT_EQ(result.checks[0].verdict, Verdict::Fail);
  EXPECT_EQ(result.checks[1].verdict, Verdict::Pass);
}

TEST(EndTime, MakesSilenceBreakDeadlines) {
  const std::string table = "time_ms,event,id\n0,request,1\n";
  EXPECT_EQ(Workspace().check(kAnswered, table, {.end_time = "99"}).verdict(), Verdict::Pending);
  EXPECT_EQ(Workspace().check(kAnswered, table, {.end_time = "100"}).verdict(), Verdict::Fail);
}

}  // namespace
}  // namespace abide::testing
