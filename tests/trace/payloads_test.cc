// The fields inside CAN frames and MCAP messages.
#include <gmock/gmock.h>

#include "support/workspace.h"

namespace abide::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using namespace std::string_literals;

TEST(Candump, ReadsEachLayout) {
  const Workspace files;
  const std::string log =
      "# bus\n(1700000000.5) can0 123#DEAD\r\n(1700000001.0) can1 18FEF100##1000102030405060708 "
      "R\n(1700000002.0) can0 7FF#R4";
  const std::string screen =
      "  can0  123   [2]  DE AD   '..'\n  can1  RX B -  18FEF100  [09]  00 01 02 03 04 05 06 07 08\n  can0  "
      "7FF   [4]  remote request\n";
  for (const std::string& trace : {log, screen}) {
    EXPECT_EQ(column("name", trace), "123|18FEF100|7FF");
    EXPECT_EQ(files.column("timeline.name", trace), "can0|can1|can0");
    EXPECT_EQ(files.column("data.1", trace), "173|1|-");
    EXPECT_EQ(files.column("length", trace), "2|9|4");
    EXPECT_EQ(files.column("pgn", trace), "-|65265|-");
    EXPECT_EQ(files.column("remote", trace), "false|false|true");
  }
  EXPECT_EQ(files.column("data", "<0x09f80100> [2] 04 7e \n"), "047E");
  EXPECT_EQ(files.column("timestamp", " (000.001500)  can0  123   [0]\n"), "1.5 ms");
  EXPECT_EQ(files.column("name", log + "\n(1700000003.0) can0 123#D"), "123|18FEF100|7FF|warning at 5");
  EXPECT_THAT(files.column("name", log + "\n(1700000003.0) can0 123#D\n" + log),
              StartsWith("line 5: this line is not a CAN frame"));
}

const char* const kDbc = R"(NS_ :
	VAL_
BO_ 256 Engine: 8 A
 SG_ Intel : 4|12@1- (0.1,-0.5) [0|0] "°C" B
 SG_ Motorola : 19|12@0+ (2,1) [0|0] "" B
 SG_ Real : 32|32@1- (1,0) [0|0] "" B
BO_ 257 Paged: 8 A
 SG_ First m0 : 8|8@1+ (1,0) [0|0] "" B
 SG_ Page M : 0|4@1+ (1,0) [0|0] "" B
 SG_ Inner m1M : 4|4@1+ (1,0) [0|0] "" B
 SG_ Deep m2 : 8|8@1+ (1,0) [0|0] "" B
BO_ 2566844926 Cruise: 8 A
 SG_ Wheel : 0|8@1+ (1,0) [0|0] "" B
CM_ BO_ 256 "a comment
BO_ 256 NotOne: 8 A
of three lines";
BA_ "VFrameFormat" BO_ 2566844926 3;
VAL_ 257 Page 0 "first"
  1 "second" ;
SIG_VALTYPE_ 256 Real : 1;
SG_MUL_VAL_ 257 Deep Inner 2-3, 9-9;
)";

TEST(Dbc, DecodesSignals) {
  const Workspace files;
  const auto signal = [&](const char* key, const std::string& frames) {
    std::string log;
    for (const std::string_view frame : split(frames, ' '))
      log.append("(1.0) can0 ").append(frame).append("\n");
    return files.column(key, log, {.dbc_files = {files.write("bus.dbc", kDbc)}});
  };
  EXPECT_EQ(signal("Intel", "100#8000 100#E0FF 100#80 00000100#8000"), "0.3|-0.7|-|-");
  EXPECT_EQ(signal("Motorola", "100#0000F123"), "583");
  EXPECT_EQ(signal("Real", "100#00000000CDCCCC3D"), "0.1");
  EXPECT_EQ(signal("First", "101#0007 101#0107"), "7|-");
  EXPECT_EQ(signal("Deep", "101#3107 101#9107 101#4107 101#3007"), "7|7|-|-");
  EXPECT_EQ(signal("Page.label", "101#00 101#01 101#02"), "first|second|-");
  EXPECT_EQ(signal("message", "0CFEF103#05 18FEF203#05"), "Cruise|-");
}

