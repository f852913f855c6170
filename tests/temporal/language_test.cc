// Temporal rules: a few lines of rules, a few events, and what they print or break.
#include <gmock/gmock.h>

#include "support/spans.h"
#include "support/workspace.h"

namespace abide::testing {
namespace {

using ::testing::HasSubstr;

Result run_rules(const std::string& rules, const std::string& trace, bool log = false,
                 const TraceOptions& options = {}) {
  const Workspace files;
  files.write("part.tlr", "on A: print \"imported\";");
  return check({.files = {files.write("r.tlr", rules), files.write("trace", trace)},
                .trace = options,
                .judging = {.max_findings = 0},
                .log = log});
}

// With `|` between them, or the first error.
std::string printed(const std::string& rules, const std::string& trace = "A;",
                    const TraceOptions& options = {}) {
  const Result result = run_rules(rules, trace, true, options);
  if (!result.errors.empty())
    return "line " + std::to_string(result.errors[0].place.line) + ": " + result.errors[0].message;
  for (const Check& check : result.checks) {
    if (check.verdict == Verdict::Error) return check.reason->message;
  }
  std::vector<std::string> lines;
  for (const std::string_view line : split(result.log, '\n')) {
    if (line.ends_with(" >>"))
      lines.emplace_back(line.substr(line.find("<< ") + 3, line.size() - line.find("<< ") - 6));
  }
  return join(lines, "|");
}

// Of each rule: its verdict, its runs that passed, and the lines of its findings.
std::string verdicts(const std::string& rules, const std::string& trace, const TraceOptions& options = {}) {
  const auto describe = [&](bool log) {
    std::vector<std::string> parts;
    for (const Check& check : run_rules(rules, trace, log, options).checks) {
      std::string& part =
          parts.emplace_back(std::string(to_string(check.verdict)) + " " + std::to_string(check.counts.pass));
      for (const Finding& finding : check.findings)
        part.append(finding.verdict == Verdict::Fail ? " !" : " ?").append(std::to_string(finding.line));
    }
    return join(parts, ", ");
  };
  EXPECT_EQ(describe(false), describe(true));
  return describe(false);
}

TEST(Terms, HaveTheValuesOfTheManual) {
  for (const auto& [term, value] : std::initializer_list<std::pair<std::string, std::string>>{
           {"8/4/2", "1.0"},
           {"2**3*2", "16.0"},
           {"-2**2", "-4.0"},
           {"2**-1", "0.5"},
           {"-7 % 3", "2.0"},
           {"1/3", "0.333333333333"},
           {"1e11, 99999999999, 0.0001, 0.00001, -0", "1e+1199999999999.00.00011e-05-0.0"},
           {"0b11.0000 + 0x21 + 0o7 + .5", "88.5"},
           {"1 << 4 | 3 & 6 ^ 1", "19.0"},
           {"0xFFFFFFFFFFFFFFFF & 0xFF", "255.0"},
           {"0xFFFFFFFFFFFFFFFF == 0xFFFFFFFFFFFFFFFE", "False"},
           {"not false and false", "False"},
           {"true ^ true", "False"},
           {"1 == \"1\"", "False"},
           {"\"a\" + \"\\\"\\n\"", "a\"\\n"},
           {"A.x, A.x < 1, A.x + 1, B.time(), B.count()", "NoneFalseNone-1e+370"},
           {"A.count() / 2, A.count() + A.count()", "0.52"},
           {"[1, \"b\", [2],][-2:], {\"k\": 2, true: [3],}", "[b, [2.0]]{k: 2.0, True: [3.0]}"},
           {"2 in [1, 2], \"k\" not in {}", "TrueTrue"},
           {"\"a,b\".split(\",\"), \"aXa\".replace(\"a\", \"b\")", "[a, b]bXb"},
           {"[5, 6, 5].count(5), [5, 6].key(6), [5][3]", "21None"},
           {"sqrt(16), max([1, 3, 2]), min(4, 2), atan2(0, 1), abs(-2)", "4.03.02.00.02.0"}})
    EXPECT_EQ(printed("print " + term + ";"), value) << term;
}

TEST(Statements, ChangeVariablesAndShareContainers) {
  EXPECT_EQ(printed("on A: { n += 2; n *= 3; n <<= 1; print n++, ++n, n--; n -= n; print n; }"),
            "12.014.014.0|0.0");
  EXPECT_EQ(printed("on A: { a = []; b = a; b[2] = 1; a.insert(0, 7); print a.pop(), a; }"),
            "1.0[7.0, None, None]");
  EXPECT_EQ(
      printed("on A: { m = {2: 0, 1: 0, 3: 0}; for k in m: if k == 1: m.delete(k); m[1] += 5; print m, k; }"),
      "{2.0: 0.0, 3.0: 0.0, 1.0: 5.0}3.0");
  EXPECT_EQ(
      printed("on A: switch A.v: { else: print \"other\"; < 2: print \"small\"; in [2]: print \"two\"; }",
              "A(v=1); A(v=2); A(v=3);"),
      "small|two|other");
  EXPECT_EQ(printed("on $INIT: { x = 1; f = function(x) { g(); x > 0; }; g = function(): { print x; }; } on "
                    "A: print f(5), f(0);"),
            "1.0|1.0|TrueFalse");
}

TEST(Events, HaveNamedAndPlacedArguments) {
  EXPECT_EQ(printed("on A: { i = 1; print A[0], A[i], A.name, A.from[1], A.time, A.count(); }",
                    "\"p.c\":8: 2: A(40, name=\"ml\",\n from=[1, {\"k\": -2}]);"),
            "40.0mlml{k: -2.0}2.01");
  EXPECT_EQ(printed("print $event.name, $time; on $END: print $time;",
                    "X; { Y; Z; } 4.5;\n# note\n7: X; X; 7: Y; 9;"),
            "X0.0|Y1e-06|Z1e-06|X7.0|X7.000001|Y7.000001|9.0");
  EXPECT_EQ(printed("on A: send B(1, k=A.v + 1); on B: print B[0], B.k, $event.name, A;", "A(v=1);"),
            "1.02.0BTrue");
}

TEST(Events, ThatAreMalformedNeverPass) {
  for (const char* entry : {"Segmentation fault", "3: BUZZ!", "A(ip=1.2.3.4);", "A(x=word);", "0.5: A;"})
    EXPECT_THAT(printed("A;", std::string("1: A;\n") + entry + "\n4: A;\n"),
                ::testing::StartsWith("line 2: "))
        << entry;
  EXPECT_EQ(column("k.1", "A(k=[1, \"};\"]);\n{ B; # }\n C(k=[2, 3]); }\n5: D(k=[4"), "};|-|3|warning at 4");
}

TEST(Rules, RunInTheOrderOfTheManual) {
  EXPECT_EQ(printed("state_machine A, B; from B: print 6; print 4; space s: print 5; once B: print 3; on B: "
                    "print 2; on A->B: print 1;",
                    "A; B;"),
            "4.0|5.0|1.0|2.0|3.0|4.0|5.0|6.0");
  EXPECT_EQ(printed("import \"part.tlr\" as p; on B: freeze p; on C: unfreeze p; on A: print \"own\";",
                    "A; B; A; C; A;"),
            "own|imported|own|own|imported");
}

TEST(Rules, FailWhereTheOriginalStaysSilent) {
  EXPECT_EQ(
      verdicts("state_machine A, B; once B: false; on A->B: false; on B: for x in [1, 0, 1]: x;", "A;\nB;\n"),
      "fail 0 !2, fail 0 !2, fail 0 !2");
  EXPECT_EQ(verdicts("on A: send B; on B: false;", "A;"), "fail 0 !1, fail 0 !1");
  EXPECT_EQ(verdicts("on A: A.levle < 9;", "A(level=1);"), "fail 0 !1");
  EXPECT_EQ(verdicts("not A;", "4: A;\n4: B;\n5: B;\n6: B;\n"), "fail 2 !1 !2");
  EXPECT_EQ(verdicts("on $INIT: n = 0; on B: true; if B: true; on A: n = 1;", "A;"),
            "vacuous 0, vacuous 0, pass 1");
  EXPECT_EQ(verdicts("on $END: A.count() == 0;", ""), "vacuous 0");
}

TEST(Rules, ThatWereLeftOffTheAgendaSeeEveryChange) {
  EXPECT_EQ(verdicts("on $INIT: { a = [0]; b = a; } on SET: b[0] = SET.v; a[0] == 0;",
                     "X;\nX;\nSET(v=1);\nX;\nSET(v=0);\nX;\n"),
            "pass 2, fail 4 !3 !4");
  EXPECT_EQ(
      verdicts("space s: not A; on OFF: freeze s; on ON: unfreeze s;", "X;\nX;\nOFF;\nA;\nON;\nX;\nA;\nX;\n"),
      "fail 5 !7, pass 1, pass 1");
  EXPECT_EQ(verdicts("from A to B: not E;", "E;\nA;\nX;\nX;\nB;\nE;\nA;\nE;\nX;\n"), "fail 5 !8");
}

TEST(Deadlines, AreJudgedWhenTheSpanClosesAndAtTheEnd) {
  const std::string rule = "from REQ to ACK: $time_alert < 0.1;";
  EXPECT_EQ(verdicts(rule, "0.2: REQ;\n0.3: ACK;\n"), "fail 1 !2");
  EXPECT_EQ(verdicts(rule, "0: REQ;\n"), "pending 1 ?1");
  EXPECT_EQ(verdicts(rule, "0: REQ;\n0.05: ACK;\n1: REQ;\n"), "pass 3 ?3");
  EXPECT_EQ(verdicts(rule, "0: REQ;\n5;\n"), "fail 1 !1");
  EXPECT_EQ(verdicts("from REQ to ACK: { not ACK; if REQ.urgent: $time_alert < 1; }",
                     "0: REQ(urgent=false);\n5: ACK;\n"),
            "pass 1");
}

TEST(RunTimeErrors, NameBothLinesAndEndTheJudging) {
  const Result result = run_rules("true;\non B: 1 / B.n > 0;", "A;\nB(n=0);\n");
  EXPECT_EQ(result.checks.at(0).verdict, Verdict::Skipped);
  EXPECT_THAT(result.checks.at(1).reason->message, ::testing::MatchesRegex("division by zero, at .*trace:2"));
  EXPECT_EQ(result.checks.at(1).reason->place.line, 2);
  for (const auto& [rules, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"\"a\" < 1;", "does not apply"},
           {"on A: send B; on B: send A;", "while its own rules run"},
           {"1.5 << 1;", "not a whole number"},
           {"on $INIT: f = function() { f(); }; f();", "nest at most"},
           {"on $INIT: f = function(a) {}; f();", "takes 1 argument"},
           {"on A: { a = []; a[1e9] = 1; }", "at most"},
           {"$once(A, 2, 1);", "above the upper"}})
    EXPECT_THAT(printed(rules), HasSubstr(cause)) << rules;
}

TEST(RuleFiles, AreRefusedWhereTheyWouldMislead) {
  for (const auto& [rules, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"not overheat;", "assigned nowhere"},
           {"A->B;", "is not a state"},
           {"state_machine A; state_machine A;", "already a state"},
           {"$time = 1;", "can be assigned"},
           {"1 < 2 < 3;", "do not chain"},
           {"A\nB;", "expected `;`"},
           {"import \"r.tlr\";", "imports itself"},
           {"on A: n += 1; $once(A, n);", "must not change"},
           {"for x in [1]: $once(x);", "cannot stand inside"},
           {"A.on == True;", "name of an event"},
           {"$time < 5ms;", "expected an operator"},
           {"on A: { on B: true; }", "inside another rule"}})
    EXPECT_THAT(printed(std::string("true;\n") + rules),
                AllOf(::testing::StartsWith("line 2"), HasSubstr(cause)))
        << rules;
}

