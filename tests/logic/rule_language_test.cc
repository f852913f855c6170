// What rules mean, and what is refused.
#include <gmock/gmock.h>

#include "logic/rules_support.h"

namespace abide::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string value_of_term(const std::string& term, const std::string& directives = "") {
  const std::string answer = answer_to("v(X)", directives + "v(" + term + ").");
  return answer.starts_with("X = ") ? answer.substr(4) : answer;
}

TEST(RuleSemantics, TheProbesTellThemApart) {
  const std::string either = "a :- not b. b :- not a. ";
  for (const auto& [rules, goal, stable, founded, completion] : std::vector<std::array<std::string, 5>>{
           {either + "c :- a. c :- b.", "c", "true", "unknown", "true"},
           {"p :- p. q :- not p.", "q", "true", "true", "unknown"},
           {"p :- not p. q.", "q", "inconsistent", "true", "inconsistent"},
           {"p :- p. p :- not p.", "p", "inconsistent", "unknown", "true"},
           {either + "p :- not p. p :- a.", "a", "true", "unknown", "true"},
           {either, "a, b", "false", "unknown", "false"},
           {either, "some a", "true", "unknown", "true"},
           {"p. -p.", "p", "inconsistent", "inconsistent", "inconsistent"}}) {
    EXPECT_EQ(answer_to(goal, rules, "stable"), stable) << rules;
    EXPECT_EQ(answer_to(goal, rules, "well_founded"), founded) << rules;
    EXPECT_EQ(answer_to(goal, rules, "completion"), completion) << rules;
  }
}

TEST(RuleSemantics, CompletionGroundsAtomsThatOnlySupportThemselves) {
  EXPECT_EQ(answer_to("p(X)", "d(a). d(b). p(X) :- p(X).", "completion"), "unknown: X = a; unknown: X = b");
  EXPECT_EQ(answer_to("p(new)", "d(a). p(X) :- p(X).", "completion"), "unknown");
  EXPECT_THAT(answer_to("p(X)", "p(0). p(X + 1) :- p(X), X < 3.", "completion"), HasSubstr("positive cycle"));
}

TEST(RuleSemantics, WellFoundedRefusesWhatItGivesNoMeaning) {
  EXPECT_THAT(answer_to("a", "{ a }.", "well_founded"), HasSubstr("a choice rule has no meaning"));
  EXPECT_THAT(answer_to("n(X)", "p(1) :- not p(1). n(N) :- N = #count { X : p(X) }.", "well_founded"),
              HasSubstr("aggregate over unknown atoms"));
}

TEST(RuleValues, NumbersAreExact) {
  for (const auto& [term, value] :
       std::vector<std::array<std::string, 2>>{{"19.99 * 3", "59.97"},
                                               {"7.0", "7"},
                                               {"0.1 + 0.2", "0.3"},
                                               {"2147483647 + 1", "2147483648"},
                                               {"2 ** 70", "1180591620717411303424"},
                                               {"-7 \\ 2", "-1"},
                                               {"round(2.5)", "3"},
                                               {"round(-2.5)", "-3"},
                                               {"round(2.675, 2)", "2.68"},
                                               {"round(2.665, 2, half_even)", "2.66"},
                                               {"round(1250, -2)", "1300"},
                                               {"floor(-0.5) + ceil(0.5) + |-3|", "3"}})
    EXPECT_EQ(value_of_term(term), value) << term;
}

TEST(RuleValues, DivisionMustSayWhatItMeans) {
  EXPECT_THAT(value_of_term("7 / 2"), HasSubstr("leaves a remainder"));
  EXPECT_EQ(value_of_term("8 / 2"), "4");
  EXPECT_EQ(value_of_term("-7 / 2", "#division integer."), "-3");
  EXPECT_EQ(value_of_term("7 / 2", "#division exact."), "3.5");
  EXPECT_EQ(value_of_term("1 / 3 * 3", "#division exact."), "1");
}

TEST(RuleValues, DatesAreStringsWithArithmetic) {
  EXPECT_EQ(value_of_term(R"("2024-02-28" + 2)"), R"("2024-03-01")");
  EXPECT_EQ(value_of_term(R"("2025-01-01" - "2024-01-01")"), "366");
  EXPECT_EQ(value_of_term(R"(@add_months("2026-01-31", 1))"), R"("2026-02-28")");
  EXPECT_EQ(value_of_term(R"(@years_between("2000-03-02", "2026-03-01"))"), "25");
  EXPECT_EQ(value_of_term("@weekday(@date(2026, 3, 1))"), "7");
  EXPECT_THAT(value_of_term("@date(2026, 2, 30)"), HasSubstr("no such date"));
  EXPECT_THAT(answer_to("late", R"(late :- "2026-31-01" > "2026-03-01".)"),
              HasSubstr("a date cannot be ordered against other text"));
  EXPECT_THAT(value_of_term("2026-03-01"), HasSubstr("this would subtract"));
}

