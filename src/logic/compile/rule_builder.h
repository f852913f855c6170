// Turns the terms of one rule into slots and literals.
#pragma once

#include "logic/compile/rule.h"

namespace abide::logic {

class RuleBuilder {
 public:
  RuleBuilder(Rule::Role role, const Statement& statement) : rule{.role = role, .statement = &statement} {}

  Rule rule;

  // Literals that are added from now on belong to this condition.
  void begin(const Condition& condition);
  Literal& add(Literal::Kind kind, Slots slots, Span span);

  Slot fresh() { return constant({}); }
  Slot constant(Term value);
  Slot slot(const Expression& term);
  Slots slots(std::span<const Expression> terms);
  void compare(const Condition& condition);

 private:
  void define(Slot result, const Expression& term);

  std::uint32_t condition_ = Literal::kImplied;
};

}  // namespace abide::logic
