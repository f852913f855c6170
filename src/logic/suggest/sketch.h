// Facts with open values, and the arithmetic that ties those together.
//
// A sketch is a guess at what makes a rule apply or just miss. It is never trusted: the engine judges the
// facts.
#pragma once

#include "logic/suggest/domains.h"

namespace abide::logic {

using Unknown = std::uint32_t;
using Unknowns = std::vector<Unknown>;

struct Sketch {
  struct Cell {
    Unknown same_as = 0;
    Term value;
    const Domain* domain = nullptr;
    Term name;            // of a variable that it stands for
    bool placed = false;  // a fact has it
    bool is_new = false;  // it is to be a value that the program does not have
  };
  struct Atom {
    PredicateId predicate;
    Unknowns arguments;
  };
  // The result, then the operands. Without an operation, a function term.
  struct Formula {
    std::optional<Operation> operation;
    Unknowns cells;
  };
  struct Demand {
    Unknown left;
    Comparison comparison;
    Unknown right;
    bool tight = false;  // as near to failing as can be
  };

  std::vector<Cell> cells;
  std::vector<Atom> facts;
  std::vector<Atom> absences;  // stated facts that fit these are retracted
  std::vector<Formula> formulas;
  std::vector<Demand> demands;
  Atom goal;

  Unknown root(Unknown cell) const {
    while (cells[cell].same_as != cell) cell = cells[cell].same_as;
    return cell;
  }
  Cell& operator[](Unknown cell) { return cells[root(cell)]; }
  const Cell& operator[](Unknown cell) const { return cells[root(cell)]; }
  Unknown add(const Domain* domain, Term value = {}, Term name = {}) {
    return cells.emplace_back(Cell{static_cast<Unknown>(cells.size()), value, domain, name}).same_as;
  }
};

struct Aim {
  const Statement* statement = nullptr;
  const Condition* condition = nullptr;  // is met or missed as narrowly as can be
  bool fails = false;                    // that condition, while the others hold
};

// Unfolds the rule down to the predicates that have no rules, choosing at random. Nothing if the choices
// clash.
std::optional<Sketch> unfold(const RuleSet& rules, const Domains& domains, const Aim& aim, Dice& dice);

// Gives every cell a value. Returns whether all demands are met. `odd` allows values unlike those that the
// program has, and `first_name` is the number of the first new value.
bool fit_values(Sketch& sketch, Program& program, Domains& domains, Dice& dice, bool odd,
                std::size_t first_name);

}  // namespace abide::logic
