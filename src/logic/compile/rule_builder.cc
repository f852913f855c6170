#include "logic/compile/rule_builder.h"

namespace abide::logic {

void RuleBuilder::begin(const Condition& condition) {
  condition_ = static_cast<std::uint32_t>(rule.conditions.size());
  rule.conditions.push_back(&condition);
}

Literal& RuleBuilder::add(Literal::Kind kind, Slots slots, Span span) {
  return rule.body.emplace_back(
      Literal{.kind = kind, .condition = condition_, .span = span, .slots = std::move(slots)});
}

Slot RuleBuilder::constant(Term value) {
  rule.registers.push_back(value);
  return static_cast<Slot>(rule.registers.size() - 1);
}

Slot RuleBuilder::slot(const Expression& term) {
  if (term.kind == Expression::Kind::Constant) return constant(term.value);
  if (term.kind == Expression::Kind::Variable) {
    const auto known = std::ranges::find(rule.variables, term.value, &Variable::name);
    if (known != rule.variables.end()) return known->slot;
  }
  const Slot result = fresh();
  if (term.kind == Expression::Kind::Variable || term.kind == Expression::Kind::Anonymous) {
    rule.variables.push_back({term.value, result, term.span});
  } else {
    define(result, term);
  }
  return result;
}

Slots RuleBuilder::slots(std::span<const Expression> terms) {
  Slots all;
  for (const Expression& term : terms) all.push_back(slot(term));
  return all;
}

void RuleBuilder::define(Slot result, const Expression& term) {
  Slots all{result};
  if (term.kind == Expression::Kind::Compound) all.push_back(constant(term.value));
  for (const Expression& operand : term.operands) all.push_back(slot(operand));
  const Literal::Kind computed =
      term.kind == Expression::Kind::Interval ? Literal::Kind::Range : Literal::Kind::Compute;
  add(term.kind == Expression::Kind::Compound ? Literal::Kind::Build : computed, std::move(all), term.span)
      .operation = term.operation;
}

void RuleBuilder::compare(const Condition& condition) {
  const Comparison comparison =
      condition.negated ? negation(condition.comparisons[0]) : condition.comparisons[0];
  const auto is_plain = [](const Expression& term) { return term.kind < Expression::Kind::Compound; };
  const bool left_plain = is_plain(condition.terms[0]);
  if (comparison == Comparison::Equal && left_plain != is_plain(condition.terms[1])) {
    define(slot(condition.terms[left_plain ? 0 : 1]), condition.terms[left_plain ? 1 : 0]);
  } else {
    add(Literal::Kind::Compare, slots(condition.terms), condition.span).comparisons[0] = comparison;
  }
}

}  // namespace abide::logic
