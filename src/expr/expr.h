// Compiled expressions: labels have become slots and keys have become fields, so nothing is looked up by
// name. Logic has three values, and only true counts as a match.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/event.h"
#include "base/source.h"
#include "expr/glob.h"
#include "expr/operators.h"

namespace abide {

// Where a match keeps one of its events.
using Slot = std::uint32_t;
// Stands for `_`, the event under test.
inline constexpr Slot kSelf = UINT32_MAX;

struct Expr {
  Op op = Op::Constant;
  Slot slot = kSelf;  // for an Aggregate, its number
  FieldId field{};
  Value constant;
  std::shared_ptr<const Glob> glob;  // Like's pattern, or the owner of a constant's text
  std::vector<Expr> operands;
  const Source* source = nullptr;
  Span span;

  bool reads_event() const { return op == Op::Attribute || op == Op::Timestamp || op == Op::Identity; }
  std::string quote() const { return source->quote(span); }

  // Calls `visit` on this node and all below it.
  template <class Visit>
  void each(const Visit& visit) const {
    visit(*this);
    for (const Expr& operand : operands) operand.each(visit);
  }
  template <class Test>
  bool any(const Test& test) const {
    bool found = false;
    each([&](const Expr& node) { found = found || test(node); });
    return found;
  }
};

// What an expression's leaves stand for. A slot may be empty, and then has no attributes.
struct Frame {
  const Event* self = nullptr;
  const Event* const* slots = nullptr;
  const Value* aggregates = nullptr;

  const Event* event(Slot slot) const { return slot == kSelf ? self : slots[slot]; }
};

// Throws if a time is ordered against a plain number.
Value evaluate(const Expr& expr, const Frame& frame);
// The error for such an ordering, where `plain` is the operand without a unit.
Error unit_error(const Expr& ordering, const Expr& plain);

// Like `evaluate`, without a call for an attribute, which most operands are.
[[gnu::always_inline]] inline Value value_of(const Expr& expr, const Frame& frame) {
  if (expr.op == Op::Attribute) {
    const Event* event = frame.event(expr.slot);
    return event != nullptr ? (*event)[expr.field] : Value();
  }
  return expr.op == Op::Constant ? expr.constant : evaluate(expr, frame);
}

[[gnu::always_inline]] inline Hash hash_of(const Expr& expr, const Frame& frame) {
  if (expr.op != Op::Attribute) return hash(evaluate(expr, frame));
  const Event* event = frame.event(expr.slot);
  const Cell* cell = event != nullptr ? event->find(expr.field) : nullptr;
  return cell != nullptr ? cell->hash() : 0;
}

[[gnu::always_inline]] inline bool holds(const Expr& condition, const Frame& frame) {
  if (condition.op != Op::Equal) return as_boolean(evaluate(condition, frame)).is_true();
  return equal(value_of(condition.operands[0], frame), value_of(condition.operands[1], frame)).is_true();
}

[[gnu::always_inline]] inline bool all_hold(const std::vector<Expr>& conditions, const Frame& frame) {
  for (const Expr& condition : conditions) {  // NOLINT(readability-use-anyofallof): not inlined as all_of
    if (!holds(condition, frame)) return false;
  }
  return true;
}

}  // namespace abide
