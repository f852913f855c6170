// `abide hwut` on real directories and programs.
#include <gmock/gmock.h>

#include "suite/hwut/compare.h"
#include "support/workspace.h"

namespace abide::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class HwutRunner : public ::testing::Test {
 protected:
  HwutRunner() {
    files_.run("mkdir -p a/TEST/GOOD");
    files_.write("a/TEST/hwut-info.dat",
                 "Title\r\n-----\r\nsh *.sh\r\n${UNSET_HERE} *.py\r\n--not helper*\r\n-----\r\ntext\r\n");
    files_.write("a/TEST/helper.sh", "exit 1");
  }
  void add(const std::string& name, const std::string& options, const std::string& body) const {
    files_.write("a/TEST/" + name,
                 "if [ \"$1\" = --hwut-info ]; then echo 'T;" + options + "'; exit; fi\n" + body);
  }

  Workspace files_;
};

TEST_F(HwutRunner, AcceptsAndThenComparesEachChoice) {
  add("t.sh", "CHOICES:x, y z; EXTRA_FILES(x): data", "echo \"$@\"; echo same; echo 1 > data");
  EXPECT_THAT(files_.run("abide hwut").output, HasSubstr("NO GOOD FILE"));
  EXPECT_EQ(files_.run("abide hwut accept").status, 3);
  EXPECT_EQ(files_.run("abide hwut accept --grant").status, 0);
  EXPECT_EQ(files_.read("a/TEST/GOOD/t.sh--y-space-z.txt"), "y z NOT-FIRST LAST\nsame\n");
  EXPECT_EQ(files_.read("a/TEST/GOOD/t.sh--x--file--data"), "1\n");
  EXPECT_EQ(files_.run("cd a/TEST; abide hwut").status, 0);
  add("t.sh", "CHOICES:x, y z;", "echo \"$@\"; echo other");
  const Ran ran = files_.run("abide hwut --output r.xml");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.output, ContainsRegex("- +2 . same\n +\\+ +2 . other"));
  EXPECT_THAT(files_.read("r.xml"), HasSubstr("failures=\"2\""));
}

TEST_F(HwutRunner, JudgesByEveryLogicFile) {
  add("t.sh", "LOGIC: one.tlr, two.tlr;", "echo 'A;'; echo 'B;'");
  files_.write("a/TEST/one.tlr", "on A: print 1;");
  files_.write("a/TEST/two.tlr", "\nnot B;");
  EXPECT_THAT(files_.run("abide hwut ld t.sh").output, HasSubstr("0.000000: A\n0.000000: << 1.0 >>\n"));
  EXPECT_THAT(files_.run("cd a/TEST; abide hwut --format gcc").output,
              HasSubstr("two.tlr:2: rule broken.\nOUT/t.sh.txt:2: at this point.\n"));
  EXPECT_THAT(files_.read("a/TEST/OUT/t.sh.txt--rule-1.log"), HasSubstr("rule broken."));
  files_.write("a/TEST/two.tlr", "not B");
  EXPECT_EQ(files_.run("abide hwut").status, 2);
}

TEST_F(HwutRunner, FailsAProgramThatHangsCrashesOrFloods) {
  add("t.sh", "CHOICES: hang, crash, flood, status, mute; SIZE-LIMIT: 1 KB",
      "case $1 in hang) sleep 60 & wait;; crash) echo a; kill -SEGV $$;; flood) yes;; status) echo a; echo "
      "why >&2; exit 4;; esac");
  const Ran ran = files_.run("abide hwut accept --grant --timeout 0.5");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.output, ContainsRegex("TIME_OUT.*SIGSEGV.*OVERSIZE.*status 4.*why.*NO OUTPUT"));
  EXPECT_EQ(files_.run("ls a/TEST/GOOD").output, "");
}

TEST_F(HwutRunner, BuildsWhatTheMakefileListsAndRunsDirectoriesSideBySide) {
  files_.run("rm -r a; mkdir -p a/TEST/GOOD b/TEST/GOOD");
  for (const std::string side : {"a", "b"}) {
    // Each waits for the other to have begun.
    files_.write(side + "/TEST/source",
                 "#!/bin/sh\necho T; until [ -e ../../a/begun -a -e ../../b/begun ]; do sleep 0.01; done\n");
    files_.write(side + "/TEST/Makefile",
                 "hwut-info:\n\t@echo good bad\nhwut-begin:\n\ttouch ../begun\ngood: source\n\tinstall "
                 "source good\nbad:\n\tfalse\n");
    files_.write(side + "/TEST/GOOD/good.txt", "T\n");
  }
  EXPECT_THAT(files_.run("abide hwut -j 2").output,
              AllOf(HasSubstr("MAKE FAILED"), HasSubstr("4 checks: 2 passed, 2 failed")));
  EXPECT_EQ(files_.run("abide hwut nothing").status, 2);
}

TEST(GoodFiles, AreComparedWithTolerance) {
  const auto same = [](const char* good, const char* output, const std::string& options = "") {
    return !hwut::compare(good, output, hwut::parse_info("T;" + options).tolerance);
  };
  EXPECT_TRUE(same("a  b\n\n## x\nc", " a\tb \r\nwhen ##\nc\n"));
  EXPECT_FALSE(same("a  b", "a b", "NO-SHRINK"));
  EXPECT_TRUE(same("x/y ../z", ".\\x//y ../z"));
  EXPECT_FALSE(same("z", "../z"));
  EXPECT_TRUE(same("((a)) ((b)) ((a))", "((1)) ((2)) ((1))"));
  EXPECT_FALSE(same("((a)) ((b))", "((1)) ((1))"));
  EXPECT_TRUE(same("<a>", "<b>", "ANALOGY: <, >"));
  EXPECT_TRUE(same("||||\na\n----\nb\nc\n----\n||||", "||||\n----\nb\nc\n----\na\n||||"));
  EXPECT_FALSE(same("||||\n----\nb\nc\n----\n||||", "||||\n----\nc\nb\n----\n||||"));
  EXPECT_FALSE(same("||||\na\na\nb\n||||", "||||\na\nb\nb\n||||"));
  EXPECT_TRUE(same("took 5; ok", "took 123; ok", "HAPPY: [0-9]+\\;"));
  EXPECT_FALSE(same("a5", "5a", "HAPPY: [0-9]+"));
  EXPECT_FALSE(same("a", "a\nb"));
}

}  // namespace
}  // namespace abide::testing