TEST(RuleValues, AFaultIsAnErrorUnlessAnotherConditionGuardsIt) {
  EXPECT_EQ(answer_to("r(Y)", "n(0). n(2). r(Y) :- n(X), Y = 4 / X, X != 0."), "Y = 2");
  EXPECT_EQ(answer_to("r(Y)", "n(0). n(2).\nr(Y) :- n(X), Y = 4 / X."),
            "line 2: division by zero, with X = 0");
  EXPECT_THAT(answer_to("big", R"(n("12"). big :- n(X), X > 5.)"),
              HasSubstr("cannot be ordered against text"));
}

TEST(RuleErrors, AnUnsafeRuleNamesItsVariable) {
  EXPECT_THAT(answer_to("p(X)", "q(1).\np(X) :- q(Y), not q(X)."),
              StartsWith("line 2: the variable `X` is unsafe"));
}

TEST(RuleErrors, OtherConstructsAreRefusedByName) {
  for (const auto& [rules, name] :
       std::vector<std::array<std::string, 2>>{{"a; b.", "disjunction"},
                                               {"a. p(1; 2).", "pools"},
                                               {"a :- p(X) : q(X).", "conditional literals"},
                                               {"a. :~ a. [1]", "weak constraints"},
                                               {"a. #minimize { 1 : a }.", "#minimize"},
                                               {"a :- not not a.", "double negation"},
                                               {"#external a.", "#external"},
                                               {"a :- #count { 1 : a } > 0.", "recursive"},
                                               {"a :- 1 < 2 < 3.", "chains of comparisons"}})
    EXPECT_THAT(answer_to("a", rules), ::testing::AllOf(StartsWith("line 1: "), HasSubstr(name)));
}

TEST(RuleErrors, NamesThatMatchNothingArePointedOut) {
  EXPECT_THAT(answer_to("discont(X)", "discount(1)."), HasSubstr("`discont/1` occurs nowhere"));
  const Result result =
      run_rule_tests(R"(customer(gold). tier("gold"). a :- custmer(_). #test "t" { ?a => false. })");
  ASSERT_EQ(result.warnings.size(), 2);
  EXPECT_EQ(result.warnings[0].help, "did you mean `customer/1`?");
  EXPECT_THAT(result.warnings[1].message, HasSubstr("both used"));
}

TEST(RuleErrors, EndlessWorkNamesItsRule) {
  const Result grounding =
      run_rule_tests("n(0).\nn(X + 1) :- n(X).\n#test \"t\" { ?n(1) => true. }", {.max_atoms = 1000});
  EXPECT_EQ(grounding.verdict(), Verdict::Error);
  EXPECT_EQ(grounding.errors.at(0).place.line, 2);
  const Result search = run_rule_tests(
      "p(1..15). h(1..14).\n1 { in(P, H) : h(H) } 1 :- p(P). :- in(P, H), in(Q, H), P < Q.\n#test \"t\" { "
      "?p(1) => true. }",
      {.timeout = 0.2});
  EXPECT_EQ(search.verdict(), Verdict::Error);
  EXPECT_EQ(search.checks.at(0).reason->place.line, 2);
}

TEST(RuleErrors, DeepNestingIsRefused) {
  EXPECT_THAT(value_of_term(std::string(100'000, '(')), HasSubstr("may nest"));
  EXPECT_THAT(answer_to("t(X)", "t(a). t(f(X)) :- t(X)."), HasSubstr("would nest"));
  EXPECT_THAT(value_of_term("9 ** 9 ** 9"), HasSubstr("10,000 digits"));
}

TEST(RuleExplanations, TrueHasADerivationAndFalseTheBlockingConditions) {
  const std::string rules =
      "spent(ann, 1200).\nspent(bob, 1000).\ngold(C) :- spent(C, V), V > 1000.\ngold(C) :- staff(C).";
  EXPECT_EQ(told_why("gold(ann)", rules),
            "true\n"
            "  gold(ann) is true, by gold(C) :- spent(C, V), V > 1000.  r.lp:3\n"
            "  ├─ spent(ann, 1200) is a fact  r.lp:1\n"
            "  └─ 1200 > 1000 holds\n");
  EXPECT_THAT(told_why("gold(bob)", rules),
              ::testing::AllOf(HasSubstr("1000 > 1000 does not hold"), HasSubstr("staff(bob) is false")));
}

TEST(RuleExplanations, UnknownHasALoopOrTwoModels) {
  const std::string rules = "a :- not b. b :- not a. c :- a.";
  EXPECT_THAT(told_why("c", rules, "well_founded"), HasSubstr("a depends on itself through `not`"));
  EXPECT_THAT(told_why("c", rules), HasSubstr("two models differ on it"));
}

TEST(RuleExplanations, InconsistentHasOnlyTheRulesInConflict) {
  const std::string told = told_why("x", "x :- not y. y :- not x.\nq.\np :- not p, q.");
  EXPECT_THAT(told, HasSubstr("p :- not p, q.  r.lp:3"));
  EXPECT_THAT(told, ::testing::Not(HasSubstr("not y")));
}

}  // namespace
}  // namespace abide::testing
