// A rule in the form that is run: every term is a slot in a row of registers, and every operation a literal.
//
// `total(P * 3) :- price(P)` becomes `total(T) :- price(P), T = P * 3`. Literals have no order, and most can
// run in several directions, so one rule serves evaluation, updates and explanations.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <vector>

#include "logic/language/tree.h"

namespace abide::logic {

using Slot = std::uint32_t;
using Slots = absl::InlinedVector<Slot, 4>;

struct Literal {
  enum class Kind : std::uint8_t {
    Atom,
    Not,
    Compare,
    Compute,  // the result, then the operands
    Build,    // the compound, its functor, then its arguments
    Range,    // the value, then the two ends
    Total     // an aggregate's keys, then its bounds
  };
  // For a literal that no written condition gave.
  static constexpr std::uint32_t kImplied = UINT32_MAX;

  Kind kind = Kind::Atom;
  Operation operation = Operation::Add;
  std::array<Comparison, 2> comparisons{};
  std::uint8_t bounds = 0;
  bool negated = false;  // of a total
  PredicateId predicate = 0;
  std::uint32_t condition = kImplied;  // the last literal of a condition is the one that decides it
  Span span;
  Slots slots;

  bool reads_relation() const { return kind == Kind::Atom || kind == Kind::Not || kind == Kind::Total; }
  std::span<const Slot> keys() const { return std::span(slots).first(slots.size() - bounds); }
};

struct Variable {
  Term name;  // none for `_`
  Slot slot = 0;
  Span span;
};

struct Rule {
  enum class Role : std::uint8_t {
    Normal,
    Choice,
    Constraint,  // its head says that it is violated
    Query,       // its head holds its named variables, and is never stored
    Helper,      // gives an aggregate's tuples, or what a `not` with `_` looks for
    Context,     // gives the keys for which an aggregate may be needed, all as true
    Guess        // gives the atoms that might support themselves under completion
  };

  Role role = Role::Normal;
  const Statement* statement = nullptr;
  PredicateId head = 0;
  Slots head_slots;
  std::vector<Literal> body;
  Tuple registers;  // the constants, and no value for the rest
  std::vector<Variable> variables;
  absl::InlinedVector<const Condition*, 2> conditions;
};

inline bool makes_values(const Rule& rule) {
  return std::ranges::any_of(rule.body, [](const Literal& literal) {
    return literal.kind > Literal::Kind::Compare && literal.kind < Literal::Kind::Total;
  });
}

// Which slots have values, as literals run.
class Bound {
 public:
  explicit Bound(const Rule& rule);

  bool operator[](Slot slot) const { return bound_[slot]; }
  void add(Slot slot) { bound_[slot] = true; }
  void add(const Literal& literal);
  std::size_t missing(std::span<const Slot> slots) const;
  bool can_run(const Literal& literal) const;
  // Adds all that can run and that `allowed` accepts, and returns them. An aggregate waits for the rest.
  std::vector<const Literal*> close(const Rule& rule, absl::FunctionRef<bool(const Literal&)> allowed);

 private:
  absl::InlinedVector<bool, 24> bound_;
};

}  // namespace abide::logic
