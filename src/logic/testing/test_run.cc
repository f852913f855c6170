#include "logic/testing/test_run.h"

#include <fmt/core.h>

#include <set>

#include "base/append.h"
#include "logic/engines/engine.h"
#include "logic/testing/expectation.h"

namespace abide::logic {
namespace {

// All cases of a test have the same labels.
std::vector<const Expectation*> never_applying(const Program& program, const Test& test,
                                               std::span<const Semantics> all) {
  std::vector<const Expectation*> idle;
  if (test.cases.empty()) return idle;
  for (const Expectation& expectation : test.cases[0].expectations) idle.push_back(&expectation);
  for (const Semantics semantics : all) {
    const std::vector<const Expectation*> applying = applicable(program, test.cases[0], semantics);
    std::erase_if(idle, [&](const Expectation* expectation) {
      return std::ranges::binary_search(applying, expectation);
    });
  }
  return idle;
}

class TestRun {
 public:
  TestRun(Reasoner& reasoner, const Test& test, std::size_t max_findings, Result& result,
          const Observer& observer)
      : reasoner_(reasoner),
        program_(reasoner.rule_set().program()),
        test_(test),
        most_(max_findings > 0 ? max_findings : SIZE_MAX),
        result_(result),
        observer_(observer) {}

  void run(const std::vector<Semantics>& all) {
    std::vector<std::pair<Semantics, std::string>> sides;
    sides.reserve(all.size());
    for (const Semantics semantics : all) sides.emplace_back(semantics, "");
    for (const std::string& engine : reasoner_.options().engines) {
      const std::pair<Semantics, std::string> own{semantics_of(engine), ""};
      if (std::ranges::count(sides, own) == 0) sides.push_back(own);
      sides.emplace(std::ranges::find(sides, own) + 1, own.first, engine);
    }
    if (reasoner_.options().semantics.empty() && reasoner_.options().engines.empty()) {
      for (const Expectation* idle : never_applying(program_, test_, all))
        result_.warnings.push_back(
            {"this expectation applies under none of the semantics that its test runs under",
             test_.source->place(idle->span), "add its semantics to `#semantics`"});
    }
    for (const auto& [semantics, engine] : sides) {
      Check check{.kind = "test",
                  .name = test_.name,
                  .file = test_.source->name(),
                  .line = test_.source->line(test_.span.begin),
                  .subject = result_.subjects.back().name,
                  .semantics = std::string(to_string(semantics))};
      check.engine = engine;
      compares_ = sides.size() > 1;
      for (std::size_t i = 0; i < test_.cases.size() && check.verdict != Verdict::Error; ++i)
        run_case(test_.cases[i], semantics, check);
      if (check.verdict != Verdict::Error)
        check.verdict = check.counts.fail > 0 ? Verdict::Fail : Verdict::Pass;
      if (check.verdict == Verdict::Pass && check.counts.pass == 0) {
        check.verdict = Verdict::Skipped;
        check.reason = {fmt::format("it expects nothing under {}", check.semantics)};
      }
      result_.checks.push_back(std::move(check));
    }
    std::erase_if(answers_, [](const Disagreement& row) {
      return std::ranges::all_of(
          row.answers, [&](const Disagreement::Side& side) { return side.actual == row.answers[0].actual; });
    });
    answers_.resize(std::min(answers_.size(), most_));
    result_.checks.back().disagreements = std::move(answers_);
  }

 private:
  void run_case(const Case& written, Semantics semantics, Check& check) {
    if (applicable(program_, written, semantics).empty()) return;
    bool evaluated = false;
    try {
      reasoner_.world(semantics).require_meaning(semantics, {});
      evaluated = true;
      if (!check.engine.empty()) {
        run_on_engine(written, semantics, check);
        return;
      }
      judge_case(reasoner_, written, semantics,
                 [&](World& world, const Expectation& expectation, const Outcome& outcome) {
                   record(&world, semantics, written, expectation, outcome, check);
                   if (semantics == Semantics::WellFounded)
                     warn_of_unknown_constraint(world, result_.warnings);
                   if (observer_) observer_(world, semantics, expectation);
                 });
    } catch (const EngineFailure& failure) {
      check.verdict = Verdict::Error;
      check.outcome = failure.outcome;
      check.reason = failure.diagnostic();
    } catch (const Error& error) {
      check.verdict = Verdict::Error;
      Diagnostic cause = error.diagnostic();
      if (evaluated && written.row.line > 0)
        cause.message += fmt::format(" (in the case at {})", location(written.row.file, written.row.line));
      // What stops every test is told once.
      if (!evaluated && std::ranges::count(result_.errors, cause) == 0) result_.errors.push_back(cause);
      if (evaluated) check.reason = std::move(cause);
    }
  }

  void run_on_engine(const Case& written, Semantics semantics, Check& check) {
    const EngineAnswers answers = ask_engine(check.engine, reasoner_, written);
    const auto look_up = [&](const Query& query, bool) { return answers.at(&query); };
    for (const Expectation* expectation : applicable(program_, written, semantics))
      record(nullptr, semantics, written, *expectation,
             judge(reasoner_.rule_set().program(), look_up, *expectation), check);
  }

