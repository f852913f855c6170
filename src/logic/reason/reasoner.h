// Rules that are compiled once, and evaluated for each semantics that needs its own world.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "logic/reason/world.h"

namespace abide::logic {

class Reasoner {
 public:
  // Other goals can be asked in a scenario. `facts` is how the program's own are changed.
  Reasoner(Program& program, const Options& options, std::vector<const Statement*> rules,
           std::span<const Statement* const> goals, const FactChange& facts = {});

  const RuleSet& rule_set() const { return rule_set_; }
  // Throws the same error each time if it cannot be evaluated.
  World& world(Semantics semantics);
  const Options& options() const { return options_; }
  // Changes the facts for good. An error that this causes is thrown by `world`.
  Writes commit(const FactChange& change);
  // Marks what is read of the worlds that it has now.
  void watch(Marks* reads);

 private:
  friend class Scenario;

  // All that sets its facts apart from the program's, and then this.
  FactChange facts_after(const FactChange& last) const;

  const Options& options_;
  std::vector<const Statement*> rules_;
  using FactLog = std::map<FactKey, std::optional<Origin>>;  // a retracted fact has no origin

  static void note(FactLog& log, const FactChange& change);

  FactLog facts_;
  std::vector<Term> constants_;
  RuleSet rule_set_;
  std::array<std::unique_ptr<World>, 2> worlds_;  // without self-support, and with it
  std::array<std::exception_ptr, 2> errors_;
  std::array<bool, 2> was_watched_{};
};

// A reasoner's world with an edit in force, for as long as this lives.
//
// Facts are an overlay on the evaluated world. Rules need a world of their own, and so does a new goal with
// helper predicates.
class Scenario {
 public:
  // Retracting what is not there is an error.
  Scenario(Reasoner& base, Semantics semantics, const Edit& edit, std::span<const Statement* const> goals);
  Scenario(const Scenario&) = delete;
  Scenario& operator=(const Scenario&) = delete;
  ~Scenario();

  World& world() { return *world_; }

 private:
  // Goals that the base can be asked for a while.
  struct Guests {
    RuleSet& host;
    std::vector<const Statement*> goals;

    bool admit(const Statement* goal);
    ~Guests();
  };

  Guests guests_;
  std::unique_ptr<Reasoner> own_;
  World* world_;
  Calculator::Beyond beyond_;  // as it was before
};

std::vector<const Statement*> rules_of(const Program& program);
std::vector<const Statement*> rules_after(const Program& program, std::vector<const Statement*> rules,
                                          const Edit& edit);
std::vector<Fact> facts_of(Program& program, const Statement& statement);

// What a retraction stands for, among the given rows of its predicate or among rules. It is an error if that
// is nothing.
std::vector<Fact> facts_to_retract(Program& program, Relation& relation, const Statement& retraction);
std::vector<const Statement*> rules_to_retract(const Program& program, std::vector<const Statement*> rules,
                                               const Statement& retraction);

}  // namespace abide::logic
