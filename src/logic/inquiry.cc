#include "logic/inquiry.h"

#include <numeric>

#include "base/secrets.h"
#include "logic/explain/explain.h"
#include "logic/interchange/formats.h"
#include "logic/language/file_parser.h"
#include "logic/language/folding.h"

namespace abide::logic {
namespace {

// Each value is spelled once, and rows are sorted by the ranks of their values.
void list_bindings(const Terms& terms, const Answers& answers, bool reveals, Reply& reply) {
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
                                : std::string(terms.is_secret(value) && !reveals ? kMask : terms.text(value)),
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

}  // namespace

Source goal_source(Program& program, const Inquiry& inquiry) {
  return inquiry.goal_file.empty() ? Source("goal", inquiry.goal)
                                   : read_goal_file(program, inquiry.goal_file);
}

Query read_goal(Program& program, const Source& source) {
  Query query = parse_goal(program, source);
  each_part(query.goal, [&](Expression& part) { replace_constant(program, part); });
  return query;
}

Reply reply_to(Reasoner& reasoner, Semantics semantics, const Query& query, const Inquiry& inquiry) {
  Scenario scenario(reasoner, semantics, {}, std::array{&query.goal});
  World& world = scenario.world();
  const Answers answers = ask(world, {.query = query, .semantics = semantics, .only_counts = !inquiry.lists});
  Reply reply{std::string(to_string(semantics)), std::string(to_string(answers.answer)), answers.true_count,
              answers.unknown_count};
  for (const Term name : answers.variables) reply.variables.emplace_back(world.store.terms.text(name));
  if (inquiry.lists) list_bindings(world.store.terms, answers, inquiry.reveals_secrets, reply);
  if (inquiry.explanation_lines > 0)
    reply.explanations.push_back(explain(world, {query, semantics}, inquiry.explanation_lines));
  return reply;
}

std::optional<Reply> reply_as_soon_as_derived(const Reasoner& reasoner, const Query& query,
                                              const Inquiry& inquiry) {
  const RuleSet& rules = reasoner.rule_set();
  const auto is_positive = [](const Rule& rule) {
    return (rule.role == Rule::Role::Normal || rule.role == Rule::Role::Query) &&
           std::ranges::none_of(rule.body, [](const Literal& literal) {
             return literal.kind == Literal::Kind::Not || literal.kind == Literal::Kind::Total;
           });
  };
  const auto may_never_end = [&](const Rule& rule) { return rules.is_recursive(rule) && makes_values(rule); };
  const Rule& goal = rules.query(query.goal);
  if (!goal.head_slots.empty() || !is_positive(goal) || !std::ranges::all_of(rules.rules(), is_positive) ||
      std::ranges::none_of(rules.rules(), may_never_end))
    return std::nullopt;
  // Atoms may multiply with each round, so rounds grow slowly at first.
  constexpr std::uint32_t kFewRounds = 32;
  Options options = reasoner.options();
  for (options.rounds = 2;; options.rounds = options.rounds < kFewRounds
                                                 ? options.rounds + 1 + (options.rounds / 4)
                                                 : std::min(options.rounds, UINT32_MAX / 4) * 4) {
    Reasoner bounded(rules.program(), options, rules_of(rules.program()), std::array{&query.goal});
    World& world = bounded.world(Semantics::Stable);
    if (!world.store.cut_short || ask(world, {query, Semantics::Stable}).answer == Answer::True)
      return reply_to(bounded, Semantics::Stable, query, inquiry);
  }
}

}  // namespace abide::logic
