// Transactions, from the command line and through the public API.
#include <abide/rules.h>
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "naive/rules.h"
#include "support/seeds.h"
#include "support/workspace.h"

namespace abide::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* kShop = R"(% Rates
rate(gold, 15).  rate(basic, 0).  % agreed with sales
spent(ann, 1200).
discount(C, R) :- spent(C, V), V > 1000, rate(gold, R).
:- rate(T, R), R > 50.
#test "big spenders" { spent(bob, 2000). ?discount(bob, D) => { D = 15 }. }
)";

// The file afterwards, or the exit status if that is not 0.
std::string after_update(const std::string& rules, const std::string& options) {
  const Workspace files;
  files.write("r.lp", rules);
  const Ran ran = files.run("abide rules update r.lp " + options);
  if (ran.status == 0) return files.read("r.lp");
  EXPECT_EQ(files.read("r.lp"), rules);
  return fmt::format("status {}: {}", ran.status, ran.output);
}

TEST(Updates, KeepCommentsAndLayout) {
  EXPECT_EQ(
      after_update("% head\n  a.  b. % why\n\nc.\nd(1). d(2).", "--retract 'b. c. d(1)' --assert 'e :-  a.'"),
      "% head\n  a.  % why\n\nd(2).\ne :-  a.\n");
  EXPECT_EQ(
      after_update("\xEF\xBB\xBFp(1). % one\r\nq.\r\nr.\r\n", "--retract 'p(_). q.' --assert 'p(2). s.'"),
      "\xEF\xBB\xBFp(2). % one\r\nr.\r\ns.\r\n");
  EXPECT_EQ(
      after_update("p(X) :-\n  q(X).\nq(1). q(1).\n% end", "--retract 'p(Y) :- q(Y). q(1).' --assert z"),
      "% end\nz.\n");
  EXPECT_EQ(after_update("q(X) :-\n  % by law\n  p(X).\np(1).\n",
                         "--retract 'q(X) :- p(X)' --assert '% new\nq(2). % why'"),
            "% by law\np(1).\n% new\nq(2). % why\n");
  EXPECT_EQ(after_update("#const n = 2.\np(1..n).\n", "--assert 'p(n).'"), "#const n = 2.\np(1..n).\n");
}

TEST(Updates, ARefusalShowsEachChangedAnswerAndWhy) {
  const std::string refusal = after_update(kShop, "--retract 'rate(gold, _)' --assert 'rate(gold, 20)'");
  EXPECT_THAT(refusal, ::testing::StartsWith("status 1"));
  EXPECT_THAT(refusal, HasSubstr("  before    { D = 15 }\n  after     { D = 20 }\n"));
  EXPECT_THAT(refusal, HasSubstr("rate(gold, 20) is a fact"));
  EXPECT_THAT(after_update(kShop, "--assert 'rate(vip, 60)'"),
              HasSubstr("this is violated: :- rate(T, R), R > 50."));
  EXPECT_THAT(after_update(kShop, "--assert 'discount(C, 1) :- spent(C, _).'"),
              HasSubstr("after     { D = 1; D = 15 }"));
}

TEST(Updates, ExpectationsHoldForOneUpdate) {
  EXPECT_THAT(after_update(kShop, "--assert 'spent(cy, 10)' --expect '?discount(cy, _) => true'"),
              ::testing::StartsWith("status 1"));
  EXPECT_THAT(after_update(kShop, "--assert 'spent(cy, 10)' --expect '?not discount(cy, _) => true'"),
              ::testing::EndsWith("spent(cy, 10).\n"));
  EXPECT_THAT(after_update(kShop, "--assert 'spent(cy, 10)' --expect '?discont(cy, _) => false'"),
              HasSubstr("occurs nowhere"));
  EXPECT_THAT(after_update("a :- not b. b :- not a.", "--assert c --expect 'well_founded: ?a => true'"),
              ::testing::StartsWith("status 1"));
  EXPECT_EQ(after_update("a. b.", "--changes - <<'END'\n#retract a.\nc :- b.\n?c, not a => true.\nEND"),
            "b.\nc :- b.\n");
}

TEST(Updates, AllowFailingStillGuardsWhatPasses) {
  const std::string rules =
      R"(#defined a/0. #defined b/0. #defined c/0. #test "t" { ?a => true. ?b => false. })";
  EXPECT_THAT(after_update(rules, "--assert c"), HasSubstr("failing: t"));
  EXPECT_THAT(after_update(rules, "--assert c --allow-failing"), ::testing::EndsWith("c.\n"));
  EXPECT_THAT(after_update(rules, "--assert b --allow-failing"), HasSubstr("broken: t"));
}

