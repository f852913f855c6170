// What the operators of temporal rules make of their operands. Void gives void, and a misfit is a Fault.
#pragma once

#include <compare>
#include <optional>

#include "temporal/datum.h"

namespace abide::temporal {

enum class Operator : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Modulo,
  Power,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  In,
  NotIn,
};

// For Add to BitXor.
Datum calculate(Operator op, const Datum& left, const Datum& right);
// For the others.
bool relate(Operator op, const Datum& left, const Datum& right);
bool equal(const Datum& a, const Datum& b, int depth = 0);

// The number in billionths, if those hold all of it. A double counts as the shortest decimal that gives it.
std::optional<Int128> in_billionths(const Datum& number);
// For a loose value: the number that a text spells, or the text of a number or a boolean. Otherwise void.
Datum other_form(const Datum& value);

}  // namespace abide::temporal
