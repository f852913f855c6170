// The rules of a program, compiled and sorted into components of predicates that depend on each other.
//
// Helper predicates are numbered after the program's own.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/node_hash_map.h>

#include <deque>
#include <vector>

#include "base/components.h"
#include "logic/compile/rule.h"
#include "logic/language/program.h"

namespace abide::logic {

// `tuples` holds its keys and then each element's tuple, and `totals` its keys and then the least and the
// greatest value that it may have. A key without tuples has no total.
struct Aggregate {
  Function function = Function::Count;
  PredicateId tuples = 0;
  PredicateId totals = 0;
  std::size_t keys = 0;
  const Statement* statement = nullptr;
  Span span;
};

struct Compiled {
  std::vector<std::uint32_t> arities;  // of every predicate
  std::deque<Rule> rules;
  absl::node_hash_map<const Statement*, Rule> queries;
  std::deque<Aggregate> aggregates;
  std::deque<Statement> implied;  // that an atom excludes its classical negation
};

// Throws for an unsafe rule or a recursive aggregate.
Compiled compile(Program& program, std::span<const Statement* const> rules,
                 std::span<const Statement* const> goals);

// Nothing if it needs helper predicates, for an aggregate or for `_` under `not`.
std::optional<Rule> compile_plain_query(Program& program, const Statement& goal);

using ComponentId = std::uint32_t;

class RuleSet {
 public:
  struct Use {
    const Rule* rule;
    const Literal* literal;
  };
  struct Cycles {
    bool positive = false;
    bool negative = false;
  };

  RuleSet(Program& program, std::span<const Statement* const> rules, std::span<const Statement* const> goals);
  RuleSet(const RuleSet&) = delete;
  RuleSet& operator=(const RuleSet&) = delete;

  Program& program() const { return program_; }
  std::size_t predicates() const { return compiled_.arities.size(); }
  std::size_t arity(PredicateId predicate) const { return compiled_.arities[predicate]; }
  bool is_helper(PredicateId predicate) const { return predicate >= own_; }
  // Holds the constants that a variable ranges over under completion.
  PredicateId domain() const { return static_cast<PredicateId>(predicates() - 1); }

  const std::deque<Rule>& rules() const { return compiled_.rules; }
  std::span<const Rule* const> rules_for(PredicateId predicate) const { return by_head_[predicate]; }
  std::span<const Rule* const> constraints() const { return constraints_; }
  std::span<const Use> uses(PredicateId predicate) const { return uses_[predicate]; }
  bool has_query(const Statement& goal) const { return compiled_.queries.contains(&goal); }
  const Rule& query(const Statement& goal) const { return compiled_.queries.at(&goal); }
  // Returns whether the goal can be asked now. It cannot if it needs predicates that this set lacks.
  bool add_query(const Statement& goal);
  void remove_query(const Statement& goal) { compiled_.queries.erase(&goal); }
  const std::deque<Aggregate>& aggregates() const { return compiled_.aggregates; }
  // The one that has this predicate as its tuples or its totals, if any.
  const Aggregate* aggregate(PredicateId predicate) const;

  // A component depends only on lower ones.
  std::size_t components() const { return components_.size(); }
  ComponentId component(PredicateId predicate) const { return components_.number[predicate]; }
  std::span<const PredicateId> members(ComponentId component) const { return members_[component]; }
  Cycles cycles(ComponentId component) const { return cycles_[component]; }
  bool is_recursive(const Rule& rule, const Literal& literal) const {
    return literal.reads_relation() && component(literal.predicate) == component(rule.head);
  }
  bool is_recursive(const Rule& rule) const;
  bool on_positive_cycle(const Rule& rule, const Literal& literal) const {
    return literal.kind == Literal::Kind::Atom && positive_[literal.predicate] == positive_[rule.head];
  }
  // Without positive cycles, completion has the stable models.
  bool is_tight() const { return std::ranges::none_of(cycles_, &Cycles::positive); }

 private:
  Components find_components(bool only_positive) const;

  Program& program_;
  Compiled compiled_;
  std::size_t own_;
  Grouping<const Rule*> by_head_;
  Grouping<Use> uses_;
  std::vector<const Rule*> constraints_;
  absl::flat_hash_map<PredicateId, const Aggregate*> aggregates_;
  Components components_;
  Grouping<PredicateId> members_;
  std::vector<std::uint32_t> positive_;  // each predicate's component by positive edges alone
  std::vector<Cycles> cycles_;
};

// The rule without the atoms on its positive cycle, so that it finds what might support itself. Variables
// that only those atoms bound range over the domain, and `ranges` then is set.
Rule guess_for(const RuleSet& rules, const Rule& rule, bool& ranges);

}  // namespace abide::logic
