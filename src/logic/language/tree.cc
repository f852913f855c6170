#include "logic/language/tree.h"

namespace abide::logic {
namespace {

// Each serves its node both as constant and as changeable.
template <class Node, class Visit>
void walk_expression(Node& expression, const Visit& visit) {
  visit(expression);
  for (auto& operand : expression.operands) walk_expression(operand, visit);
}

template <class Node, class Visit>
void walk_condition(Node& condition, const Visit& visit) {
  for (auto& term : condition.terms) walk_expression(term, visit);
  for (auto& element : condition.elements) {
    for (std::size_t i = 0; element.tuple && i < element.tuple->size(); ++i)
      walk_expression((*element.tuple)[i], visit);
    for (auto& inner : element.conditions) walk_condition(inner, visit);
  }
}

template <class Node, class Visit>
void walk_statement(Node& statement, const Visit& visit) {
  if (statement.head) walk_condition(*statement.head, visit);
  for (auto& condition : statement.body) walk_condition(condition, visit);
}

void walk_atoms(const Condition& condition, bool in_head,
                absl::FunctionRef<void(const Condition&, bool)> visit) {
  if (condition.kind == Condition::Kind::Atom) visit(condition, in_head);
  for (const Element& element : condition.elements) {
    for (const Condition& inner : element.conditions)
      walk_atoms(inner, in_head && &inner == element.conditions.data(), visit);
  }
}

}  // namespace

void each_part(Expression& expression, absl::FunctionRef<void(Expression&)> visit) {
  walk_expression(expression, visit);
}
void each_part(const Expression& expression, absl::FunctionRef<void(const Expression&)> visit) {
  walk_expression(expression, visit);
}
void each_part(const Condition& condition, absl::FunctionRef<void(const Expression&)> visit) {
  walk_condition(condition, visit);
}
void each_part(Statement& statement, absl::FunctionRef<void(Expression&)> visit) {
  walk_statement(statement, visit);
}
void each_part(const Statement& statement, absl::FunctionRef<void(const Expression&)> visit) {
  walk_statement(statement, visit);
}

void each_part(Case& written, absl::FunctionRef<void(Expression&)> visit) {
  for (Statement& statement : written.edit.asserted) walk_statement(statement, visit);
  for (Statement& statement : written.edit.retracted) walk_statement(statement, visit);
  for (Expectation& expectation : written.expectations) {
    walk_statement(expectation.query.goal, visit);
    if (auto* column = std::get_if<Expression>(&expectation.expected)) visit(*column);
    if (auto* other = std::get_if<Query>(&expectation.expected)) walk_statement(other->goal, visit);
    if (auto* bindings = std::get_if<std::vector<ExpectedBinding>>(&expectation.expected)) {
      for (ExpectedBinding& binding : *bindings) {
        for (auto& [variable, value] : binding.values) walk_expression(value, visit);
      }
    }
  }
}

void each_atom(const Statement& statement, absl::FunctionRef<void(const Condition&, bool)> visit) {
  if (statement.head) walk_atoms(*statement.head, true, visit);
  for (const Condition& condition : statement.body) walk_atoms(condition, false, visit);
}

void each_query(const Case& written, absl::FunctionRef<void(const Query&)> visit) {
  for (const Expectation& expectation : written.expectations) {
    visit(expectation.query);
    if (const auto* other = std::get_if<Query>(&expectation.expected)) visit(*other);
  }
}

}  // namespace abide::logic
