// Statements and terms of the rules' own language, as RIF's.
#pragma once

#include "logic/interchange/node.h"
#include "logic/suggest/domains.h"

namespace abide::logic {

// Those of the tests too. Compiled together, they show what values each variable can have.
std::vector<const Statement*> rules_and_queries(const Program& program);

// Of a variable. A leading `_` is kept for those that had no name.
inline std::string exchanged_name(std::string_view name) {
  return (name.starts_with('_') ? "V" : "") + std::string(name);
}

class FormulaNodes {
 public:
  // Where each is first needed.
  struct Needs {
    std::optional<Place> negation;
    std::optional<Place> constraint;
    std::optional<Place> function_term;
  };

  // `target` names the format in refusals.
  FormulaNodes(Program& program, std::string target);

  std::vector<Node> sentences(const Statement& statement);
  Node fact(PredicateId predicate, TupleView tuple, Origin origin);
  Node goal(const Statement& goal);
  Node value(Term term);

  Needs needs;
  std::vector<Node> helpers;  // rules for `_` under `not`

 private:
  void begin(const Statement& statement);
  Place place() const;
  void need(std::optional<Place>& first) const;
  [[noreturn]] void refuse(const std::string& what, std::string help = {}) const;
  Node symbol(std::string_view spelled);
  Node compound(Term functor, std::vector<Node> arguments);
  Node atom(PredicateId predicate, std::vector<Node> arguments);
  std::vector<Node> terms(std::span<const Expression> written);
  Node term(const Expression& written);
  Node operation(const Expression& written);
  Node absence(const Condition& condition);
  Node comparison(const Condition& condition);
  Node ordering(const Condition& condition, Comparison comparison);
  Node body(const Statement& statement);

  Program& program_;
  Terms& terms_;
  std::string target_;
  RuleSet rules_;
  Domains domains_;
  absl::flat_hash_map<const Condition*, unsigned> sorts_;  // that the sides of a comparison can have
  std::map<std::string, std::string> locals_;              // by the name that each was given
  // Of what is being written:
  Origin origin_;
  std::optional<Span> span_;
  std::vector<Node> variables_;
};

}  // namespace abide::logic
