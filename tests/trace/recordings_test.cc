// The formats of tracers and recorders: their dialects, and files that are cut short or corrupt.
#include <gmock/gmock.h>

#include <filesystem>

#include "support/spans.h"
#include "support/workspace.h"

namespace abide::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string generate(const Workspace& files, const std::string& options) {
  EXPECT_EQ(files.run("'" ABIDE_GENERATE "' " + options + " > generated").status, 0);
  return files.read("generated");
}

TEST(SpanFormats, GiveTheSameEvents) {
  const Workspace files;
  const auto events = [&](const std::string& format) {
    const std::string trace = generate(files, "--events 60 --format " + format);
    std::vector<std::string> columns;
    for (const char* key : {"name", "timeline.name", "timestamp", "trace_id", "span_id", "parent_id",
                            "duration", "kind", "status", "http.status_code"})
      columns.push_back(files.column(key, trace));
    columns.push_back(column("http.route", trace));
    return columns;
  };
  const std::vector<std::string> expected = events("otlp");
  EXPECT_EQ(split(expected[0], '|').size(), 120);
  for (const char* format : {"protobuf", "jaeger", "zipkin"}) EXPECT_EQ(events(format), expected) << format;
}

TEST(RequestFormats, GiveTheSameVerdicts) {
  const Workspace files;
  const std::string size = " --events 60000 --open 3000";
  const Counts expected =
      files.check(kAnswered, generate(files, size), {.time_unit = std::chrono::microseconds(1)})
          .checks.at(0)
          .counts;
  EXPECT_GT(expected.fail, 0);
  for (const char* format : {"chrome", "mcap", "mcap --compression lz4", "mcap --compression none"})
    EXPECT_EQ(files.check(kAnswered, generate(files, "--format " + (format + size))).checks.at(0).counts,
              expected)
        << format;
  generate(files, "--format ctf --metadata metadata" + size);
  files.run("mkdir -p session/ust; mv metadata generated session/ust");
  EXPECT_EQ(check({.files = {files.write("a.speqtr", kAnswered), files.path("session")}}).checks.at(0).counts,
            expected);
}

TEST(Otlp, ReadsItsDialects) {
  const std::string trace =
      R"({"batches": [{"scope_spans": [{"spans": [{"span_id": "AAAAAAAAAP8=", "name": "a", "kind": "SPAN_KIND_CLIENT",
    "status": {"code": "STATUS_CODE_ERROR"}, "start_time_unix_nano": 1700000000000000001, "future": [{}], "parent_span_id": "",
    "attributes": [{"value": {"kvlistValue": {"values": [{"key": "b", "value": {"arrayValue": {"values": [{"intValue": "-7"}]}}}]}}, "key": "a"}]}]}],
    "resource": {"attributes": [{"key": "service.name", "value": {"stringValue": "api"}}]}}]}
{"resourceLogs": [{"scopeLogs": [{"logRecords": [{"observedTimeUnixNano": "1700000000000000002", "spanId": "FF", "body": {"stringValue": "hi"}}]}]}]}
{"resourceMetrics": [{"scopeMetrics": [{"metrics": [{"name": "m"}]}]}]})";
  for (const auto& [key, expected] : {std::pair{"name", "a|hi"},
                                      {"timeline.name", "api|api"},
                                      {"kind", "client|-"},
                                      {"status", "error|-"},
                                      {"span_id", "00000000000000ff|00000000000000ff"},
                                      {"a.b.0", "-7|-"}})
    EXPECT_EQ(column(key, trace), expected + std::string("|warning at 0"));
}

TEST(Otlp, ReadsProtobufInEachFraming) {
  const Workspace files;
  const std::string framed = generate(files, "--events 1 --format protobuf");
  const std::string message = framed.substr(4);
  files.write("message", message);
  files.run("zstd -q message");
  const std::string packed = files.read("message.zst");
  const std::string once = column("name", framed);
  ASSERT_THAT(once, HasSubstr("|end_"));
  const std::string varint{static_cast<char>(message.size() | 0x80), static_cast<char>(message.size() >> 7)};
  const std::string twice = once + "|" + once;
  for (const std::string& frame :
       {message, varint + message, std::string(3, '\0') + static_cast<char>(packed.size()) + packed})
    EXPECT_EQ(column("name", frame + frame), twice);
}

TEST(Jaeger, TakesOneReferenceAsTheParentAndTheRestAsLinks) {
  const std::string trace = R"({"traceID": "1", "spans": [
    {"traceID": "1", "spanID": "1", "operationName": "a", "startTime": 1, "duration": 9, "references": null, "processID": "p",
     "logs": [{"timestamp": 2, "fields": [{"key": "event", "value": "noted"}]}], "tags": [{"key": "error", "value": true}]},
    {"traceID": "1", "spanID": "2", "operationName": "b", "startTime": 3, "duration": 1, "process": {"serviceName": "own"}, "references": [
      {"refType": "FOLLOWS_FROM", "traceID": "1", "spanID": "9"}, {"refType": "CHILD_OF", "traceID": "01", "spanID": "1", "span": {"operationName": "a"}}]}],
    "processes": {"p": {"serviceName": "api"}}})";
  EXPECT_EQ(column("name", trace), "a|noted|b|end_b|end_a");
  EXPECT_EQ(column("timeline.name", trace), "api|api|own|own|api");
  EXPECT_EQ(column("status", trace), "error|-|unset|unset|error");
}