  // Another engine has no world to explain from.
  void record(World* world, Semantics semantics, const Case& written, const Expectation& expectation,
              const Outcome& outcome, Check& check) {
    ++(outcome.passed ? check.counts.pass : check.counts.fail);
    if (compares_) {
      const std::string query = spell_query(program_, expectation.query) +
                                (written.row.line > 0 ? fmt::format(" in line {}", written.row.line) : "");
      const auto [place, added] =
          places_.try_emplace(std::pair{query, expectation.expected.index()}, answers_.size());
      if (added) answers_.push_back({query});
      answers_[place->second].answers.push_back(
          {check.semantics, outcome.expected, outcome.actual, outcome.passed, check.engine});
    }
    if (outcome.passed) return;
    if (check.findings.size() == most_) {
      ++check.unlisted;
      return;
    }
    Finding& finding = check.findings.emplace_back();
    finding.spec = test_.source->place(expectation.span);
    finding.file = written.row.line > 0 ? written.row.file : finding.spec.file;
    finding.line = written.row.line > 0 ? written.row.line : finding.spec.line;
    const std::string query = spell_query(program_, expectation.query);
    finding.message = fmt::format("{} is {}, and should be {}", query, outcome.actual, outcome.expected);
    if (const auto* other = std::get_if<Query>(&expectation.expected);
        other != nullptr && outcome.actual != "inconsistent")
      finding.message = fmt::format("{} is {}, but {} is {}", query, outcome.actual,
                                    spell_query(program_, *other), outcome.expected);
    if (written.row.line > 0) finding.case_name = location(written.row.file, written.row.line);
    finding.mismatch = {outcome.expected, outcome.actual};
    if (world != nullptr) finding.explanations = explain(*world, semantics, outcome);
  }

  Reasoner& reasoner_;
  const Program& program_;
  const Test& test_;
  std::size_t most_;
  Result& result_;
  const Observer& observer_;
  bool compares_ = false;
  std::vector<Disagreement> answers_;
  absl::flat_hash_map<std::pair<std::string, std::size_t>, std::size_t> places_;
};

}  // namespace

void warn_of_unknown_constraint(const World& world, std::vector<Diagnostic>& warnings) {
  const Rule* open = world.constraint_that_is(Truth::Unknown);
  if (open == nullptr) return;
  const bool implied = open->statement->source->name().empty();
  const Diagnostic warning{implied
                               ? fmt::format("under well_founded, it is unknown whether `{}` and its "
                                             "classical negation exclude each other",
                                             world.store.rules.program().signature(open->body[0].predicate))
                               : "under well_founded, it is unknown whether this constraint is violated",
                           implied ? Place() : open->statement->place()};
  if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
}

std::vector<Semantics> semantics_for(const Program& program, const Options& options, const Test* test) {
  if (!options.semantics.empty()) return options.semantics;
  if (test != nullptr && !test->semantics.empty()) return test->semantics;
  if (!program.semantics.empty()) return program.semantics;
  std::set<Semantics> named;
  if (test != nullptr && !test->cases.empty()) {
    for (const Expectation& expectation : test->cases[0].expectations)
      named.insert(expectation.labels.begin(), expectation.labels.end());
  }
  // An unlabelled expectation that labelled ones replace under all of those is meant for the default.
  if (named.empty() || !never_applying(program, *test, std::vector(named.begin(), named.end())).empty())
    named.insert(Semantics::Stable);
  return {named.begin(), named.end()};
}

std::vector<Semantics> semantics_in_force(const Program& program, const Options& options) {
  if (!options.semantics.empty()) return options.semantics;
  std::set<Semantics> used(program.semantics.begin(), program.semantics.end());
  for (const Test& test : program.tests) {
    for (const Semantics semantics : semantics_for(program, options, &test)) used.insert(semantics);
  }
  return program.semantics.empty() && !used.empty() ? std::vector(used.begin(), used.end())
                                                    : semantics_for(program, options, nullptr);
}

std::vector<const Statement*> goals_of_tests(const Program& program) {
  std::vector<const Statement*> goals;
  for (const Test& test : program.tests) {
    for (const Case& written : test.cases) append(goals, goals_of(written));
  }
  return goals;
}

void run_tests(Reasoner& reasoner, std::size_t max_findings, Result& result, const Observer& observer) {
  const Program& program = reasoner.rule_set().program();
  for (const Test& test : program.tests)
    TestRun(reasoner, test, max_findings, result, observer)
        .run(semantics_for(program, reasoner.options(), &test));
  for (const std::string& engine : reasoner.options().engines) {
    if (std::ranges::none_of(result.checks, [&](const Check& check) {
          return check.engine == engine && check.verdict != Verdict::Skipped;
        }))
      result.errors.push_back({fmt::format("{} judged nothing, since no test expects anything under {}",
                                           engine, to_string(semantics_of(engine)))});
  }
}

}  // namespace abide::logic
