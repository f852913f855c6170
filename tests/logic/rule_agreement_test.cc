// The engine gives the answers of the definitions, of clingo and of SWI-Prolog.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <regex>

#include "base/text.h"
#include "io/text_file.h"
#include "logic/rules_support.h"
#include "naive/rules.h"
#include "report/report.h"
#include "support/seeds.h"

namespace abide::testing {
namespace {

using naive::LogicRule;
using naive::RuleAtom;

// Expects `answer_for` of every ground atom, through one query for each predicate.
std::string expectations_from(const std::function<std::string(const RuleAtom&)>& answer_for) {
  std::string text;
  for (const RuleAtom& predicate : naive::all_predicates()) {
    std::vector<std::string> bindings;
    std::string answer;
    for (const RuleAtom& atom : naive::instances_of(predicate)) {
      answer = answer_for(atom);
      std::string binding = answer == "unknown" ? "unknown: " : "";
      for (std::size_t i = 0; i < atom.arguments.size(); ++i)
        binding += std::string(i == 0 ? "X = " : ", Y = ") + atom.arguments[i];
      if (answer != "false") bindings.push_back(binding);
    }
    const bool plain = predicate.arguments.empty() || answer == "inconsistent";
    text += "  ?" + predicate.text() + " => " + (plain ? answer : "{ " + join(bindings, "; ") + " }") + ".\n";
  }
  return text;
}

// Each test changes the facts in its own way, and so checks the overlay and its undoing.
std::string tests_by_definition(naive::RuleGenerator& generator, const std::vector<LogicRule>& program,
                                const std::string& semantics) {
  std::string text;
  for (int test = 0; test < 5; ++test) {
    std::vector<LogicRule> changed = program;
    text += "#test \"" + std::to_string(test) + "\" {\n";
    for (unsigned edits = test % 4 == 0 ? 0 : generator.below(3); edits > 0; --edits) {
      const auto gone = changed.begin() + generator.below(std::min<std::size_t>(changed.size(), 3));
      if (gone == changed.end() || !gone->body.empty() || changed.size() < 3) continue;
      text += "  #retract " + gone->text() + "\n";
      changed.erase(gone);
    }
    for (unsigned edits = test % 4 == 0 ? 0 : generator.below(3); edits > 0; --edits)
      text += "  " + changed.emplace_back(generator.fact()).text() + "\n";
    const naive::BruteForce definition(changed, semantics);
    text += expectations_from([&](const RuleAtom& atom) { return definition.answer({{atom}}); });
    const auto query = generator.ground_query();
    const std::string goal = query[0].text() + ", " + query[1].text();
    text += fmt::format("  ?{0} => {1}.\n  ?some {0} => {2}.\n}}\n", goal, definition.answer(query),
                        definition.answer(query, true));
  }
  return text;
}

void expect_to_pass(const std::string& rules, const std::string& semantics) {
  const Result result = run_rule_tests(rules, {.semantics = {*logic::semantics_named(semantics)}});
  ASSERT_EQ(result.verdict(), Verdict::Pass) << rules << as_text(result, {});
}

class RuleAgreement : public ::testing::TestWithParam<std::string> {};

TEST_P(RuleAgreement, WithTheDefinitions) {
  for (unsigned seed = 0; seed < seeds(300) && !HasFailure(); ++seed) {
    naive::RuleGenerator generator(seed, {.constraints = seed % 2 == 0,
                                          .choices = GetParam() != "well_founded" && seed % 3 != 0,
                                          .far_bounds = GetParam() != "completion"});
    const std::vector<LogicRule> program = generator.program();
    expect_to_pass(naive::program_text(program) + tests_by_definition(generator, program, GetParam()),
                   GetParam());
  }
}

TEST_P(RuleAgreement, EveryAnswerHasAnExplanation) {
  for (unsigned seed = 0; seed < seeds(300) && !HasFailure(); ++seed) {
    naive::RuleGenerator generator(
        seed, {.choices = GetParam() != "well_founded", .far_bounds = GetParam() != "completion"});
    const std::vector<LogicRule> program = generator.program();
    const RuleAtom goal = program.back().head.predicate.empty() ? generator.fact().head
                                                                : naive::instances_of(program.back().head)[0];
    const std::string answer = naive::BruteForce(program, GetParam()).answer({{goal}});
    const std::string told = told_why(goal.text(), naive::program_text(program), GetParam());
    SCOPED_TRACE(naive::program_text(program) + told);
    EXPECT_THAT(told, ::testing::StartsWith(
                          answer + "\n  " +
                          (answer == "inconsistent" ? "the rules are inconsistent" : goal.predicate)));
    EXPECT_THAT(told, ::testing::Not(::testing::ContainsRegex("no explanation|these 0|has no value|#none")));
  }
}

INSTANTIATE_TEST_SUITE_P(Semantics, RuleAgreement, ::testing::Values("stable", "well_founded", "completion"));

// The atoms of its last answer, with blanks around each.
std::string clingo_consequences(const Workspace& files, const std::string& mode) {
  const std::string output =
      files.run("clingo r.lp 0 --warn=none --outf=1 --quiet=1 --enum-mode=" + mode).output;
  const std::size_t answer = output.rfind("ANSWER\n");
  if (answer == std::string::npos)
    return output.contains("INCONSISTENT") ? "inconsistent" : throw std::runtime_error(output);
  return " " + output.substr(answer + 7, output.find('\n', answer + 7) - answer - 7) + " ";
}

TEST(RulePeers, ClingoHasTheSameStableModels) {
  const Workspace files;
  for (unsigned seed = 1000; seed < 1000 + seeds(100) && !HasFailure(); ++seed) {
    const std::string rules = naive::program_text(naive::RuleGenerator(seed, {}).program());
    // clingo 5.4 cannot leave out an argument of a classical negation.
    if (rules.contains("-q(_)")) continue;
    files.write("r.lp", rules);
    const std::string brave = clingo_consequences(files, "brave");
    const std::string cautious = clingo_consequences(files, "cautious");
    const std::string expectations = expectations_from([&](const RuleAtom& atom) -> std::string {
      if (brave == "inconsistent") return "inconsistent";
      return cautious.contains(" " + atom.text() + ". ")
                 ? "true"
                 : (brave.contains(" " + atom.text() + ". ") ? "unknown" : "false");
    });
    expect_to_pass(fmt::format("{}#test \"clingo\" {{\n{}}}\n", rules, expectations), "stable");
  }
}

TEST(RulePeers, ClingoAgreesOnOrdinaryPrograms) {
  const Workspace files;
  for (const char* rules :
       {"n(1..6). 1 { q(R, C) : n(C) } 1 :- n(R). :- q(R, C), q(S, C), R < S. :- q(R, C), q(S, D), R < S, |C "
        "- D| = S - R. x(R * 10 + C) :- q(R, C).",
        "e(1,2). e(2,3). e(3,1). e(3,4). e(4,5). e(5,4). e(5,1). e(2,1). n(1..5). { h(X,Y) } :- e(X,Y). :- "
        "n(X), not 1 { h(X,Y) } 1. :- n(Y), #count { X : h(X,Y) } != 1. r(Y) :- h(1,Y). r(Y) :- r(X), "
        "h(X,Y). :- n(X), not r(X). x(X * 10 + Y) :- h(X, Y).",
        "w(I, (I * I * 7919 + I * 104729) \\ 1000003 - 200000) :- I = 1..22. { x(I) : w(I, _) }. :- not "
        "5500000 < #sum { W, I : x(I), w(I, W) }.",
        "{ p(1..4) }. :- p(1), p(2). x(S) :- S = #sum { X * 3 - 7 : p(X) }. x(100 + N) :- N = { p(X) }. "
        "x(200 + M) :- M = #max { X : p(X) }, p(3).",
        "#const k = 3. t(f(1, g(a)), \"s\"). t(f(2, b), c). t((1, 2), d). x(N) :- t(f(N, g(_)), _). x(A + B "
        "+ k) :- t((A, B), _). x(9) :- not t(f(3, _), _). x(X) :- t(T, _), T < f(2, a), X = 20..21.",
        "s(a, 5). s(b, 9). s(c, 9). s(d, 1). x(R * 10 + V) :- s(_, V), R = #count { K : s(K, W), W > V }. "
        "x(N) :- M = #max { V : s(_, V) }, N = #count { K : s(K, M) }. x(T) :- s(a, T + 1)."}) {
    files.write("r.lp", std::string(rules) + " #show x/1.");
    const std::string brave = clingo_consequences(files, "brave");
    const std::string cautious = clingo_consequences(files, "cautious");
    std::vector<std::string> bindings;
    for (const std::string_view atom : split(trim(brave), ' '))
      bindings.push_back((cautious.contains(atom) ? "X = " : "unknown: X = ") +
                         std::string(atom.substr(2, atom.size() - 4)));
    expect_to_pass(rules + (" #test \"clingo\" { ?x(X) => { " + join(bindings, "; ") + " }. }"), "stable");
  }
}

// Prolog runs conditions in their order, so those that bind go first. Each program has its own module.
std::string as_prolog(const std::vector<LogicRule>& rules, const std::string& module) {
  std::string text = ":- module(" + module +
                     ", []).\n:- style_check(-discontiguous), style_check(-singleton).\nd(1). d(2).\n";
  for (const RuleAtom& predicate : naive::all_predicates()) {
    if (predicate.predicate != "-q")
      text += ":- table " + predicate.predicate + "/" + std::to_string(predicate.arguments.size()) + ".\n" +
              predicate.text() + " :- fail.\n";
  }
  for (const LogicRule& rule : rules) {
    text += rule.head.text() + " :- d(X), d(Y)";
    for (const naive::RuleCondition& condition : rule.body) {
      static const std::map<std::string, std::string> kSpelled{{"<=", "=<"}, {"!=", "=\\="}};
      if (!condition.comparison.empty())
        text += ", X " +
                (kSpelled.contains(condition.comparison) ? kSpelled.at(condition.comparison)
                                                         : condition.comparison) +
                " Y";
      if (condition.comparison.empty() && !condition.negated) text += ", " + condition.atom.text();
      for (std::string arguments = condition.atom.arguments; condition.negated;) {
        std::ranges::replace_if(arguments, [](char c) { return c != '_'; }, '1');
        for (RuleAtom filled : naive::instances_of({condition.atom.predicate, arguments})) {
          for (std::size_t i = 0; i < arguments.size(); ++i)
            filled.arguments[i] = arguments[i] == '_' ? filled.arguments[i] : condition.atom.arguments[i];
          text += ", tnot(" + filled.text() + ")";
        }
        break;
      }
    }
    text += ".\n";
  }
  return text;
}

TEST(RulePeers, SwiPrologHasTheSameWellFoundedModel) {
  const Workspace files;
  std::vector<std::vector<LogicRule>> programs;
  std::string script =
      "say(G) :- abolish_all_tables, (call_delays(G, D) -> (D == true -> A = true ; A = unknown) ; A = "
      "false), format('~w=~w~n', [G, A]).\n";
  for (unsigned seed = 0; seed < seeds(100); ++seed) {
    const std::string module = "m" + std::to_string(seed);
    files.write(module + ".pl",
                as_prolog(programs.emplace_back(naive::RuleGenerator(2000 + seed, {false, false}).program()),
                          module));
    script += ":- use_module(" + module + ").\n";
    for (const RuleAtom& predicate : naive::all_predicates()) {
      for (const RuleAtom& atom : naive::instances_of(predicate))
        script += atom.predicate == "-q" ? "" : ":- say(" + module + ":" + atom.text() + ").\n";
    }
  }
  files.write("all.pl", script);
  const std::string output = "\n" + files.run("swipl -q -g halt all.pl").output;
  for (std::size_t i = 0; i < programs.size() && !HasFailure(); ++i) {
    const std::string expectations = expectations_from([&](const RuleAtom& atom) -> std::string {
      const std::string key = "\nm" + std::to_string(i) + ":" + atom.text() + "=";
      const std::string rest =
          atom.predicate == "-q" ? "false" : output.substr(output.find(key) + key.size(), 8);
      return rest.substr(0, rest.find('\n'));
    });
    expect_to_pass(naive::program_text(programs[i]) + "#test \"swipl\" {\n" + expectations + "}\n",
                   "well_founded");
  }
}

// Each starts with `query(name, goal, atoms, true ones, unknown ones).`
TEST(RulePeers, XsbsWellFoundedTestsPass) {
  const std::regex header(R"(query\(.*,\s*\[(.*)\],\s*\[(.*)\],\s*\[(.*)\]\)\.)");
  const std::regex atom_in_list(R"(\w+(\(([^()]|\([^()]*(\([^()]*(\([^()]*\))?\))?\))*\))?)");
  int passed = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator("/usr/lib/swi-prolog/test/Tests/xsb/wfs_tests")) {
    const std::string text = entry.path().extension() == ".P" ? read_bytes(entry.path()) : "";
    std::smatch lists;
    if (!entry.path().filename().string().starts_with('p') || !std::regex_search(text, lists, header))
      continue;
    std::string rules =
        std::regex_replace(lists.suffix().str(), std::regex(R"(:- *(table|dynamic) [^.]*\.)"), "");
    rules = std::regex_replace(rules, std::regex(R"(tnot\((\w+(\(([^()]|\([^()]*\))*\))?)\))"), "not $1");
    rules = std::regex_replace(rules, std::regex(R"(\bfail\b)"), "#false");
    std::string test;
    for (std::sregex_iterator atom(lists[1].first, lists[1].second, atom_in_list);
         atom != std::sregex_iterator(); ++atom) {
      const auto is_in = [&](int list) {
        return ("," + lists.str(list) + ",").contains("," + atom->str() + ",");
      };
      test += "?" + atom->str() + (is_in(2) ? " => true.\n" : (is_in(3) ? " => unknown.\n" : " => false.\n"));
    }
    const Result result = run_rule_tests(fmt::format("{}\n#test \"xsb\" {{\n{}}}", rules, test),
                                         {.semantics = {logic::Semantics::WellFounded}, .max_atoms = 10'000});
    const std::string report = as_text(result, {});
    if (report.contains("is unsafe") || report.contains("may never end") || report.contains("would nest"))
      continue;
    EXPECT_EQ(result.verdict(), Verdict::Pass) << entry.path() << "\n" << report;
    ++passed;
  }
  EXPECT_GE(passed, 60);
}

}  // namespace
}  // namespace abide::testing