TEST(Zipkin, PutsASharedServerSpanBetweenItsClientAndTheirChildren) {
  const std::string trace =
      R"([[{"traceId": "1", "id": "2", "parentId": "1", "name": "inner", "timestamp": 11, "duration": 1, "localEndpoint": {}},
    {"traceId": "1", "id": "1", "name": "server", "kind": "SERVER", "shared": true, "timestamp": 10, "duration": 5},
    {"traceId": "1", "id": "1", "name": "client", "kind": "CLIENT", "timestamp": 50, "duration": 9}], []])";
  EXPECT_EQ(column("name", trace), "client|server|inner|end_inner|end_server|end_client");
}

TEST(Chrome, NamesThreadsAndEnds) {
  const std::string events = R"([{"pid": 1, "tid": 2, "ph": "B", "name": "a", "ts": 5.0004, "args": {"n": 1}},
    {"pid": 1, "tid": 3, "ph": "X", "name": "b", "ts": 1, "dur": 2.5}, {"pid": 1, "tid": 2, "ph": "E", "ts": 6},
    {"pid": 1, "tid": 9, "ph": "X", "name": "Total a", "ts": 0}, {"pid": 1, "tid": 2, "ph": "M", "name": "thread_name", "args": {"name": "main"}})";
  for (const std::string& trace : {events + ",", R"({"otherData": {"a": []}, "traceEvents": )" + events +
                                                     R"(], "samples": [{"ts": 1}]})"}) {
    EXPECT_EQ(column("name", trace), "b|a|a");
    EXPECT_EQ(column("timeline.name", trace), "1/3|main|main");
    EXPECT_EQ(column("timestamp", trace), "1 us|5 us|6 us");
    EXPECT_EQ(column("duration", trace), "2.5 us|-|-");
    EXPECT_EQ(column("args.n", trace), "-|1|-");
  }
}

std::size_t event_count(const std::string& column) { return split(column, '|').size(); }

TEST(Recordings, AreJudgedAsFarAsTheyAreWhole) {
  const Workspace files;
  for (const char* format : {"otlp", "protobuf", "jaeger", "zipkin", "chrome", "mcap --compression none"}) {
    const std::string trace = generate(files, std::string("--events 12 --trace-size 4 --format ") + format);
    std::size_t most = 0;
    for (std::size_t size = trace.size() / 2; size + 9 < trace.size(); size += 3) {
      const std::string read = files.column("name", trace.substr(0, size));
      ASSERT_THAT(read, Not(StartsWith("line "))) << format << size;
      // Between two documents or frames, nothing shows that more was to come.
      const bool between =
          trace[size] == '\n' || trace[size - 1] == '\n' || trace.compare(size, 2, "\0\0", 2) == 0;
      if (between) continue;
      EXPECT_THAT(read, HasSubstr("warning at ")) << format << size;
      EXPECT_GE(event_count(read), std::exchange(most, event_count(read))) << format << size;
    }
    EXPECT_GT(most, 8) << format;
  }
}

TEST(Recordings, NameTheByteAtWhichTheyAreCorrupt) {
  const Workspace files;
  const auto damaged = [&](const std::string& format, const std::string& at, const std::string& with) {
    std::string trace = generate(files, "--events 40 --format " + format);
    const std::size_t place = trace.find(at, trace.size() / 2);
    return std::pair(files.column("name", trace.replace(place, with.size(), with)),
                     "byte " + std::to_string(place));
  };
  for (const char* format : {"otlp", "jaeger", "zipkin", "chrome"}) {
    for (const auto& [at, with] : {std::pair{",\"", ";"}, {"\":", "\xFF"}}) {
      const auto [error, byte] = damaged(format, at, with);
      EXPECT_THAT(error, HasSubstr("malformed JSON at " + byte)) << format;
    }
  }
  const auto [error, byte] = damaged("protobuf", "\x30\x02\x39", "\x37");
  EXPECT_THAT(error, HasSubstr("corrupt at " + byte));
  EXPECT_THAT(damaged("mcap --compression none", "map", "mop").first,
              HasSubstr("at byte 43: its chunk does not have the checksum"));
}

TEST(Ctf, ReadsAroundACutEndAndRefusesACorruptMiddle) {
  const Workspace files;
  const std::string stream = generate(files, "--events 1000 --format ctf --metadata metadata");
  files.run("mkdir t; mv metadata t");
  const auto inspect = [&](const std::string& bytes) {
    files.write("t/stream", bytes);
    return files.run("abide inspect t").output;
  };
  for (const std::size_t size : {8194, 8200, 12000})
    EXPECT_THAT(inspect(stream.substr(0, size)),
                AllOf(HasSubstr("records    450"), HasSubstr("cut short after byte 8192")))
        << size;
  EXPECT_THAT(inspect(std::string(stream).replace(8192 + 16, 1, "\x63")),
              HasSubstr("corrupt from byte 8192 on"));
  EXPECT_THAT(inspect(std::string(stream).replace(4096 + 6, 1, "\x63")),
              HasSubstr("corrupt from byte 4096 on"));

  files.run("cp '" ABIDE_ROOT "/examples/rtos/trace/metadata' t; cp '" ABIDE_ROOT
            "/examples/rtos/trace/channel0_0' bare");
  const std::string bare = files.read("bare");
  EXPECT_THAT(inspect(bare.substr(0, 35)),
              AllOf(HasSubstr("records    2"), HasSubstr("cut short after byte 30")));
  EXPECT_THAT(inspect(std::string(bare).replace(34, 1, "\x63")), HasSubstr("corrupt from byte 30 on"));
  files.write("t/metadata", "/* CTF 1.8 */ trace {");
  EXPECT_THAT(inspect(bare), HasSubstr("metadata cannot be read"));
}

}  // namespace
}  // namespace abide::testing