TEST(Failures, NameTheCheckAndItsValues) {
  const Check check = run_rules("on $INIT: most = function(v) {\n v <= 5; };\non B: most(A.x * 2);",
                                "A(x=3, password=\"p\");\nB;\n")
                          .checks.at(0);
  EXPECT_EQ(check.findings.at(0).message, "`v <= 5` does not hold: v is 6");
  EXPECT_EQ(check.findings.at(0).spec.line, 2);
  const Result secret =
      run_rules("on A: { print A.password; A.password == 1; }", "A(password=\"hunter2\");", true);
  EXPECT_THAT(secret.log + secret.checks.at(0).findings.at(0).message,
              AllOf(HasSubstr("rule broken."), Not(HasSubstr("hunter2"))));
  EXPECT_THAT(run_rules("not LEEK;", "LEAK;").checks.at(0).warnings.at(0).help, HasSubstr("`LEAK`"));
}

TEST(OtherTraces, GiveTheirAttributesAsArguments) {
  EXPECT_EQ(printed("on \"re*\": print $event.name, $event.v + 1, $event.ok == true, $event.id == \"007\", "
                    "$event.id == 7, $time;",
                    "t,event,v,ok,id\n5,req,1.5,TRUE,007\n"),
            "req2.5TrueTrueTrue5.0");
  EXPECT_EQ(printed("on \"/a\": for x in $event.l: print x, $last(\"/a\").n.k;",
                    R"({"event": "/a", "l": [1, "\u0041"], "n": {"k": 2}})"),
            "1.02.0|A2.0");
  EXPECT_EQ(printed("on \"b\": print $time - $last(\"a\").time() == 0.000000001, $time > 1700000000.1, $time "
                    "== 1700000000.100000001;",
                    "ts=1700000000100000000 event=a\nts=1700000000100000001 event=b\n"),
            "TrueTrueTrue");
  EXPECT_EQ(
      printed("print $event.name, $event.duration;", otlp("a,id=1,from=5,to=9 b,id=2,parent=1,from=1,to=2")),
      "b0.001|end_b0.001|a0.004|end_a0.004");
  EXPECT_EQ(printed("print $time;", "event=a\nevent=b\n"), "0.0|1e-06");
}

TEST(OtherTraces, AreJudgedByBothLanguagesInOneCall) {
  const Workspace files;
  const Result result = check({.files = {files.write("a.tlr", "on B: B.id == A.id;"),
                                         files.write("t.evt", "1: A(id=7);\n1.2: B(id=7);\n"),
                                         files.write("a.speqtr",
                                                     "behavior 'b' when 'w' A@* AS a end nominal case 'c' a "
                                                     "-> WITHIN 100ms B@*(_.id = a.id) end end")},
                               .trace = {.time_unit = std::chrono::seconds(1)}});
  EXPECT_EQ(std::pair(result.checks.at(0).verdict, result.checks.at(1).verdict),
            std::pair(Verdict::Fail, Verdict::Pass));
}

}  // namespace
}  // namespace abide::testing
