// Coverage, mutants and suggested tests.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "naive/rules.h"
#include "support/seeds.h"
#include "support/workspace.h"

namespace abide::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<std::string> holes_of(const std::vector<CoverageGoal>& goals, Measure measure) {
  std::vector<std::string> holes;
  for (const CoverageGoal& goal : goals) {
    if (goal.measure == measure && goal.hits == 0)
      holes.push_back(std::to_string(goal.line) + ": " + goal.hint);
  }
  return holes;
}

std::vector<std::string> holes_in(const std::string& rules, const std::string& test, Measure measure) {
  const Workspace files;
  return holes_of(
      check({.files = {files.write("r.lp", rules + " #test \"t\" { " + test + " }")}, .coverage = Minimums()})
          .coverage->goals,
      measure);
}

TEST(RuleCoverage, CountsOnlyWhatAQueryDependsOn) {
  const std::string rules = "n(1). n(2).\na(X) :- n(X).\nb(X) :- n(X), X > 1.\nc(X) :- a(X), not b(X).";
  EXPECT_THAT(holes_in(rules, "?a(1) => true.", Measure::Rules),
              ElementsAre("3: no test in which it applies", "4: no test in which it applies"));
  EXPECT_THAT(holes_in(rules, "?c(1) => true.", Measure::Rules),
              ElementsAre("3: no test in which it applies"));
  EXPECT_THAT(holes_in(rules, "?c(X) => { X = 9 }.", Measure::Rules), IsEmpty());
}

TEST(RuleCoverage, AConditionMustFailAlone) {
  const std::string rules = "gold(C) :- spent(C, V), V > 1000, not blocked(C), W = V * 2.";
  EXPECT_THAT(holes_in(rules, "spent(ann, 5). blocked(ann). ?gold(ann) => false.", Measure::Conditions),
              ::testing::SizeIs(3));
  EXPECT_THAT(holes_in(rules, "spent(ann, 2000). blocked(ann). ?gold(ann) => false. ?gold(bob) => false.",
                       Measure::Conditions),
              ElementsAre("1: no test in which only `V > 1000` fails"));
  EXPECT_THAT(
      holes_in("n(N) :- N = #count { X : p(X), X > 0 }.", "p(0). ?n(N) => { N = 0 }.", Measure::Conditions),
      ElementsAre("1: no test in which only `p(X)` fails"));
}

TEST(RuleCoverage, AGuardFailsAloneThoughTheRestHasNoValue) {
  EXPECT_THAT(holes_in("mean(T / N) :- o(T, N), N != 0.", "o(10, 0). ?mean(X) => { }.", Measure::Conditions),
              ElementsAre("1: no test in which only `o(T, N)` fails"));
}

TEST(RuleCoverage, EndsWhereARecursionCountsDown) {
  EXPECT_THAT(holes_in("up(1). up(X + 1) :- up(X), X < 10.", "?up(0) => false.", Measure::Conditions),
              ElementsAre("1: no test in which only `X < 10` fails"));
}

TEST(RuleCoverage, GeneralisationSaysWhatToVary) {
  const auto holes_for = [](const std::string& facts) {
    return holes_in("q(X, Y) :- p(X, Y).", facts + "?q(X, Y) => true.", Measure::Generalisation);
  };
  EXPECT_THAT(holes_for("p(al, bo). p(cy, di)."), IsEmpty());
  EXPECT_THAT(holes_for("p(al, bo). p(al, di)."), ElementsAre("1: no test varies X (always al)"));
  EXPECT_THAT(holes_for("p(al, al). p(bo, bo)."), ElementsAre("1: no test in which X and Y differ"));
  EXPECT_THAT(holes_for("p(f(1), a). p(f(2), b)."),
              ElementsAre("1: no test gives X another form than f(_1)"));
}