TEST(Updates, RetractingWhatIsNotThereIsAnError) {
  for (const auto& [retraction, cause] :
       std::vector<std::array<std::string, 2>>{{"spent(bob, _)", "there is no fact"},
                                               {"discount(ann, 15)", "if a rule derives it"},
                                               {"a :- b", "no such rule"},
                                               {"n(2)", "one of several facts"}})
    EXPECT_THAT(after_update(std::string(kShop) + "n(1..3).", "--assert ok --retract '" + retraction + "'"),
                ::testing::AllOf(::testing::StartsWith("status 2"), HasSubstr(cause)));
  const Workspace files;
  files.write("r.lp", "a.");
  files.write("other.lp", "\na.");
  EXPECT_THAT(files.run("abide rules update r.lp other.lp --retract a").output,
              HasSubstr("is stated at other.lp:2"));
}

TEST(Updates, CanRepairAFaultyRuleBase) {
  EXPECT_EQ(after_update("q(1).\np(X) :- not q(X).\n", "--retract 'p(X) :- not q(X).'"), "q(1).\n");
  EXPECT_EQ(after_update("n(0).\nr(1 / X) :- n(X).\n", "--retract 'n(0)' --assert 'n(1)'"),
            "n(1).\nr(1 / X) :- n(X).\n");
  EXPECT_THAT(after_update(R"(#test "first" { ?p => true. })", "--assert p"), ::testing::EndsWith("p.\n"));
  EXPECT_THAT(after_update(R"(banned(bob). #test "t" { ?banned(ann) => false. })", "--retract 'banned(bob)'"),
              ::testing::EndsWith("#defined banned/1.\n"));
}

TEST(Updates, ShowNoSecret) {
  const std::string rules = R"(password(ann, "hunter2"). :- password(U, P), password(U, Q), P < Q.)";
  for (const char* options :
       {R"(--assert 'password(ann, "hunter3")')", R"(--retract 'password(ann, "hunter3")')",
        R"(--retract 'password(ann, _)' --expect '?password(ann, "hunter2") => true')"})
    EXPECT_THAT(after_update(rules, options),
                ::testing::AllOf(HasSubstr("***"), ::testing::Not(HasSubstr("hunter"))));
}

TEST(Updates, ADryRunOnlyPredicts) {
  const Workspace files;
  files.write("r.lp", kShop);
  const auto result = nlohmann::json::parse(
      files.run("abide rules update r.lp --assert 'spnt(cy, 1)' --dry-run --format json").output);
  EXPECT_EQ(result["outcome"], "would_commit");
  EXPECT_EQ(result["warnings"][0]["help"], "did you mean `spent/2`?");
  EXPECT_EQ(files.read("r.lp"), kShop);
}

TEST(UpdatedFiles, KeepTheirModeAndTheirLink) {
  const Workspace files;
  files.write("real.lp", "a.\n");
  EXPECT_EQ(files
                .run("chmod 640 real.lp; ln -s real.lp r.lp; abide rules update r.lp --assert b >/dev/null; "
                     "readlink r.lp; stat -c %a real.lp; cat real.lp; ls")
                .output,
            "real.lp\n640\na.\nb.\nr.lp\nreal.lp\n");
}

