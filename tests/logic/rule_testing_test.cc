// Tests in the rules' own language, and tables of facts and of cases.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "logic/rules_support.h"

namespace abide::testing {
namespace {

using ::testing::HasSubstr;

std::string verdicts_of(const Result& result) {
  std::string text;
  for (const Check& check : result.checks)
    text += check.semantics + ":" + std::string(to_string(check.verdict)) + " ";
  return text;
}

TEST(RuleTests, ALabelReplacesTheUnlabelledExpectation) {
  const std::string rules = R"(a :- not b. b :- not a. c :- a. c :- b.
    #test "t" { ?c => true. well_founded: ?c => unknown. })";
  using enum logic::Semantics;
  const Result result = run_rule_tests(rules, {.semantics = {Stable, WellFounded, Completion}});
  EXPECT_EQ(verdicts_of(result), "stable:pass well_founded:pass completion:pass ");
  EXPECT_EQ(result.checks.back().disagreements.at(0).answers.at(1).actual, "unknown");
  EXPECT_EQ(
      verdicts_of(run_rule_tests(R"(a. #test "t" { completion: ?a => true. })", {.semantics = {Stable}})),
      "stable:skipped ");
}

TEST(RuleTests, NoExpectationIsLeftOutInSilence) {
  EXPECT_EQ(verdicts_of(run_rule_tests(R"(a. #test "t" { ?a => false. well_founded: ?a => true. })")),
            "stable:fail well_founded:pass ");
  EXPECT_THAT(run_rule_tests(R"(#semantics stable. a. #test "t" { ?a => true. well_founded: ?a => false. })")
                  .warnings.at(0)
                  .message,
              HasSubstr("applies under none"));
}

TEST(RuleTests, ATestsChangesEndWithIt) {
  EXPECT_EQ(verdicts_of(run_rule_tests(R"(
    spent(ann, 1200). gold(C) :- spent(C, V), V > 1000.
    #test "facts" { #retract spent(ann, _). spent(bob, 2000). ?gold(C) => { C = bob }. }
    #test "rules" { #retract gold(X) :- spent(X, Y), Y > 1000. gold(C) :- spent(C, 5). spent(cy, 5). ?gold(C) => { C = cy }. }
    #test "after" { ?gold(C) => { C = ann }. })")),
            "stable:pass stable:pass stable:pass ");
}

TEST(RuleTests, ASetOfAnswersIsExact) {
  const Result result = run_rule_tests(
      R"(p(1..2). #test "t" { ?p(X) => { X = 1 }. ?p(X) => { X = 1..3 }. ?p(X) => { X = 2; X = 1 }. })");
  EXPECT_EQ(result.checks.at(0).counts, (Counts{1, 2}));
  EXPECT_EQ(result.checks[0].findings.at(0).mismatch->actual, "{ X = 1; X = 2 }");
  EXPECT_THAT(result.checks[0].findings.at(1).explanations.at(0).text, HasSubstr("p(3) is false"));
}

TEST(RuleTests, InconsistencyPassesOnlyWhereItIsExpected) {
  const Result result =
      run_rule_tests(R"(a. b. :- a. #test "t" { ?a => true. ?a => false. ?a => ?b. ?a => inconsistent. })");
  EXPECT_EQ(result.checks.at(0).counts, (Counts{1, 3}));
}

TEST(RuleTests, MistakesInATestAreErrors) {
  for (const char* test : {"#retract p(2). ?p(1) => true.", "?q(1) => false.", "pp(1). ?p(1) => true.",
                           "?p(X) => { Y = 1 }.", "?p(1) => yes."})
    EXPECT_EQ(run_rule_tests(std::string("p(1). #test \"t\" { ") + test + " }").verdict(), Verdict::Error)
        << test;
}

TEST(RuleTests, ATableGivesACaseForEachRow) {
  const Workspace files;
  files.write("cases.csv", "Case,Total spent,Tier,Vip\nlow,10,,no\nhigh,2000,gold,yes\nwrong,1000,gold,no\n");
  files.write("r.lp", R"(tier(gold) :- spent(V), V > 1000. vip :- tier(gold).
    #test "t" from "cases.csv" { spent(TotalSpent). ?tier(T) => { T = Tier }. ?vip => Vip. })");
  const auto check = nlohmann::json::parse(files.run("abide check r.lp --format json").output)["checks"][0];
  EXPECT_EQ(check["counts"]["pass"], 5);
  EXPECT_EQ(check["findings"][0]["file"], "cases.csv");
  EXPECT_EQ(check["findings"][0]["line"], 4);
  files.write("cases.csv", "Total spent,Tier,Vip,Bonus\n10,,no,1\n");
  EXPECT_THAT(files.run("abide check r.lp").output, HasSubstr("does not use the column `Bonus`"));
}

std::string facts_in_table(const std::string& name, const std::string& content,
                           const std::string& options = "") {
  const Workspace files;
  files.write(name, content);
  return files.run("abide rules ask 't(A, B, C)' --facts 't(who, amount, day)=" + name + "' " + options)
      .output;
}

TEST(RuleTables, GiveTheSameFactsHoweverTheyWereSaved) {
  const std::string facts = "true  1 true, 0 unknown\n  A = \"ann\", B = 1200.5, C = \"2026-03-31\"\n";
  for (const char* table : {"who,amount,day\nann,1200.5,2026-03-31\n",
                            "\xEF\xBB\xBFWho;Amount;Day\r\nann;1.200,50;31.03.2026\r\n;;\r\n",
                            "day\tnote\twho\tamount\n3/31/2026\tx\tann\t1200.50\n\n",
                            "who,amount,day\n\"ann\",\"1,200.50\",2026-03-31 00:00:00"})
    EXPECT_EQ(facts_in_table("t.csv", table), facts) << table;
  EXPECT_THAT(facts_in_table("t.csv", "Orders of March\n\nwho,amount,day\nann,1200.5,2026-03-31\n"),
              ::testing::EndsWith(facts));
  EXPECT_EQ(facts_in_table("t.json", R"([{"day": "2026-03-31", "who": "ann", "amount": 1200.50}])"), facts);
  EXPECT_EQ(facts_in_table("t.jsonl", "{\"who\": \"ann\", \"amount\": 1.2005e3, \"day\": \"2026-03-31\"}\n"),
            facts);
}

TEST(RuleTables, WhatIsAmbiguousOrBrokenIsNamed) {
  const std::string table = "who,amount,day\nann,1,03/04/2026\n";
  EXPECT_THAT(facts_in_table("t.csv", table), HasSubstr("may have the day or the month first"));
  EXPECT_THAT(facts_in_table("t.csv", table, "--date-format %d/%m/%Y"), HasSubstr("2026-04-03"));
  EXPECT_THAT(facts_in_table("t.csv", "who,amount,day\nann,1,x\nbob,2,x,y\n"), HasSubstr("t.csv:3"));
  EXPECT_THAT(facts_in_table("t.csv", "who,amount,day\nann,1,x\nbob,2,x\nTotal,3,\n"),
              HasSubstr("this row is the total"));
  EXPECT_THAT(facts_in_table("t.csv", "who,amount,day\nann,1,x\nbob,\u22122,x\ncy,$3,x\n"),
              HasSubstr("\"$3\" is text, in a column of numbers"));
  EXPECT_THAT(facts_in_table("t.csv", "who;amount;day\nann;950;x\nbob;1.250;x\n"),
              HasSubstr("may mark decimals or thousands"));
  EXPECT_THAT(facts_in_table("t.csv", "who,amount,day\n01234,1,x\n"),
              HasSubstr("is read as the number 1234"));
  EXPECT_THAT(facts_in_table("t.csv", "who,amont,day\nann,1,x\n"), HasSubstr("there is no column `amount`"));
  EXPECT_THAT(facts_in_table("t.json", "[{\"who\": 1},\n{\"who\": nul}]"), HasSubstr("t.json:2"));
}

TEST(RuleTables, SecretsAreMasked) {
  const Workspace files;
  files.write("u.csv", "user,password\nann,hunter2\n");
  files.write("r.lp", R"(#facts login = "u.csv". known(U) :- login(U, _).)");
  for (const char* command : {"why 'known(U)'", "ask 'login(U, P)'", "ask 'login(U, P)' --format json"})
    EXPECT_THAT(files.run(std::string("abide rules ") + command + " r.lp").output,
                ::testing::AllOf(HasSubstr("ann"), ::testing::Not(HasSubstr("hunter2"))));
}

TEST(RuleCommands, AskPrintsJsonAndExitsWithZero) {
  const Workspace files;
  files.write("base.lp", "#const n = 1. p(1..n). q(\"a\\\"b\", 0.1).");
  files.write("r.lp", "#include \"base.lp\". { p(5) }.");
  const auto reply = nlohmann::json::parse(
      files.run("abide rules ask 'p(X), q(S, D)' r.lp --const n=2 --format json").output);
  EXPECT_EQ(reply["counts"], (nlohmann::json{{"true", 2}, {"unknown", 1}}));
  EXPECT_EQ(reply["bindings"][2],
            (nlohmann::json{{"X", 5}, {"S", "a\"b"}, {"D", 0.1}, {"answer", "unknown"}}));
  const Ran refuted = files.run("abide rules ask 'p(9)' r.lp");
  EXPECT_EQ(refuted.output, "false\n");
  EXPECT_EQ(refuted.status, 0);
  EXPECT_EQ(files.run("abide check r.lp").status, 3);
}

}  // namespace
}  // namespace abide::testing
