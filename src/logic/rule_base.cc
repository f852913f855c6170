#include "logic/rule_base.h"

#include <fmt/core.h>

#include <filesystem>

#include "base/append.h"
#include "base/secrets.h"
#include "base/text.h"
#include "io/text_file.h"
#include "logic/audit.h"
#include "logic/coverage/trace.h"
#include "logic/inquiry.h"
#include "logic/interchange/formats.h"
#include "logic/language/load.h"
#include "logic/language/printer.h"
#include "logic/mutation/mutant_run.h"
#include "logic/suggest/suggest.h"
#include "logic/testing/test_run.h"

namespace abide::logic {
namespace {

// Ready for its tests.
struct Loaded {
  explicit Loaded(const RuleBase& base)
      : program(load(base.files, base.options)),
        reasoner(*program, base.options, rules_of(*program), goals_of_tests(*program)),
        warnings(audit(*program)) {}

  std::unique_ptr<Program> program;
  Reasoner reasoner;
  std::vector<Diagnostic> warnings;
};

std::string contents_of(const Program& program) {
  std::size_t facts = 0;
  for (PredicateId predicate = 0; predicate < program.predicates().size(); ++predicate)
    facts += program.facts(predicate).size();
  return fmt::format("{}, {}, {}", counted(program.rules.size(), "rule"), counted(facts, "fact"),
                     counted(program.tests.size(), "test"));
}

}  // namespace

bool is_rule_file(const std::string& file) { return rule_format_of(file).has_value(); }

void check(const RuleBase& base, std::size_t max_findings, Result& result) {
  Loaded loaded(base);
  const auto& program = loaded.program;
  Reasoner& reasoner = loaded.reasoner;
  append(result.warnings, loaded.warnings);
  append(result.warnings, program->passed_over);
  if (program->tests.empty())
    result.warnings.push_back({"the rule base has no tests",
                               {base.files[0]},
                               "a test looks like #test \"name\" { ?goal => true. }"});
  result.subjects.push_back(
      {.name = join(base.files, ", "), .format = "rules", .title = contents_of(*program)});
  if (!result.coverage) {
    run_tests(reasoner, max_findings, result);
    return;
  }
  RuleCoverage coverage(reasoner.rule_set());
  run_tests(reasoner, max_findings, result,
            [&](World& world, Semantics semantics, const Expectation& expectation) {
              trace_coverage(world, semantics, expectation, coverage);
            });
  append(result.coverage->goals, coverage.report());
}

std::vector<Diagnostic> convert(const RuleBase& base, const std::string& target) {
  const auto format = rule_format_of(target);
  if (!format)
    throw Error("its extension names no format of rules", {target},
                "use .lp, .rif, .rifps, .ttl, .ruleml, .asp for clingo, or .pl");
  Loaded loaded(base);
  for (const Source& source : loaded.program->sources) {
    std::error_code ignored;
    if (std::filesystem::equivalent(source.name(), target, ignored))
      throw Error("this is one of the inputs, and would be overwritten", {target});
  }
  write_file(target, write_rules(*loaded.program, base.options, *format));
  append(loaded.warnings, loaded.program->passed_over);
  const Semantics theirs = format == RuleFormat::Clingo ? Semantics::Stable : Semantics::WellFounded;
  if (format >= RuleFormat::Clingo &&
      std::ranges::count(semantics_in_force(*loaded.program, base.options), theirs) == 0)
    loaded.warnings.push_back(
        {fmt::format("that engine answers under {}, and these rules are not tested under it",
                     to_string(theirs)),
         {target},
         "`abide check --engine` compares the answers"});
  for (const Place& place : loaded.program->annotations)
    loaded.warnings.push_back({"annotations such as this one are not carried over", place});
  return loaded.warnings;
}

Mutation mutate(const RuleBase& base) {
  Loaded loaded(base);
  if (loaded.program->tests.empty())
    throw Error("the rule base has no tests", {base.files[0]}, "`abide rules suggest` writes some");
  const Baseline baseline(loaded.reasoner);
  Mutation mutation{.warnings = loaded.warnings};
  append(mutation.warnings, baseline.warnings);
  for (const Mutant& mutant : mutants_of(*loaded.program))
    mutation.mutants.push_back(MutantRun(baseline, mutant).judge());
  return mutation;
}

Suggestions propose_tests(const RuleBase& base, std::size_t tries) {
  Loaded loaded(base);
  Suggestions suggestions = suggest_tests(loaded.reasoner, tries);
  append(suggestions.mutation.warnings, loaded.warnings);
  return suggestions;
}

Replies inquire(const RuleBase& base, const Inquiry& inquiry) {
  const auto program = load(base.files, base.options);
  const Query query = read_goal(*program, program->sources.emplace_back(goal_source(*program, inquiry)));
  const std::array<const Statement*, 1> goals{&query.goal};
  Reasoner reasoner(*program, base.options, rules_of(*program), goals);
  Replies replies{.goal = mask_secrets(Printer(*program)(query)), .warnings = audit(*program, goals)};
  for (const Semantics semantics : semantics_for(*program, base.options, nullptr)) {
    // Under completion, more may hold than is derived.
    std::optional<Reply> early = semantics != Semantics::Completion
                                     ? reply_as_soon_as_derived(reasoner, query, inquiry)
                                     : std::nullopt;
    replies.replies.push_back(early ? *early : reply_to(reasoner, semantics, query, inquiry));
    replies.replies.back().semantics = to_string(semantics);
    if (semantics == Semantics::WellFounded && !early)
      warn_of_unknown_constraint(reasoner.world(semantics), replies.warnings);
  }
  return replies;
}

SpecSummary summarize(const RuleBase& base) {
  const auto program = load(base.files, base.options);
  const RuleSet rules(*program, rules_of(*program), goals_of_tests(*program));
  SpecSummary summary{.file = base.files[0],
                      .rule_base = RuleBaseSummary{contents_of(*program)},
                      .warnings = audit(*program)};
  for (PredicateId predicate = 0; predicate < program->predicates().size(); ++predicate) {
    const RuleSet::Cycles cycles = rules.cycles(rules.component(predicate));
    const Facts& facts = program->facts(predicate);
    summary.rule_base->predicates.push_back(
        {program->signature(predicate), facts.size(), rules.rules_for(predicate).size(),
         cycles.negative ? "through negation" : (cycles.positive ? "positive" : ""),
         facts.size() > 0 ? excerpt(program->spell(predicate, facts[0])) : ""});
  }
  for (const Test& test : program->tests)
    summary.rule_base->tests.push_back({test.name, test.source->name(), test.source->line(test.span.begin)});
  return summary;
}

}  // namespace abide::logic
