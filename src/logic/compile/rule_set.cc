#include "logic/compile/rule_set.h"

#include <fmt/core.h>

namespace abide::logic {

RuleSet::RuleSet(Program& program, std::span<const Statement* const> rules,
                 std::span<const Statement* const> goals)
    : program_(program), compiled_(compile(program, rules, goals)), own_(program.predicates().size()) {
  compiled_.arities.push_back(1);
  by_head_ = {predicates(), [&](const auto& give) {
                for (const Rule& rule : compiled_.rules) give(rule.head, &rule);
              }};
  uses_ = {predicates(), [&](const auto& give) {
             for (const Rule& rule : compiled_.rules) {
               for (const Literal& literal : rule.body) {
                 if (literal.reads_relation()) give(literal.predicate, Use{&rule, &literal});
               }
             }
           }};
  for (const Aggregate& aggregate : compiled_.aggregates)
    aggregates_[aggregate.tuples] = aggregates_[aggregate.totals] = &aggregate;
  components_ = find_components(false);
  positive_ = find_components(true).number;
  members_ = {components(), [&](const auto& give) {
                for (PredicateId predicate = 0; predicate < predicates(); ++predicate)
                  give(component(predicate), predicate);
              }};
  cycles_.resize(components());
  for (const Rule& rule : compiled_.rules) {
    if (rule.role == Rule::Role::Constraint) constraints_.push_back(&rule);
    Cycles& cycles = cycles_[component(rule.head)];
    for (const Literal& literal : rule.body) {
      cycles.positive = cycles.positive || on_positive_cycle(rule, literal);
      cycles.negative =
          cycles.negative || (literal.kind == Literal::Kind::Not && is_recursive(rule, literal));
    }
  }
}

bool RuleSet::add_query(const Statement& goal) {
  bool known = true;
  each_atom(goal, [&](const Condition& atom, bool) { known = known && !is_helper(atom.predicate); });
  std::optional<Rule> query = known ? compile_plain_query(program_, goal) : std::nullopt;
  return query && compiled_.queries.emplace(&goal, std::move(*query)).second;
}

Components RuleSet::find_components(bool only_positive) const {
  const auto edges = [&](const auto& give) {
    for (const Rule& rule : compiled_.rules) {
      for (const Literal& literal : rule.body) {
        if (only_positive ? literal.kind == Literal::Kind::Atom : literal.reads_relation())
          give(rule.head, literal.predicate);
      }
    }
    for (const Aggregate& aggregate : compiled_.aggregates) give(aggregate.totals, aggregate.tuples);
  };
  return {predicates(), Grouping<std::uint32_t>(predicates(), edges)};
}

const Aggregate* RuleSet::aggregate(PredicateId predicate) const {
  const auto found = is_helper(predicate) ? aggregates_.find(predicate) : aggregates_.end();
  return found != aggregates_.end() ? found->second : nullptr;
}

bool RuleSet::is_recursive(const Rule& rule) const {
  return std::ranges::any_of(rule.body, [&](const Literal& literal) { return is_recursive(rule, literal); });
}

Rule guess_for(const RuleSet& rules, const Rule& rule, bool& ranges) {
  Bound bound(rule);
  const auto kept =
      bound.close(rule, [&](const Literal& literal) { return !rules.on_positive_cycle(rule, literal); });
  for (const Literal& literal : rule.body) {
    const bool computes = literal.kind == Literal::Kind::Compute || literal.kind == Literal::Kind::Build ||
                          literal.kind == Literal::Kind::Range;
    if (!computes || bound.can_run(literal)) continue;
    const auto variable = std::ranges::find_if(rule.variables, [&](const Variable& candidate) {
      return !bound[candidate.slot] && candidate.span.begin >= literal.span.begin;
    });
    rule.statement->source->fail(
        literal.span,
        fmt::format("under completion, `{}` is bound only through a positive cycle, so arithmetic and "
                    "function terms on it are refused",
                    rules.program().terms.spell(variable != rule.variables.end() ? variable->name : Term())),
        "add a condition from outside the cycle that lists its values");
  }
  ranges =
      std::ranges::any_of(rule.variables, [&](const Variable& variable) { return !bound[variable.slot]; });
  Rule guess = rule;
  guess.role = Rule::Role::Guess;
  guess.body.clear();
  for (const Literal* literal : kept) guess.body.push_back(*literal);
  for (const Slot slot : rule.head_slots) {
    if (!bound[slot]) guess.body.push_back({.predicate = rules.domain(), .slots = {slot}});
    bound.add(slot);
  }
  return guess;
}

}  // namespace abide::logic
