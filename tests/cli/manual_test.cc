// The examples and the cookbook do what their pages say.
#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "support/memory_trace.h"
#include "support/workspace.h"
#include "temporal/temporal.h"

namespace abide::testing {
namespace {

using ::testing::HasSubstr;

std::vector<std::string> code_blocks(const std::string& page, const std::string& language) {
  std::ifstream file(ABIDE_ROOT "/" + page);
  std::vector<std::string> blocks;
  bool inside = false;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("```")) {
      inside = line == "```" + language;
      if (inside) blocks.emplace_back();
    } else if (inside) {
      blocks.back() += line + "\n";
    }
  }
  return blocks;
}

Ran run_from_root(const std::string& command) {
  return Workspace().run("cd '" ABIDE_ROOT "'\n" + command.substr(command.find("abide")));
}

TEST(Examples, CheckoutFindsTheDoubleCharge) {
  const std::vector<std::string> commands = code_blocks("examples/checkout/README.md", "sh");
  const Ran ran = run_from_root(commands.at(0));
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.output, HasSubstr("came after 2.31 s"));
  EXPECT_THAT(ran.output, HasSubstr("3 checks: 1 passed, 2 failed\n"));
  EXPECT_THAT(run_from_root(commands.at(1)).output, HasSubstr("2 matches"));
}

TEST(Examples, FirmwareStarvesItsWatchdog) {
  const Ran ran = run_from_root(code_blocks("examples/firmware/README.md", "sh").at(0));
  EXPECT_THAT(ran.output, HasSubstr("missed by 488.995 ms"));
  EXPECT_THAT(ran.output, HasSubstr("4 checks: 3 passed, 1 failed\n"));
}

TEST(Examples, MicroservicesLoseAnOrderAndAContext) {
  const std::vector<std::string> commands = code_blocks("examples/microservice/README.md", "sh");
  const Ran ran = run_from_root(commands.at(0));
  EXPECT_THAT(ran.output,
              ::testing::ContainsRegex("order 1002 .* concurrent(.|\n)*order 1003 .* concurrent"));
  EXPECT_THAT(ran.output, HasSubstr("3 checks: 1 passed, 2 failed\n"));
  EXPECT_THAT(run_from_root(commands.at(1)).output, HasSubstr("3 checks: 2 passed, 1 failed\n"));
}

TEST(Examples, RtosInvertsItsPriorities) {
  const Ran ran = run_from_root(code_blocks("examples/rtos/README.md", "sh").at(0));
  EXPECT_THAT(ran.output, HasSubstr("came after 4.24 ms"));
  EXPECT_THAT(ran.output, HasSubstr("3 checks: 1 passed, 2 failed\n"));
}

TEST(Examples, RobotBrakesLate) {
  const Ran ran = run_from_root(code_blocks("examples/robot/README.md", "sh").at(0));
  EXPECT_THAT(ran.output, HasSubstr("as Speed is 0.5"));
  EXPECT_THAT(ran.output, HasSubstr("3 checks: 2 passed, 1 failed\n"));
}

TEST(Examples, APersonWorksOvertime) {
  const Workspace files;
  files.run("mkdir examples; cp -r '" ABIDE_ROOT "/examples/hwut' examples");
  const std::vector<std::string> commands = code_blocks("examples/hwut/README.md", "sh");
  EXPECT_THAT(files.run(commands.at(0).substr(6)).output, HasSubstr("3 checks: 2 passed, 1 failed\n"));
  EXPECT_THAT(files.run(commands.at(1).substr(6)).output, HasSubstr("6 checks: 4 passed, 2 failed\n"));
}

TEST(Examples, InsuranceIsGuardedAndItsTestsAreCompleted) {
  const std::vector<std::string> commands = code_blocks("examples/insurance/README.md", "sh");
  EXPECT_EQ(run_from_root(commands.at(0)).status, 0);
  EXPECT_THAT(run_from_root(commands.at(1)).output, HasSubstr("declined(bob, power) is true"));
  EXPECT_THAT(run_from_root(commands.at(2)).output, HasSubstr("in examples/insurance/quotes.csv:4"));
  EXPECT_THAT(run_from_root(commands.at(4)).output,
              ::testing::AllOf(HasSubstr("33 of 33 (100%)"), HasSubstr("62 of 63"),
                               HasSubstr("32 of 32 (100%)"), HasSubstr("killed: 118 of 118")));
}

TEST(Manual, ItsUpdatesDoWhatItShows) {
  const Workspace files;
  files.write("shop.lp", "rate(gold, 15).\n\n#test \"gold gets 15%\" { ?rate(gold, R) => { R = 15 }. }\n");
  const std::string shown = code_blocks("docs/rule-updates.md", "console").at(0);
  EXPECT_EQ(files.run(shown.substr(2, shown.find('\n') - 2)).output, shown.substr(shown.find('\n') + 1));
  files.write("main.cc", code_blocks("docs/rule-updates.md", "cpp").at(0));
  EXPECT_EQ(files.run("c++ -std=c++20 -fsyntax-only -I '" ABIDE_ROOT "/include' main.cc").output, "");
}

