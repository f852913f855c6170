#include "logic/suggest/suggest.h"

#include <fmt/core.h>

#include "base/secrets.h"
#include "base/text.h"
#include "logic/coverage/trace.h"
#include "logic/language/file_parser.h"
#include "logic/language/printer.h"
#include "logic/mutation/mutant_run.h"
#include "logic/suggest/trial.h"
#include "result/spot.h"

namespace abide::logic {
namespace {

class Suggester {
 public:
  Suggester(Reasoner& reasoner, std::size_t tries)
      : reasoner_(reasoner),
        program_(reasoner.rule_set().program()),
        semantics_(semantics_in_force(program_, reasoner.options())),
        tries_(tries),
        baseline_(reasoner),
        domains_(reasoner.rule_set()),
        coverage_(reasoner.rule_set()) {}

  Suggestions run() {
    for (const Run& run : baseline_.runs) trace(run, coverage_);
    found_.before.goals = coverage_.report();
    for (const Statement& rule : program_.rules) close_holes(rule);
    for (const Mutant& mutant : mutants_) found_.mutation.mutants.push_back(kill(mutant));
    for (const Statement& rule : program_.rules) vary(rule);
    // A later test may notice one that had none of its own.
    for (std::size_t i = 0; i < mutants_.size(); ++i) {
      MutantReport& report = found_.mutation.mutants[i];
      if (report.fate == MutantReport::Fate::Survived) report = MutantRun(baseline_, mutants_[i]).judge();
    }
    found_.after.goals = coverage_.report();
    found_.mutation.warnings = baseline_.warnings;
    return std::move(found_);
  }

 private:
  using Answers = std::vector<std::string>;
  // Whether the trial, with these answers, does what it is for.
  using Purpose = absl::FunctionRef<bool(const Trial&, const Answers&, const RuleCoverage&)>;

  // Returns whether all its expectations pass.
  bool trace(const Run& run, RuleCoverage& coverage) {
    bool passed = true;
    judge_case(reasoner_, *run.written, run.semantics,
               [&](World& world, const Expectation& expectation, const Outcome& outcome) {
                 trace_coverage(world, run.semantics, expectation, coverage);
                 passed = passed && outcome.passed;
               });
    return passed;
  }

  const Condition* some_comparison(const Statement& rule) {
    std::vector<const Condition*> comparisons;
    for (const Condition* condition : coverage_.conditions(rule)) {
      if (condition->kind != Condition::Kind::Atom) comparisons.push_back(condition);
    }
    return comparisons.empty() ? nullptr : dice_.one_of(comparisons);
  }

  void close_holes(const Statement& rule) {
    if (coverage_.never_applied(rule))
      search(
          rule, rule.head ? "applies" : "is violated", [&] { return Aim{&rule, some_comparison(rule)}; },
          [&](const Trial&, const Answers&, const RuleCoverage& with) { return !with.never_applied(rule); });
    for (const Condition* condition : coverage_.conditions(rule)) {
      if (coverage_.never_failed_alone(*condition))
        search(
            rule, fmt::format("only {} fails", Printer(program_)(*condition)),
            [&] { return Aim{&rule, condition, true}; },
            [&](const Trial&, const Answers&, const RuleCoverage& with) {
              return !with.never_failed_alone(*condition);
            });
    }
  }

  void vary(const Statement& rule) {
    varies_ = true;
    const auto aim = [&] { return Aim{&rule}; };
    const auto completes = [&](const Trial&, const Answers&, const RuleCoverage& with) {
      return !with.lacks_variety(rule);
    };
    const auto helps = [&](const Trial&, const Answers&, const RuleCoverage& with) {
      return with.generalisation(rule) != coverage_.generalisation(rule);
    };
    const std::string title = "applies to other values";
    for (bool moving = !coverage_.never_applied(rule); moving && coverage_.lacks_variety(rule);)
      moving = search(rule, title, aim, completes) || search(rule, title, aim, helps);
  }

  MutantReport kill(const Mutant& mutant) {
    MutantRun run(baseline_, mutant);
    MutantReport report = run.judge();
    if (report.fate != MutantReport::Fate::Survived) return report;
    std::string purpose = "notices if " + report.change;
    std::erase(purpose, '`');
    const auto aim = [&] {
      return Aim{mutant.original, mutant.condition,
                 mutant.condition != nullptr && dice_.chance(report.kind == "drop_condition" ? 0.9 : 0.5)};
    };
    search(*mutant.original, purpose, aim,
           [&](const Trial& trial, const Answers& answers, const RuleCoverage&) {
             return trial.answers(run.reasoner(), semantics_) != answers;
           });
    return run.judge();
  }