TEST(RuleCoverage, AGoalMustBeMetInSomeModel) {
  const std::string rules = "a :- not b. b :- not a.\nc :- a, b.\nc :- a.";
  EXPECT_THAT(holes_in(rules, "?c => unknown.", Measure::Rules),
              ElementsAre("2: no test in which it applies"));
  EXPECT_THAT(holes_in(rules, "?c => unknown.", Measure::Conditions), IsEmpty());
  EXPECT_THAT(holes_in(rules, "well_founded: ?c => unknown.", Measure::Rules),
              ::testing::Each(HasSubstr("only some in which that is unknown")));
}

TEST(RuleCoverage, AConstraintNeedsATestThatBreaksIt) {
  EXPECT_THAT(holes_in("a. :- a, b.", "?a => true.", Measure::Rules),
              ElementsAre("1: no test is inconsistent because of it"));
  EXPECT_THAT(holes_in("a. :- a, b.", "b. ?a => inconsistent.", Measure::Rules), IsEmpty());
  EXPECT_THAT(holes_in("{ a }. :- a, b. :- not a.", "b. ?a => inconsistent.", Measure::Rules),
              ElementsAre("1: no test in which it applies"));
}

TEST(CoverageReports, GateTheExitStatusAndWriteLcov) {
  const Workspace files;
  files.write("r.lp", "a :- c.\nb :- c.\n#test \"t\" { c. ?a => true. }");
  EXPECT_EQ(files.run("abide check r.lp --min-coverage rules=50 --output c.info").status, 0);
  EXPECT_EQ(files.read("c.info"),
            "TN:\nSF:r.lp\nBRDA:1,0,0,0\nBRDA:1,0,1,1\nBRDA:2,0,2,0\nBRDA:2,0,3,0\nBRF:4\nBRH:1\nDA:1,1\nDA:"
            "2,0\nLF:2\nLH:1\nend_of_record\n");
  const Ran short_of = files.run("abide check r.lp --min-coverage 50.5 --output r.xml");
  EXPECT_EQ(short_of.status, 1);
  EXPECT_THAT(short_of.output, HasSubstr("1 of 2 (50%)   below the minimum of 50.5%"));
  EXPECT_THAT(files.read("r.xml"), HasSubstr("failures=\"3\""));
  EXPECT_EQ(files.run("abide check r.lp --min-coverage behaviors=1").status, 1);
  EXPECT_THAT(files.run("abide check r.lp --min-coverage rule=50").output,
              HasSubstr("did you mean `rules`?"));
}

TEST(CoverageReports, SumBehaviorsAndTemporalRulesOverTraces) {
  const Workspace files;
  files.write("s.speqtr", R"(behavior "b" when "w" ask@* AS a end
      nominal case "yes" a -> yes@* end  recovery case "no" a -> no@* end  recovery case "later" a -> later@* end
      prohibited case "crash" a -> crash@* end end)");
  files.write("s.tlr", "on \"ask\": { 1 < 2; }\non \"reset\": { 1 < 2; }\n");
  files.write("1.jsonl", "{\"t\":1,\"event\":\"ask\"}\n{\"t\":2,\"event\":\"yes\"}\n");
  files.write("2.jsonl", "{\"t\":1,\"event\":\"ask\"}\n{\"t\":2,\"event\":\"no\"}\n");
  const auto result = nlohmann::json::parse(
      files.run("abide check s.speqtr s.tlr 1.jsonl 2.jsonl --coverage --format json").output);
  EXPECT_EQ(
      result["coverage"]["measures"],
      nlohmann::json::parse(
          R"({"behaviors": {"met": 1, "total": 1}, "cases": {"met": 2, "total": 3}, "temporal_rules": {"met": 1, "total": 2}})"));
}

std::vector<std::string> mutants_with(MutantReport::Fate fate, const std::string& rules) {
  const Workspace files;
  std::vector<std::string> changes;
  for (const MutantReport& mutant : logic::mutate({{files.write("r.lp", rules)}}).mutants) {
    if (mutant.fate == fate) changes.push_back(mutant.change);
  }
  return changes;
}