TEST(Examples, ATestFailsOnPrologUntilItIsLabelled) {
  const Workspace files;
  files.run("mkdir examples; cp -r '" ABIDE_ROOT
            "/examples/engines' examples; ln -s \"$(dirname \"$(command -v abide)\")\" build");
  const std::vector<std::string> commands = code_blocks("examples/engines/README.md", "sh");
  EXPECT_THAT(
      files.run(commands.at(0)).output,
      ::testing::ContainsRegex(
          "PASS +somebody is on call .stable on clingo.*FAIL +somebody is on call .well_founded on swipl"));
  EXPECT_THAT(files.run(commands.at(1)).output, HasSubstr("4 checks: 4 passed\n"));
  EXPECT_THAT(files.run(commands.at(2)).output, HasSubstr("4 checks: 4 passed\n"));
}

TEST(Examples, TheSemanticsDisagree) {
  EXPECT_THAT(run_from_root(code_blocks("examples/semantics/README.md", "sh").at(0)).output,
              HasSubstr("6 checks: 4 passed, 2 failed\n"));
}

TEST(Manual, ItsRuleBasesGiveWhatItShows) {
  const Workspace files;
  files.write("shop.lp", code_blocks("docs/rules.md", "prolog").at(0));
  for (const std::string& shown : code_blocks("docs/rules.md", "console"))
    EXPECT_EQ(files.run(shown.substr(2, shown.find('\n') - 2)).output, shown.substr(shown.find('\n') + 1));
  files.write("cases.csv", code_blocks("docs/rule-tests.md", "csv").at(0));
  for (const char* page : {"README.md", "docs/rule-tests.md"}) {
    for (const std::string& rules : code_blocks(page, "prolog"))
      EXPECT_EQ(files.run("abide check " + files.write("r.lp", rules)).status, 0) << rules;
  }
}

TEST(Manual, ItsRulesCompile) {
  for (const char* page : {"README.md", "docs/temporal.md"}) {
    Needs needs;
    EXPECT_FALSE(TemporalRules(Source(page, code_blocks(page, "tlr").at(0)), needs).summary().rules->empty());
  }
}

TEST(Manual, ItsSpecsCompile) {
  for (const char* page : {"README.md", "docs/speqtr.md"}) {
    const std::vector<std::string> specs = code_blocks(page, "speqtr");
    EXPECT_FALSE(specs.empty());
    Needs needs;
    for (const std::string& spec : specs)
      EXPECT_FALSE(Behaviors(needs).add(Source(page, spec)).behaviors.empty());
  }
}

TEST(Cookbook, EachRecipePassesAGoodTraceAndFailsABadOne) {
  const std::vector<std::array<std::string, 2>> traces{
      {"request,t=0,id=1 request,t=1,id=2 response,t=2,id=1 response,t=3,id=2",
       "request,t=0,id=1 response,t=101,id=1"},
      {"login,user=a read,user=a", "login,user=a read,user=b"},
      {"x,level=info", "x,level=fatal"},
      {"revoke,key=1 use,key=2", "revoke,key=1 revoke,key=2 use,key=1"},
      {"charge,order=1 charge,order=2", "charge,order=1 charge,order=2 charge,order=1"},
      {"beat,t=0 beat,t=1000", "beat,t=0 beat,t=1000 other,t=3000"},
      {"tick,t=0 tick,t=10 tick,t=21", "tick,t=0 tick,t=10 tick,t=12"},
      {"lock,mutex=1 unlock,mutex=1 lock,mutex=1 unlock,mutex=1", "lock,mutex=1 lock,mutex=1 unlock,mutex=1"},
      {"state,to=idle state,to=heating state,to=ready", "state,to=idle state,to=ready"},
      {"send,id=1 retry,id=1 retry,id=1 done,id=1",
       "send,id=1 retry,id=1 retry,id=1 retry,id=1 retry,id=1 done,id=1"},
      {"request,t=0,id=1 response,t=20,id=1", "request,t=0,id=1 response,t=90,id=1"}};
  const std::vector<std::string> recipes = code_blocks("docs/cookbook.md", "speqtr");
  ASSERT_EQ(recipes.size(), traces.size());
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    EXPECT_EQ(judge(recipes[i], MemoryTrace(traces[i][0])).verdict, Verdict::Pass) << recipes[i];
    EXPECT_EQ(judge(recipes[i], MemoryTrace(traces[i][1])).verdict, Verdict::Fail) << recipes[i];
  }
}

}  // namespace
}  // namespace abide::testing