// strace kills it as it enters each system call in turn, or lets that call fail for lack of space.
TEST(UpdatedFiles, AreOldOrNewAfterAKillOrAFullDisk) {
  const Workspace files;
  const std::string old_text = "% " + std::string(20'000, 'x') + "\na.\n";
  if (files.run("strace -o /dev/null true").status == 1)
    GTEST_SKIP() << "this machine lets no process trace another";
  std::set<std::string> seen;
  for (const char* call : {"flock", "fchown", "fchmod", "write", "fsync", "rename,renameat,renameat2"}) {
    for (const char* fault : {"signal=KILL", "error=ENOSPC"}) {
      for (int when = 1; when <= 3; ++when) {
        files.write("r.lp", old_text);
        const Ran ran = files.run(
            fmt::format("strace -o /dev/null -e inject={}:{}:when={} abide rules update r.lp --assert b",
                        call, fault, when));
        const std::string text = files.read("r.lp");
        EXPECT_THAT(text, ::testing::AnyOf(old_text, old_text + "b.\n"))
            << call << " " << fault << " " << when;
        EXPECT_TRUE(ran.status != 0 || text != old_text) << call << " " << fault << " " << when;
        seen.insert(fmt::format("{} {}", ran.status, text == old_text ? "old" : "new"));
      }
    }
  }
  EXPECT_THAT(seen, ::testing::IsSupersetOf({"137 old", "137 new", "2 old", "0 new"}));
  EXPECT_EQ(files.run("abide rules update r.lp --assert c >/dev/null; ls").output, "r.lp\n");
}

TEST(UpdatedFiles, SurviveAWriteThatIsCutShort) {
  const Workspace files;
  const std::string old_text = "% " + std::string(20'000, 'x') + "\na.\n";
  files.write("r.lp", old_text);
  EXPECT_EQ(files.run("ulimit -c 0; ulimit -f 8; abide rules update r.lp --assert b; kill -l $?")
                .output.ends_with("XFSZ\n"),
            true);
  EXPECT_EQ(files.read("r.lp"), old_text);
  EXPECT_THAT(files.run("trap '' XFSZ; ulimit -f 8; abide rules update r.lp --assert b").output,
              HasSubstr("cannot write it"));
  EXPECT_EQ(files.read("r.lp"), old_text);
  EXPECT_EQ(files.run("ls").output, "r.lp\n");
}

TEST(UpdatedFiles, LoseNoConcurrentUpdate) {
  const Workspace files;
  files.write("r.lp", "seat(0).\n:- #count { X : seat(X) } > 25.\n");
  files.run(
      "ln -s r.lp link.lp; for n in $(seq 20); do abide rules update r.lp --assert \"seat($n)\" >$n.out & "
      "abide rules update link.lp --assert \"seat(-$n)\" >m$n.out & done; wait");
  EXPECT_EQ(files.run("grep -l COMMITTED *.out | wc -l; grep -l REFUSED *.out | wc -l; grep -c '^seat' r.lp")
                .output,
            "24\n16\n25\n");
}

TEST(Api, LoadsOnceAndThenQueriesAndUpdates) {
  const Workspace files;
  RuleBase shop({files.write("r.lp", kShop)});
  const std::string name = as_rule_string("x\"). hacked. %");
  EXPECT_TRUE(shop.update({.assertions = {"spent(" + name + ", 1000.01)."}}).committed);
  EXPECT_EQ(shop.ask("discount(C, 15)").bindings.at(1).values.at("C"), "x\"). hacked. %");
  EXPECT_FALSE(shop.update({.retractions = {"rate(gold, 15)."}}).accepted);
  EXPECT_THAT(to_text(shop.why("discount(ann, 15)")), HasSubstr("r.lp:2"));
  EXPECT_THROW(shop.update({.assertions = {"spent(cy, many)."}}), Error);
  EXPECT_THROW(shop.ask("hacked"), Error);
  EXPECT_TRUE(shop.update({.assertions = {"vip(C) :- discount(C, _)."}, .retractions = {"spent(ann, _)."}})
                  .committed);
  EXPECT_EQ(shop.ask("N = #count { C : vip(C) }").bindings.at(0).values.at("N"), "1");
  EXPECT_EQ(files.read("r.lp"), kShop);
  shop.save();
  EXPECT_EQ(RuleBase({files.path("r.lp")}).ask("vip(" + name + ")").answer, "true");
}

TEST(Api, DoesNotSaveOverSomeoneElsesChange) {
  const Workspace files;
  RuleBase base({files.write("r.lp", "a.\n")});
  base.update({.assertions = {"b."}});
  files.write("r.lp", "a.\nc.\n");
  EXPECT_THROW(base.save(), Error);
  EXPECT_EQ(files.read("r.lp"), "a.\nc.\n");
}

std::string every_answer(RuleBase& base) {
  std::string text;
  for (const naive::RuleAtom& predicate : naive::all_predicates()) {
    const RuleAnswer found = base.ask(predicate.text());
    text += predicate.text() + " " + found.answer;
    for (const Binding& binding : found.bindings)
      text += ::testing::PrintToString(binding.values) + (binding.unknown ? "?" : "");
  }
  return text;
}

std::string every_change(const UpdateResult& result) {
  std::string text = fmt::format("{} {} {}", result.committed, result.passed, result.failed);
  for (const AnswerChange& change : result.answers)
    text += fmt::format("\n{} {}: {} -> {}", change.test, change.query, change.before, change.after);
  return text;
}

// A dry run that also adds a rule is judged by loading, with all its tests.
TEST(Api, UpdatesInPlaceAgreeWithLoadingTheFile) {
  for (unsigned seed = 0; seed < seeds(150) && !HasFailure(); ++seed) {
    const std::string semantics = std::array{"stable", "well_founded", "completion"}[seed % 3];
    naive::RuleGenerator generator(seed,
                                   {.constraints = seed % 4 == 0, .choices = seed % 3 != 1 && seed % 2 == 0});
    std::string rules = naive::program_text(generator.program());
    for (int test = 0; test < 8; ++test)
      rules += fmt::format("#test \"{}\" {{ {} ?{} => false. }}\n", test,
                           test > 1 ? generator.fact().text() : "", generator.fact().head.text());
    const Workspace files;
    RuleBase base({files.write("r.lp", rules)}, {.semantics = {semantics}});
    for (int step = 0; step < 10; ++step) {
      Transaction change{.allow_failing = true, .max_listed = 0};
      for (const std::string& fact : std::set{generator.fact().text(), generator.fact().text()})
        (files.read("r.lp").contains("\n" + fact) ? change.retractions : change.assertions).push_back(fact);
      SCOPED_TRACE(fmt::format("{}\n{}{} {}", semantics, files.read("r.lp"),
                               ::testing::PrintToString(change.assertions),
                               ::testing::PrintToString(change.retractions)));
      Transaction by_loading = change;
      by_loading.assertions.emplace_back("spare :- d(1).");
      RuleBase fresh({files.path("r.lp")}, {.semantics = {semantics}});
      EXPECT_EQ(every_change(base.update(change)), every_change(fresh.update(by_loading)));
      EXPECT_EQ(every_answer(base), every_answer(fresh));
      base.save();
    }
  }
}

}  // namespace
}  // namespace abide::testing