  // Returns whether it added a test.
  bool search(const Statement& rule, const std::string& title, absl::FunctionRef<Aim()> aim,
              Purpose purpose) {
    constexpr std::size_t kSketchesForATry = 10;
    constexpr std::size_t kMostLimits = 3;
    constexpr std::size_t kOpenTries = 3;  // a goal with variables checks more
    constexpr std::uint64_t kManyAtoms = 10'000;
    constexpr std::size_t kMostDisturbances = 5;
    std::size_t disturbances = 0;
    absl::flat_hash_set<std::string> tried;
    Store& store = reasoner_.world(semantics_[0]).store;
    for (std::size_t sketches = 0, limits = 0;
         tried.size() < tries_ && sketches < kSketchesForATry * tries_ && limits < kMostLimits; ++sketches) {
      std::optional<Sketch> sketch = unfold(reasoner_.rule_set(), domains_, aim(), dice_);
      odd_ = 2 * tried.size() > tries_ || 2 * sketches > kSketchesForATry * tries_;
      if (!sketch || !fit_values(*sketch, program_, domains_, dice_, odd_,
                                 varies_ || found_.tests.size() % 2 == 1 ? dice_.below(3) : 0))
        continue;
      std::optional<Trial> trial =
          trial_of(*sketch, domains_, store, tried.size() < kOpenTries || dice_.chance(0.6));
      // On many facts, a change to a rate that all of them use costs as much as an evaluation.
      if (trial && trial->disturbs && store.derived > kManyAtoms &&
          (!odd_ || ++disturbances > kMostDisturbances))
        continue;
      try {
        if (trial && tried.insert(join(trial->lines, "") + trial->goal).second &&
            serves(*trial, rule, purpose) && keep(shrunk(std::move(*trial), rule, purpose), rule, title))
          return true;
      } catch (const LimitReached&) {
        ++limits;
      }
    }
    return false;
  }

  // Facts that leave no model say little about a rule, unless it is a constraint.
  bool serves(const Trial& trial, const Statement& rule, Purpose purpose) {
    constexpr std::ptrdiff_t kMostAnswers = 5;
    RuleCoverage with = coverage_;
    const auto answers = trial.answers(
        reasoner_, semantics_, [&](World& world, Semantics semantics, const Expectation& expectation) {
          trace_coverage(world, semantics, expectation, with);
        });
    const auto is_unfit = [&](const std::string& answer) {
      return (rule.head && !odd_ && answer == "inconsistent") ||
             std::ranges::count(answer, ';') >= kMostAnswers;
    };
    return answers && !std::ranges::all_of(*answers, is_unfit) && purpose(trial, *answers, with);
  }

  // A retraction stays while a fact takes its place.
  Trial shrunk(Trial trial, const Statement& rule, Purpose purpose) {
    for (std::size_t line = trial.lines.size(); line-- > 0;) {
      constexpr std::string_view kRetract = "#retract ";
      const std::string& text = trial.lines[line];
      const auto replaces = [&](const std::string& other) {
        return other.starts_with(
            text.substr(kRetract.size(), text.find_first_of("(.") + 1 - kRetract.size()));
      };
      if (text.starts_with(kRetract) && std::ranges::any_of(trial.lines, replaces)) continue;
      Trial smaller = trial;
      smaller.lines.erase(smaller.lines.begin() + static_cast<std::ptrdiff_t>(line));
      if (serves(smaller, rule, purpose)) trial = std::move(smaller);
    }
    return trial;
  }

  std::string subject_of_test(const Statement& rule) const {
    constexpr std::size_t kLongest = 36;
    if (!rule.head || rule.is_choice()) return rule.head ? "a choice" : "a constraint";
    const std::string head = Printer(program_)(*rule.head);
    return std::string(head.size() > kLongest ? program_.name(rule.head->predicate) : head);
  }

  // It is read back as it will be written, and kept only if it passes then. One with a secret does not.
  bool keep(const Trial& trial, const Statement& rule, const std::string& title) {
    std::string name =
        mask_secrets(fmt::format("recorded: {}: {}", subject_of_test(rule), shorten(title, 100)));
    if (const std::size_t count = ++names_[name]; count > 1) name += fmt::format(" ({})", count);
    const std::string text = fmt::format(
        "% {}\n#test {} {{\n{}}}\n", printable(location(rule.source->name(), rule.place().line)),
        quote_string(name), mask_secrets(trial.body(semantics_, *trial.answers(reasoner_, semantics_))));
    if (text.contains(fmt::format("\"{}\"", kMask))) return false;
    RuleCoverage with = coverage_;
    std::vector<Run> runs;
    try {
      runs = runs_of(tests_.emplace_back(parse_test(program_, program_.sources.emplace_back("", text))),
                     semantics_);
      if (!std::ranges::all_of(runs, [&](const Run& run) { return trace(run, with); })) return false;
    } catch (const Error&) {
      return false;
    }
    for (const Run& run : runs) baseline_.add(run);
    coverage_ = std::move(with);
    found_.tests.push_back(text);
    return true;
  }

  Reasoner& reasoner_;
  Program& program_;
  std::vector<Semantics> semantics_;
  std::size_t tries_;
  Baseline baseline_;
  Domains domains_;
  RuleCoverage coverage_;
  std::deque<Mutant> mutants_ = mutants_of(program_);
  Dice dice_;
  bool varies_ = false;
  bool odd_ = false;  // half of the tries are spent, so unusual facts will do
  std::deque<Test> tests_;
  absl::flat_hash_map<std::string, std::size_t> names_;
  Suggestions found_;
};

}  // namespace

Suggestions suggest_tests(Reasoner& reasoner, std::size_t tries) { return Suggester(reasoner, tries).run(); }

}  // namespace abide::logic
