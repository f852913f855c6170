// What each operator makes of its operands' values. Whatever has no answer is undefined.
#pragma once

#include <cstdint>

#include "base/value.h"

namespace abide {

enum class Op : std::uint8_t {
  // Leaves.
  Constant,
  Attribute,
  Timestamp,
  Identity,  // of an event: equal only for the same one
  Aggregate,
  // Conditions.
  Not,
  And,
  Or,
  Exists,
  Like,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  // Values.
  FirstDefined,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  BitAnd,
  BitOr,
  ShiftLeft,
  ShiftRight,
  Negate,
  Abs,
  Square,
  Sqrt,
};

inline bool is_ordering(Op op) { return op >= Op::Less && op <= Op::GreaterEqual; }
inline bool is_arithmetic(Op op) { return op >= Op::Add; }

// For Add to ShiftRight. Whole numbers and times stay exact, and `/` is real division.
Value apply(Op op, Value left, Value right);
// For Negate to Sqrt.
Value apply(Op op, Value operand);

// By value if both are or spell numbers, as text if both are other text, and else unordered.
std::partial_ordering order(Value left, Value right);
// Whether ordering the two would set nanoseconds against some other unit.
bool mixes_units(Value left, Value right);

}  // namespace abide