TEST(Mutants, ThoseThatNoTestNoticesSurvive) {
  const std::string rules = R"(gold(C) :- spent(C, V), V > 1000, not blocked(C).
      #test "t" { spent(ann, 1200). spent(bob, 1000). ?gold(C) => { C = ann }. ?gold(ann) => false. })";
  EXPECT_THAT(mutants_with(MutantReport::Fate::Survived, rules),
              ElementsAre("`V > 1000` becomes `V > 1001`", "`not blocked(C)` is dropped"));
  EXPECT_THAT(mutants_with(MutantReport::Fate::Killed, rules), ::testing::SizeIs(5));
  const Workspace files;
  files.write("r.lp", rules);
  EXPECT_EQ(files.run("abide rules mutate r.lp --min-killed 71").status, 0);
  EXPECT_EQ(files.run("abide rules mutate r.lp --min-killed 72").status, 1);
}

TEST(Mutants, AreNotKilledByALimitOrByATestThatRetractsTheirRule) {
  EXPECT_THAT(mutants_with(MutantReport::Fate::RanAway,
                           R"(n(0). n(X + 1) :- n(X), X < 3. #test "t" { ?n(3) => true. })"),
              ElementsAre("`X < 3` is dropped"));
  EXPECT_THAT(
      mutants_with(MutantReport::Fate::Killed, R"(a :- b. b. #test "t" { #retract a :- b. ?a => false. })"),
      IsEmpty());
}

TEST(Suggestions, LieOnTheBoundaries) {
  const Workspace files;
  files.write("r.lp",
              "adult(P) :- born(P, B), @years_between(B, \"2026-03-01\") >= 18.\nfree(O) :- order(O, V), V * "
              "2 > 99.98, V != 0.01.");
  const std::string tests = files.run("abide rules suggest r.lp 2>/dev/null").output;
  for (const char* part :
       {"record what the rules do today", "\"2008-03-01\")", "\"2008-03-02\")", ", 49.99)", ", 50)"})
    EXPECT_THAT(tests, HasSubstr(part));
}

TEST(Suggestions, NameTheHolesThatTheyCannotReach) {
  const Workspace files;
  files.write("r.lp", "#defined n/1.\nodd(X) :- n(X), X > 5, X < 3.");
  EXPECT_THAT(files.run("abide rules suggest r.lp --output new.lp").output,
              ::testing::ContainsRegex("No facts were found.*r.lp:2.*no test in which it applies"));
  EXPECT_THAT(files.run("abide rules suggest r.lp --output new.lp").output, HasSubstr("this file exists"));
}

TEST(Suggestions, HoldNoSecret) {
  const Workspace files;
  files.write("r.lp", R"(password(ann, "hunter2"). admitted(U) :- typed(U, P), password(U, P).)");
  EXPECT_THAT(files.run("abide rules suggest r.lp; abide check r.lp --coverage").output,
              ::testing::Not(HasSubstr("hunter2")));
}

TEST(Suggestions, PassAndAchieveWhatTheyClaim) {
  for (unsigned seed = 0; seed < seeds(30) && !HasFailure(); ++seed) {
    const Workspace files;
    const std::string rules =
        naive::program_text(naive::RuleGenerator(seed, {.choices = seed % 3 != 1}).program());
    logic::RuleBase base{{files.write("r.lp", rules)},
                         {.semantics = {static_cast<logic::Semantics>(seed % 3)}}};
    const Suggestions suggestions = logic::propose_tests(base, 20);
    std::string tests;
    for (const std::string& test : suggestions.tests) tests += test;
    if (tests.empty()) continue;
    SCOPED_TRACE(rules + tests);
    base.files.push_back(files.write("new.lp", tests));
    const Result result = check({.files = base.files, .rules = base.options, .coverage = Minimums()});
    EXPECT_EQ(result.count(Verdict::Pass), suggestions.tests.size());
    for (const Measure measure : {Measure::Rules, Measure::Conditions, Measure::Generalisation})
      EXPECT_EQ(holes_of(result.coverage->goals, measure), holes_of(suggestions.after.goals, measure));
    EXPECT_EQ(logic::mutate(base).count(MutantReport::Fate::Killed),
              suggestions.mutation.count(MutantReport::Fate::Killed));
  }
}

}  // namespace
}  // namespace abide::testing
