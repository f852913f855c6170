#include "expr/expr.h"

#include <fmt/core.h>

namespace abide {
namespace {

// AND is decided by a false operand and OR by a true one.
Value connect(const Expr& expr, const Frame& frame) {
  const bool decisive = expr.op == Op::Or;
  bool defined = true;
  for (const Expr& operand : expr.operands) {
    const Value truth = as_boolean(evaluate(operand, frame));
    if (truth.defined() && truth.is_true() == decisive) return truth;
    defined = defined && truth.defined();
  }
  return defined ? Value::boolean(!decisive) : Value();
}

Value compare(const Expr& expr, Value left, Value right) {
  const Value a = as_number(left);
  const Value b = as_number(right);
  if (mixes_units(a, b)) throw unit_error(expr, expr.operands[a.is_time() ? 1 : 0]);
  const std::partial_ordering ordering =
      a.defined() && b.defined() ? compare_numbers(a, b) : order(left, right);
  if (ordering == std::partial_ordering::unordered) return {};
  switch (expr.op) {
    case Op::Less: return Value::boolean(ordering < 0);
    case Op::LessEqual: return Value::boolean(ordering <= 0);
    case Op::Greater: return Value::boolean(ordering > 0);
    default: return Value::boolean(ordering >= 0);
  }
}

Value unary(const Expr& expr, Value operand) {
  switch (expr.op) {
    case Op::Exists: return Value::boolean(operand.defined());
    case Op::Not: {
      const Value truth = as_boolean(operand);
      return truth.defined() ? Value::boolean(!truth.is_true()) : Value();
    }
    case Op::Like:
      if (operand.is_text()) return Value::boolean(expr.glob->matches(operand.text()));
      // A number fits as it would in a CSV file, where it is text.
      return operand.defined() ? Value::boolean(expr.glob->matches(to_string(operand))) : Value();
    default: return apply(expr.op, operand);
  }
}

Value binary(const Expr& expr, Value left, Value right) {
  if (expr.op == Op::FirstDefined) return left.defined() ? left : right;
  if (is_ordering(expr.op)) return compare(expr, left, right);
  if (is_arithmetic(expr.op)) return apply(expr.op, left, right);
  const Value same = equal(left, right);
  return same.defined() ? Value::boolean(same.is_true() == (expr.op == Op::Equal)) : same;
}

Value read(const Expr& leaf, const Event* event) {
  if (event == nullptr) return {};
  if (leaf.op == Op::Attribute) return (*event)[leaf.field];
  if (leaf.op == Op::Identity) return Value::integer(static_cast<std::uint64_t>(event->position));
  return event->timed() ? Value::time(event->time.time_since_epoch().count()) : Value();
}

}  // namespace

Value evaluate(const Expr& expr, const Frame& frame) {
  if (expr.reads_event()) return read(expr, frame.event(expr.slot));
  if (expr.op == Op::Constant) return expr.constant;
  if (expr.op == Op::Aggregate) return frame.aggregates[expr.slot];
  if (expr.op == Op::And || expr.op == Op::Or) return connect(expr, frame);
  const Value left = value_of(expr.operands[0], frame);
  return expr.operands.size() == 1 ? unary(expr, left)
                                   : binary(expr, left, value_of(expr.operands[1], frame));
}

Error unit_error(const Expr& ordering, const Expr& plain) {
  const std::string text = plain.quote();
  const std::string rewrite = plain.op == Op::Constant ? text + "ms"
                              : plain.operands.empty() ? text + " * 1ms"
                                                       : "(" + text + ") * 1ms";
  return Error(fmt::format("`{}` is a plain number, and is ordered against a time", text),
               ordering.source->place(ordering.span), fmt::format("give it its unit, as in `{}`", rewrite));
}

}  // namespace abide
