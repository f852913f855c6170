// RIF and RuleML, and tests on other engines.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "logic/rules_support.h"
#include "naive/rules.h"
#include "report/report.h"
#include "support/seeds.h"

namespace abide::testing {
namespace {

using ::testing::HasSubstr;

constexpr std::array<const char*, 5> kExchanged{"rif", "rifps", "ttl", "ruleml", "lp"};

std::string every_verdict(const std::string& file, const logic::Options& options = {}) {
  const Result result = check({.files = {file}, .rules = options});
  std::string text = result.errors.empty() ? "" : as_text(result, {});
  for (const Check& one : result.checks) {
    text += fmt::format("{} {} {}\n", one.title(), to_string(one.verdict), one.counts.pass);
    for (const Finding& finding : one.findings) text += finding.mismatch->actual + "\n";
  }
  return text;
}

// Most of them fail, and so show their answers.
std::string tests_of_every_predicate(naive::RuleGenerator& generator) {
  std::string text;
  for (int test = 0; test < 2; ++test) {
    text += fmt::format("#test \"{}\" {{ {}\n", test,
                        test > 0 ? generator.fact().text() + " #retract d(1)." : "");
    for (const naive::RuleAtom& predicate : naive::all_predicates())
      text += fmt::format("?{} => {}.\n", predicate.text(), predicate.arguments.empty() ? "false" : "{ }");
    text += fmt::format("?some {} => false. ?p(X), not e(X, _) => ?q(X). }}\n",
                        generator.ground_query()[0].text());
  }
  return text;
}

TEST(RoundTrips, KeepTheVerdictsOfGeneratedPrograms) {
  const Workspace files;
  for (unsigned seed = 0; seed < seeds(60) && !HasFailure(); ++seed) {
    naive::RuleGenerator generator(seed, {.constraints = seed % 3 != 1, .choices = false});
    const std::string rules =
        naive::program_text(generator.program()) +
        std::array{"", "#semantics well_founded.", "#semantics stable, completion."}[seed % 3];
    const std::string file = files.write("r.lp", rules + tests_of_every_predicate(generator));
    for (const char* extension : kExchanged) {
      const std::string target = files.path(fmt::format("out.{}", extension));
      logic::convert({{file}}, target);
      EXPECT_EQ(every_verdict(target), every_verdict(file)) << extension << "\n" << files.read("r.lp");
    }
  }
}

constexpr const char* kEveryValue = R"(#division exact.
  v(-3). v(0.25). v(1 / 3). v(2 ** 70). v(""). v(" a<b>&\"c\"\\ \n*) é"). v(gold). v('Peter O\'Hara'). v('12'). v(true). v(a').
  v('<http://example.org/a#b>'). v('rif:list'(1, 'rif:list')). v('^^xs:date'("2026-03-31Z")). v('^^rdf:PlainLiteral'("hi@en")).
  'rif:frame'(o, k, 1). 'rif:member'(o, c). password(ann, "hunter2"). name("b"). name("a").
  half(X, N / 2 - 1) :- 'rif:frame'(X, k, N), 'rif:member'(X, c), N >= 1.
  first(A) :- name(A), name(B), A < B.
  loud(U) :- name(A), true = @rif("pred:contains", A, "a"), U = @rif("func:upper-case", A).
  -odd(X) :- name(X), X != "a".
  #test "a \"name\"" {
    #semantics stable, well_founded.
    ?v(X) => { }.  ?half(o, H) => { H = -0.5 }.  ?first(_A) => { _A = "a" }.  ?loud("A") => true.  ?-odd(_) => true.
    ?password(ann, "hunter2") => true.  well_founded: ?name(N) => { N = "a"; unknown: N = "b" }.
  }
  #test "changes" { #retract first(X) :- name(X), name(Y), X < Y.  #retract name(_).  first("z") :- not name(_).  ?first(F) => { F = "z" }. })";

TEST(RoundTrips, KeepEveryKindOfValueAndTest) {
  const Workspace files;
  const std::string file = files.write("r.lp", kEveryValue);
  const std::string values = files.run("abide rules ask 'v(X)' r.lp").output;
  for (const char* extension : kExchanged) {
    const Ran converted = files.run(fmt::format(
        "abide rules convert r.lp out.{0} && abide rules convert out.{0} back.lp 2>/dev/null", extension));
    ASSERT_EQ(converted.status, 0) << extension << converted.output;
    EXPECT_EQ(every_verdict(files.path("back.lp")), every_verdict(file)) << extension;
    EXPECT_EQ(files.run("abide rules ask 'v(X)' back.lp").output, values) << extension;
  }
  EXPECT_EQ(files.run("rapper -q -i turtle out.ttl | grep -c 'rif#Document'").output, "1\n");
}

TEST(RoundTrips, RefuseWhatTheTargetCannotSay) {
  for (const auto& [rules, extension, cause] : std::vector<std::array<std::string, 3>>{
           {"n(N) :- N = #count { X : p(X) }.", "rif", "RIF has no aggregates"},
           {"{ a }.", "ruleml", "RuleML has no choice rules"},
           {"r(round(X)) :- p(X).", "ttl", "RIF has no `round`"},
           {"s(a). s(b). t :- s(X), s(Y), X < Y.", "rifps", "no order on symbols"},
           {"#semantics well_founded. :- p(1).", "rif", "CLPWD, has no constraints"},
           {"q(f(X)) :- p(X), not p(0).", "rif", "CASPD, has no function terms"},
           {R"(d("2026-01-01"). due(D + 30) :- d(D).)", "rif", "RIF has no arithmetic on dates"},
           {R"(d("2026-01-01"). due(D + 30) :- d(D).)", "asp", "clingo has no arithmetic on dates"},
           {"h(X / 2) :- p(X).", "pl", "what dividing whole numbers means"},
           {"price(9.99).", "asp", "clingo has no decimals"},
           {"big(X * 3000000000) :- p(X).", "asp", "clingo has no numbers beyond 32 bits"},
           {"{ a }.", "pl", "SWI-Prolog has no choice rules"}}) {
    const Workspace files;
    files.write("r.lp", "p(1).\n" + rules);
    EXPECT_THAT(files.run("abide rules convert r.lp out." + extension + "; ls").output,
                ::testing::AllOf(HasSubstr(cause), HasSubstr("r.lp:2"), ::testing::Not(HasSubstr("out."))));
  }
}

std::string entails(const std::string& sentences, const std::string& goal,
                    const std::string& directives = "") {
  const Workspace files;
  files.write("p.rifps",
              fmt::format("Document({} Prefix(ex <http://example.org/>)\nGroup({}))", directives, sentences));
  files.write("c.rifps", goal);
  const std::string output =
      files.run("abide rules ask --goal-file c.rifps p.rifps --max-atoms 100000").output;
  return output.starts_with("error") ? output : output.substr(0, output.find_first_of(" \n"));
}

TEST(Rif, HasFramesMembersListsAndLocalConstants) {
  const std::string shop =
      "ex:ann[ex:spent->900 ex:tags->List(1 List())] ex:ann # ex:Customer _p(_a) "
      "(* ex:rule *) Forall ?c (?c[ex:tier->\"gold\"] :- And(?c # ex:Customer Or(ex:staff(?c) Exists ?v "
      "(And(?c[ex:spent->?v] External(pred:numeric-greater-than(?v 500)))))))"
      "ex:staff(ex:bob)";
  EXPECT_EQ(entails(shop, "ex:ann[ex:tier->\"gold\" ex:spent->\"900.0\"^^xs:decimal]"), "true");
  EXPECT_EQ(entails(shop, "Or(ex:bob[ex:tier->\"gold\"] ex:ann[ex:tags->List(1)] ex:unheard())"), "false");
  EXPECT_EQ(entails(shop, "_p(_a)"), "false");
}

TEST(Rif, TheDialectChoosesTheSemantics) {
  const std::string either = "ex:a() :- Naf ex:b()  ex:b() :- Naf ex:a()  ex:c() :- Or(ex:a() ex:b())";
  EXPECT_EQ(entails(either, "ex:c()", "Dialect(\"RIF-CASPD\")"), "true");
  EXPECT_EQ(entails(either, "ex:c()", "Dialect(\"RIF-CLPWD\")"), "unknown");
  EXPECT_EQ(entails("ex:a() Neg ex:a()", "ex:a()", "Dialect(\"RIF-CASPD\")"), "inconsistent");
}

TEST(Rif, AGroundGoalIsAnsweredInAnInfiniteModel) {
  const std::string counting =
      "ex:n(0) Forall ?x (ex:n(External(func:numeric-add(?x 1))) :- ex:n(?x)) ex:far() :- ex:n(5000)";
  EXPECT_EQ(entails(counting, "ex:far()"), "true");
  EXPECT_THAT(entails(counting, "ex:n(-1)"), HasSubstr("may never end"));
}

TEST(Rif, BuiltInsFollowXPath) {
  for (
      const char* equation :
      {R"(External(func:substring("añbcd" 2 2)) = "ñb")",
       R"(External(func:upper-case("straße")) = "STRASSE")",
       R"x(External(func:replace("a-b-c" "-(.)" "<$1>")) = "a<b><c>")x",
       R"(External(func:encode-for-uri("a b/é")) = "a%20b%2F%C3%A9")",
       R"(External(func:numeric-divide(7 2)) = 3.5)", R"(External(func:numeric-integer-divide(-7 2)) = -3)",
       R"(External(func:numeric-add(0.5 1.0E0)) = "1.5"^^xs:double)",
       R"(External(xs:integer("-2.7"^^xs:double)) = -2)",
       R"(External(func:subtract-dates("2024-03-01"^^xs:date "2024-02-01"^^xs:date)) = "P29D"^^xs:dayTimeDuration)",
       R"(External(func:add-yearMonthDuration-to-date("2026-01-31Z"^^xs:date "P1M"^^xs:yearMonthDuration)) = "2026-02-28+00:00"^^xs:date)",
       R"(External(func:add-dayTimeDuration-to-time("23:30:00"^^xs:time "PT45M0.5S"^^xs:dayTimeDuration)) = "00:15:00.5"^^xs:time)",
       R"(External(pred:dateTime-equal("2026-01-01T01:00:00+01:00"^^xs:dateTime "2025-12-31T24:00:00Z"^^xs:dateTime)))",
       R"(External(func:sublist(List(1 2 3 4) 1 -1)) = List(2 3))",
       R"(External(pred:is-literal-not-byte(128)))",
       R"(External(pred:matches-language-range("x"@de-Latn-AT "de-at")))",
       R"(Exists ?i (And(External(pred:iri-string(?i "http://example.org/a")) ex:a(?i))))"})
    EXPECT_EQ(entails("ex:a(ex:a) ex:ok() :- " + std::string(equation), "ex:ok()"), "true") << equation;
}

TEST(Rif, MistakesAreNamedWithTheirLines) {
  for (const auto& [sentences, cause] : std::vector<std::array<std::string, 2>>{
           {"ex:p(?x) :- ex:q(?x)", "`?x` is free"},
           {"Forall ?x (ex:p(?x) :- Or(ex:q(?x) ex:r()))", "unsafe"},
           {"ex:p(\"2026-02-30\"^^xs:date)", "is no `xs:date`"},
           {"ex:p() :- External(pred:contain(\"a\" \"a\"))", "did you mean `pred:contains`?"},
           {"ex:a ## ex:b", "no subclasses"},
           {"ex:a = ex:b", "no `Equal` as a conclusion"},
           {"zz:p()", "is not declared"}})
    EXPECT_THAT(entails(sentences, "ex:p()"), ::testing::AllOf(HasSubstr(cause), HasSubstr("p.rifps:2")));
  EXPECT_THAT(entails("", "ex:p()", "Import(<http://example.org/g> <http://www.w3.org/ns/entailment/RDF>)"),
              HasSubstr("no imports of RDF or OWL"));
}

std::string inspecting(const std::string& name, const std::string& content) {
  const Workspace files;
  files.write("private.txt", "confidential");
  files.write(name, content);
  return files.run("abide inspect " + name).output;
}

TEST(Rif, OnlyInternalEntitiesAreExpandedAndOnlySoFar) {
  const std::string fact =
      R"(]><Atom xmlns="http://www.w3.org/2007/rif#"><op><Const type="http://www.w3.org/2007/rif#iri">urn:p</Const></op>
      <args><Const type="http://www.w3.org/2001/XMLSchema#string">&e;</Const></args></Atom>)";
  EXPECT_THAT(inspecting("r.rif", "<!DOCTYPE Atom [<!ENTITY e \"inner\">" + fact), HasSubstr("(\"inner\")"));
  EXPECT_THAT(inspecting("r.rif", "<!DOCTYPE Atom [<!ENTITY e SYSTEM \"private.txt\">" + fact),
              ::testing::AllOf(HasSubstr("is external"), ::testing::Not(HasSubstr("confidential"))));
  std::string doubling = "<!DOCTYPE Atom [<!ENTITY e0 \"ha\">";
  for (int i = 1; i < 35; ++i) doubling += fmt::format("<!ENTITY e{0} \"&e{1};&e{1};\">", i, i - 1);
  EXPECT_THAT(inspecting("r.rif", doubling + "<!ENTITY e \"&e34;\">" + fact),
              HasSubstr("expand to too much"));
}

TEST(Rif, DeepAndCircularInputIsRefused) {
  std::string formulas;
  std::string resources = "<urn:s> <urn:p> ";
  for (int i = 0; i < 100'000; ++i) formulas += "And(", resources += "[ <urn:p> ";
  EXPECT_THAT(inspecting("r.rifps", formulas), HasSubstr("may nest"));
  EXPECT_THAT(inspecting("r.ttl", resources), HasSubstr("nests too deep"));
  EXPECT_THAT(inspecting("r.ttl",
                         "@prefix : <http://www.w3.org/2007/rif#> . [] a :Document ; :payload _:g . _:g a "
                         ":Group ; :sentences ( _:g ) ."),
              HasSubstr("hold themselves"));
}

TEST(RuleMl, ReadsCompactAndStripedRulesAndTheirTests) {
  const Workspace files;
  files.write("r.ruleml", R"(<RuleML xmlns="http://ruleml.org/spec"><Assert>
    <Implies><then><Atom><op><Rel>may drive</Rel></op><arg index="2"><Var>car</Var></arg><arg index="1"><Var>who</Var></arg></Atom></then>
      <if><And><Atom><Rel>owns</Rel><slot><Ind>what</Ind><Var>car</Var></slot><Var>who</Var></Atom><Naf><Atom><Rel>banned</Rel><Var>who</Var></Atom></Naf></And></if></Implies>
    <Atom><Rel>banned</Rel><Ind>Bo B</Ind></Atom><Atom><Rel>banned</Rel><Ind>Al A</Ind></Atom></Assert>
    <Retract><Atom><Rel>banned</Rel><Ind>Al A</Ind></Atom></Retract>
    <Test><vvi><TestSuite><evaluation><Profile type="ruleml:Well-Founded-Semantics"/></evaluation>
      <testbase><Assert><Atom><Rel>owns</Rel><Ind>Al A</Ind><slot><Ind>what</Ind><Ind>7</Ind></slot></Atom>
        <Atom><Rel>owns</Rel><Ind>Bo B</Ind><slot><Ind>what</Ind><Ind>8</Ind></slot></Atom></Assert></testbase>
      <vvi><TestItem><do><Query><Atom><Rel>may drive</Rel><Var>X</Var><Var>Y</Var></Atom></Query></do>
        <expectedResult><Answer><degree><Data>1</Data></degree><Equal><Var>X</Var><Ind>Al A</Ind></Equal><Equal><Var>Y</Var><Data>7</Data></Equal></Answer></expectedResult>
      </TestItem></vvi></TestSuite></vvi></Test></RuleML>)");
  EXPECT_EQ(every_verdict(files.path("r.ruleml")), "test suite 1 [well_founded] pass 1\n");
}

TEST(RuleMl, AConditionAsksForASortAndDoesNotStateIt) {
  const Workspace files;
  files.write(
      "r.ruleml",
      R"(<RuleML xmlns="http://ruleml.org/spec"><Assert><Atom><Rel>p</Rel><Ind type="Dog">rex</Ind></Atom>
    <Implies><Atom><Rel>p</Rel><Ind type="Cat">rex</Ind></Atom><Atom><Rel>q</Rel><Ind>cat</Ind></Atom></Implies>
    <Implies><Atom><Rel>p</Rel><Var type="Dog">x</Var></Atom><Atom><Rel>q</Rel><Var>x</Var></Atom></Implies></Assert></RuleML>)");
  EXPECT_EQ(files.run("abide rules ask 'q(X)' r.ruleml").output, "true  1 true, 0 unknown\n  X = rex\n");
}

TEST(Engines, TheMetaTestsShowTheirSemantics) {
  for (const auto& [rules, goal, stable, founded] : std::vector<std::array<std::string, 4>>{
           {"a :- not b. b :- not a. c :- a. c :- b.", "c", "true", "unknown"},
           {"p :- p. q :- not p.", "q", "true", "true"},
           {"p :- r. r :- p. q :- not p.", "q", "true", "true"},
           {"p :- not p. q.", "q", "inconsistent", "true"},
           {"p :- p. p :- not p.", "p", "inconsistent", "unknown"},
           {"a :- not b. b :- not a. p :- not p. p :- a.", "a", "true", "unknown"},
           {"a :- not b. b :- not a. p :- not p. p :- a. p.", "a", "unknown", "unknown"}}) {
    const Result result =
        run_rule_tests(fmt::format("{0} #test \"t\" {{ stable: ?{1} => {2}. well_founded: ?{1} => {3}. }}",
                                   rules, goal, stable, founded),
                       {.engines = {"clingo", "swipl"}});
    EXPECT_EQ(result.count(Verdict::Pass), 4) << as_text(result, {});
  }
}

void expect_engine_to_agree(const std::string& rules, const std::string& engine) {
  const Result result = run_rule_tests(
      rules, {.semantics = {engine == "clingo" ? logic::Semantics::Stable : logic::Semantics::WellFounded},
              .engines = {engine}});
  EXPECT_EQ(result.count(Verdict::Pass) + result.count(Verdict::Fail), result.checks.size())
      << rules << as_text(result, {});
  EXPECT_FALSE(result.checks.empty()) << as_text(result, {});
  for (const Check& one : result.checks)
    EXPECT_TRUE(one.disagreements.empty()) << rules << as_text(result, {});
}

TEST(Engines, AgreeWithAbideOnGeneratedPrograms) {
  for (unsigned seed = 0; seed < seeds(30) && !HasFailure(); ++seed) {
    naive::RuleGenerator generator(seed, {.choices = seed % 2 == 0});
    const std::string rules = naive::program_text(generator.program());
    // clingo 5.4 cannot leave out an argument of a classical negation.
    if (!rules.contains("-q(_)"))
      expect_engine_to_agree(rules + tests_of_every_predicate(generator), seed % 2 == 0 ? "clingo" : "swipl");
  }
}

TEST(Engines, AgreeWithAbideOnValuesAndArithmetic) {
  const std::string rules =
      R"(#division integer. v(-3). v("a \"é\"\n"). v('Peter O\'Hara'). v(f(a', (1, _b))). v(dynamic). length(1..4). atom(0).
      r(1, X * X - 7 / X) :- length(X).  r(2, X \ 3 + |-X| ** 2) :- length(X + 1).  r(3, 6 / X) :- atom(X), X != 0.  r(4, Y) :- v(f(_, (Y, _))), Y = 0..2.
      r(5, S) :- S = #sum { X : length(X), X > 1 }.  r(6, M) :- M = #max { X : length(X) }, not #min { X : atom(X), X > 0 } < 9.  r(7, N) :- N = { length(X) }.
      e(M) :- M = #max { X : v(X), X != -3 }.  e(M) :- M = #min { X : atom(X), X > 0 }.  e(M + 1) :- M = #max { X : atom(X), X > 0 }.  e(1) :- 'Zed' < a.
      #test "t" { ?e(X) => { }. ?v(X) => { }. ?r(K, V) => { }. ?r(K, V), K > 2 => { }. })";
  expect_engine_to_agree(rules, "clingo");
  expect_engine_to_agree(rules, "swipl");
  expect_engine_to_agree(
      R"(#division exact. p(19.99). r(round(X * 0.85, 2), X / 3, 2 ** 70) :- p(X), X > 19. #test "t" { ?r(A, B, C) => { }. })",
      "swipl");
}

TEST(Engines, WhatKeepsOneFromAnsweringIsItsOwnOutcome) {
  const Workspace files;
  const auto outcomes = [&](const std::string& rules, const std::string& before) {
    files.write("r.lp", rules);
    std::string text;
    const auto result = nlohmann::json::parse(
        files.run(before + " \"$(command -v abide)\" check r.lp --engine clingo --timeout 1 --format json")
            .output);
    for (const auto& one : result["checks"])
      text += one.value("outcome", one["verdict"].get<std::string>()) + " ";
    return text;
  };
  const std::string squares =
      R"(big :- n(X), X * X > 0. #test "wraps" { n(65536). ?big => true. } #test "fits" { n(3). ?big => true. })";
  EXPECT_EQ(outcomes(squares, ""), "pass unsupported pass pass ");
  EXPECT_EQ(outcomes(R"(p(0.5). #test "t" { ?p(1) => false. })", ""), "pass unsupported ");
  EXPECT_EQ(outcomes(R"(p("2026-01-01"). q(D + 1) :- p(D). #test "t" { ?q(1) => false. })", ""),
            "pass unsupported ");
  files.write("r.lp", R"(a. #test "t" { stable: ?a => true. })");
  EXPECT_THAT(files.run("abide check r.lp --engine swipl").output, HasSubstr("swipl judged nothing"));
  const std::string plain = R"(a. #test "t" { ?a => true. })";
  EXPECT_EQ(outcomes(plain, "env PATH=/nowhere"), "pass missing ");
  files.write("clingo", "#!/bin/sh\nexec sleep 30\n");
  EXPECT_EQ(outcomes(plain, "chmod +x clingo; env PATH=\"$PWD:$PATH\""), "pass timeout ");
  files.write("clingo", "#!/bin/sh\nexit 0\n");
  EXPECT_EQ(outcomes(plain, "env PATH=\"$PWD:$PATH\""), "pass failed ");
}

}  // namespace
}  // namespace abide::testing
