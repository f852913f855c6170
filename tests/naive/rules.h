// Small random rule bases, and their answers straight from the definitions of the three semantics.
//
// Variables range over 1 and 2, so that all ground atoms fit in one word and every set of them can be tried.
#pragma once

#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace abide::naive {

struct RuleAtom {
  std::string predicate;
  std::string arguments;  // one character each: X, Y, Z, _, 1 or 2

  std::string text() const;
};

// `aggregate` is empty, or else a function over the values of Z for which the atom holds.
struct RuleCondition {
  RuleAtom atom;
  bool negated = false;
  std::string aggregate;
  std::string comparison;  // of the aggregate with `bound`; or else of X with Y, and then there is no atom
  char bound = '1';

  std::string text() const;
};

struct LogicRule {
  RuleAtom head;  // a constraint's has no predicate
  bool choice = false;
  std::vector<RuleCondition> body;

  std::string text() const;
};

struct Features {
  bool constraints = true;
  bool choices = true;     // and aggregates, which the well-founded semantics has only in part
  bool far_bounds = true;  // 0 and 3, which completion would add to the values of a variable
};

class RuleGenerator {
 public:
  RuleGenerator(unsigned seed, Features features) : random_(seed), features_(features) {}

  // Its facts come first, and differ.
  std::vector<LogicRule> program();
  LogicRule fact();
  std::vector<RuleCondition> ground_query();
  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }

 private:
  RuleAtom atom(const std::string& values, bool upper);
  LogicRule rule();

  std::mt19937 random_;
  Features features_;
};

// Every predicate, with variables as arguments.
std::vector<RuleAtom> all_predicates();
std::vector<RuleAtom> instances_of(const RuleAtom& atom);
std::string program_text(const std::vector<LogicRule>& rules);

class BruteForce {
 public:
  BruteForce(const std::vector<LogicRule>& rules, const std::string& semantics);

  // "true", "false", "unknown" or "inconsistent".
  std::string answer(const std::vector<RuleCondition>& query, bool some = false) const;

 private:
  using Atoms = std::uint32_t;
  struct Ground {
    Atoms head = 0;
    bool choice = false;
    Atoms positive = 0;
    Atoms negative = 0;
    std::vector<RuleCondition> aggregates;
  };

  static Ground ground(const std::vector<RuleCondition>& body, char x, char y, bool& holds);
  static bool applies(const Ground& rule, Atoms positive, Atoms negative);
  Atoms consequences(Atoms positive, Atoms assumed) const;
  Atoms derivable(Atoms assumed) const;
  bool violates(Atoms positive, Atoms negative) const;

  std::vector<Ground> rules_;
  bool well_founded_;
  std::vector<Atoms> models_;  // under well_founded, the true atoms and then those that are not false
};

}  // namespace abide::naive
