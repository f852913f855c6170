#include "logic/rule_base.h"

#include <fmt/core.h>

#include <numeric>

#include "base/secrets.h"
#include "base/text.h"
#include "io/text_file.h"
#include "logic/audit.h"
#include "logic/explain/explain.h"
#include "logic/language/file_parser.h"
#include "logic/language/folding.h"
#include "logic/language/load.h"
#include "logic/language/printer.h"
#include "logic/testing/test_run.h"

namespace abide::logic {
namespace {

// Each value is spelled once, and rows are sorted by the ranks of their values.
void list_bindings(const Terms& terms, const Answers& answers, Reply& reply) {
  const std::size_t width = answers.variables.size();
  reply.listed = true;
  if (width == 0) return;
  const TupleView cells = TupleView(answers.cells).first(answers.truths.size() * width);
  absl::flat_hash_map<Term, std::uint32_t> ranks;
  std::vector<Term> values;
  for (const Term cell : cells) {
    if (ranks.try_emplace(cell).second) values.push_back(cell);
  }
  std::ranges::sort(values, [&](Term a, Term b) { return terms.order(a, b) < 0; });
  for (const Term value : values) {
    ranks[value] = static_cast<std::uint32_t>(reply.values.size());
    const std::string spelled = terms.spell(value);
    reply.values.push_back({spelled,
                            terms.sort(value) != Sort::String
                                ? spelled
                                : std::string(terms.is_secret(value) ? kMask : terms.text(value)),
                            terms.sort(value) == Sort::Number && !spelled.contains('/')});
  }
  std::vector<std::uint32_t> ranked;
  ranked.reserve(cells.size());
  for (const Term cell : cells) ranked.push_back(ranks[cell]);
  std::vector<std::uint32_t> order(answers.truths.size());
  std::iota(order.begin(), order.end(), 0);
  const auto sort_by = [&](std::size_t groups, const auto& group_of) {
    Grouping<std::uint32_t> sorted(groups, [&](const auto& give) {
      for (const std::uint32_t row : order) give(group_of(row), row);
    });
    std::ranges::copy(sorted.all(), order.begin());
  };
  for (std::size_t column = width; column-- > 0;)
    sort_by(values.size(), [&](std::uint32_t row) { return ranked[(row * width) + column]; });
  sort_by(2, [&](std::uint32_t row) { return answers.truths[row] == Truth::True ? 0 : 1; });
  reply.cells.reserve(cells.size());
  for (const std::uint32_t row : order) {
    for (std::size_t column = 0; column < width; ++column)
      reply.cells.push_back(ranked[(row * width) + column]);
  }
}

Reply reply_to(World& world, const Question& question, const Inquiry& inquiry) {
  const Answers answers = ask(world, question);
  Reply reply{std::string(to_string(question.semantics)), std::string(to_string(answers.answer)),
              answers.true_count, answers.unknown_count};
  for (const Term name : answers.variables) reply.variables.emplace_back(world.store.terms.text(name));
  if (inquiry.lists) list_bindings(world.store.terms, answers, reply);
  if (inquiry.explanation_lines > 0)
    reply.explanations.push_back(
        explain(world, {question.query, question.semantics}, inquiry.explanation_lines));
  return reply;
}

std::string contents_of(const Program& program) {
  std::size_t facts = 0;
  for (PredicateId predicate = 0; predicate < program.predicates().size(); ++predicate)
    facts += program.facts(predicate).size();
  return fmt::format("{}, {}, {}", counted(program.rules.size(), "rule"), counted(facts, "fact"),
                     counted(program.tests.size(), "test"));
}

}  // namespace

bool is_rule_file(const std::string& file) { return lower(file).ends_with(".lp"); }

void check(const RuleBase& base, std::size_t max_findings, Result& result) {
  const auto program = load(base.files, base.options);
  Reasoner reasoner(*program, base.options, rules_of(*program), goals_of_tests(*program));
  append(result.warnings, audit(*program));
  if (program->tests.empty())
    result.warnings.push_back({"the rule base has no tests",
                               {base.files[0]},
                               "a test looks like #test \"name\" { ?goal => true. }"});
  result.subjects.push_back(
      {.name = join(base.files, ", "), .format = "rules", .title = contents_of(*program)});
  run_tests(reasoner, base.options, max_findings, result);
}

Replies inquire(const RuleBase& base, const Inquiry& inquiry) {
  const auto program = load(base.files, base.options);
  Query query = parse_goal(
      *program, program->sources.emplace_back(inquiry.goal_file.empty() ? Source("goal", inquiry.goal)
                                                                        : read_source(inquiry.goal_file)));
  each_part(query.goal, [&](Expression& part) { replace_constant(*program, part); });
  const std::array<const Statement*, 1> goals{&query.goal};
  Reasoner reasoner(*program, base.options, rules_of(*program), goals);
  Replies replies{.goal = mask_secrets(Printer(*program)(query)), .warnings = audit(*program, goals)};
  for (const Semantics semantics : semantics_for(*program, base.options, nullptr)) {
    Scenario scenario(reasoner, semantics, {}, goals);
    replies.replies.push_back(reply_to(
        scenario.world(), {.query = query, .semantics = semantics, .only_counts = !inquiry.lists}, inquiry));
    if (semantics == Semantics::WellFounded) warn_of_unknown_constraint(scenario.world(), replies.warnings);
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