TEST(Dbc, NamesItsMalformedLine) {
  const Workspace files;
  const auto read = [&](const char* dbc) {
    return files.column("name", "(1.0) can0 100#00\n", {.dbc_files = {files.write("bus.dbc", dbc)}});
  };
  EXPECT_THAT(read("BO_ 256 A: 8 X\n\n SG_ S : 0|8@1+ (0,5,0)\n"), StartsWith("line 3: "));
  EXPECT_THAT(read("BO_ 256 A: 8 X\nBO_ 256 B: 8 X\n"),
              StartsWith("line 2: the message `A` already has this id"));
  EXPECT_THAT(read("hello\n"), HasSubstr("no CAN message"));
}

template <class... Numbers>
std::string bytes(Numbers... numbers) {
  std::string all;
  (all.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
  return all;
}
std::string text(const std::string& value) { return bytes(static_cast<std::uint32_t>(value.size())) + value; }
std::string record(char opcode, const std::string& content) {
  return bytes(opcode, content.size()) + content;
}

std::string bag(const std::string& encoding, const std::string& definition, const std::string& payload) {
  const std::uint16_t one = 1;
  return "\x89MCAP0\r\n" + record(3, bytes(one) + text("pkg/msg/T") + text("ros2msg") + text(definition)) +
         record(4, bytes(one, one) + text("/t") + text(encoding) + text("")) +
         record(5, bytes(one, 0U, 9UL, 9UL) + payload) + record(2, std::string(20, '\0')) + "\x89MCAP0\r\n";
}

TEST(Mcap, DecodesRosMessages) {
  const std::string definition =
      "uint8 A=1 # constant\nbool on\nint16[] counts\nstring<=9 label \"x=y\"\nPoint[2] "
      "points\nbuiltin_interfaces/Time at\n"
      "===\nMSG: pkg/Point\nfloat32 x\nint64 n\n";
  const std::string payload =
      "\0\1\0\0"s + bytes(1U, 3U, std::int16_t{5}, std::int16_t{-6}, std::int16_t{7}, std::int16_t{0}) +
      text("abc\0"s) + bytes(0.1F, 0U, 1L, 2.5F, 0U, -9L, 2, 5'000'000U);
  const Workspace files;
  for (const auto& [key, value] : {std::pair{"on", "true"},
                                   {"counts.1", "-6"},
                                   {"counts.length", "3"},
                                   {"counts.3", "-"},
                                   {"label", "abc"},
                                   {"points.0.x", "0.1"},
                                   {"points.1.n", "-9"},
                                   {"at", "2.005 s"},
                                   {"at.sec", "2"},
                                   {"name", "/t"}})
    EXPECT_EQ(column(key, bag("cdr", definition, payload)), value) << key;
  EXPECT_EQ(files.column("n", bag("cdr", "uint32 n", "\0\0\0\0\0\0\1\2"s)), "258");
  EXPECT_THAT(files.column("on", bag("cdr", definition, payload.substr(0, 40))),
              HasSubstr("a message on /t is malformed"));
  EXPECT_THAT(files.column("on", bag("cdr", "bool on\nT again", payload + std::string(300, '\0'))),
              HasSubstr("nest more than"));
}

TEST(Mcap, DecodesJsonAndWarnsOfOtherEncodings) {
  const Workspace files;
  EXPECT_EQ(files.column("a.b", bag("json", "", R"({"a": {"b": 2}})")), "2");
  EXPECT_EQ(files.column("value", bag("json", "", "1.5")), "1.5");
  EXPECT_EQ(files.column("name", bag("protobuf", "", "x")), "/t|warning at 0");
  EXPECT_EQ(files.column("name", bag("cdr", "Unknown u", "x")), "/t|warning at 0");
}

}  // namespace
}  // namespace abide::testing
