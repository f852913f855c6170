// Arithmetic, built-in functions and comparisons on terms.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "logic/values/term.h"

namespace abide::logic {

enum class Operation : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Modulo,
  Power,
  Negate,
  Absolute,
  Round,
  Floor,
  Ceil,
  Rif,  // its first operand names it
  Year,
  Month,
  Day,
  Weekday,
  MakeDate,
  AddMonths,
  MonthsBetween,
  YearsBetween
};

struct Builtin {
  std::string_view name;
  Operation operation;
  std::size_t fewest;  // arguments
  std::size_t most;
};

// Those whose names start with `@` would otherwise take common function terms away.
std::span<const Builtin> builtins();

// A set of the outcomes less, equal and greater, one bit each.
enum class Comparison : std::uint8_t { Less = 1, Equal, LessEqual, Greater, NotEqual, GreaterEqual };

inline Comparison outcome(std::strong_ordering order) {
  if (order == 0) return Comparison::Equal;
  return order < 0 ? Comparison::Less : Comparison::Greater;
}
inline bool accepts(Comparison comparison, Comparison outcome) {
  return (static_cast<int>(comparison) & static_cast<int>(outcome)) != 0;
}
inline bool is_ordering(Comparison comparison) {
  return comparison != Comparison::Equal && comparison != Comparison::NotEqual;
}
inline Comparison negation(Comparison comparison) {
  return static_cast<Comparison>(7 - static_cast<int>(comparison));
}
// The same with its sides swapped.
inline Comparison mirror(Comparison comparison) {
  return is_ordering(comparison) ? static_cast<Comparison>(static_cast<int>(comparison) ^ 5) : comparison;
}

enum class Division : std::uint8_t { Unstated, Integer, Exact };

// Why there is no result.
struct Fault {
  std::string_view cause;
  std::string_view help;
  bool harmless = false;  // the rule only does not apply
};

inline bool fits_in_32_bits(const Number& number) {
  return number.whole().value_or(INT64_MAX) <= INT32_MAX && *number.whole() >= INT32_MIN;
}

class Calculator {
 public:
  Calculator(Terms& terms, Division division) : terms_(terms), division_(division) {}

  // What it has done that other engines cannot.
  struct Beyond {
    bool wide = false;  // a result was no whole number of 32 bits
    bool dates = false;
  } beyond;

  // No value after a fault.
  Term apply(Operation operation, TupleView operands);
  // The operand at `missing` that gives `result`, if there is one. For sums, differences and negations.
  Term solve(Operation operation, TupleView operands, std::size_t missing, Term result);
  Term compound(TupleView parts);
  // Its ends as whole numbers.
  std::optional<std::pair<std::int64_t, std::int64_t>> interval(Term first, Term last);
  // Whether `<` means something between them. If not, that is a fault.
  bool can_order(Term a, Term b) { return (a.is_small() && b.is_small()) || can_order_interned(a, b); }

  Term fail(std::string_view cause, std::string_view help = {});
  // The latest.
  const Fault& fault() const { return fault_; }

 private:
  bool can_order_interned(Term a, Term b);
  Term on_numbers(Operation operation, TupleView operands);
  Term by_rif(TupleView operands);
  Term on_dates(Operation operation, TupleView operands);
  Term divide(const Number& dividend, const Number& divisor);
  Term round(const Number& value, TupleView operands);
  Term keep(const Number& number);

  Terms& terms_;
  Division division_;
  Fault fault_;
};

}  // namespace abide::logic
