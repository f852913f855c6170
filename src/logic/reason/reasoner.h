// Rules that are compiled once, and evaluated for each semantics that needs its own world.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "logic/reason/world.h"

namespace abide::logic {

class Reasoner {
 public:
  // Only these goals can be asked. `facts` is how the program's own are changed.
  Reasoner(Program& program, const Options& options, std::vector<const Statement*> rules,
           std::span<const Statement* const> goals, FactChange facts = {});

  const RuleSet& rule_set() const { return rule_set_; }
  // Throws the same error each time if it cannot be evaluated.
  World& world(Semantics semantics);

 private:
  friend class Scenario;

  const Options& options_;
  std::vector<const Statement*> rules_;
  FactChange facts_;
  RuleSet rule_set_;
  std::array<std::unique_ptr<World>, 2> worlds_;  // without self-support, and with it
  std::array<std::optional<Diagnostic>, 2> errors_;
};

// A reasoner's world with an edit in force, for as long as this lives.
//
// Facts are an overlay on the evaluated world. Rules need a world of their own.
class Scenario {
 public:
  // Retracting what is not there is an error.
  Scenario(Reasoner& base, Semantics semantics, const Edit& edit, std::span<const Statement* const> goals);
  Scenario(const Scenario&) = delete;
  Scenario& operator=(const Scenario&) = delete;
  ~Scenario();

  World& world() { return *world_; }

 private:
  std::unique_ptr<Reasoner> own_;
  World* world_;
};

std::vector<const Statement*> rules_of(const Program& program);

}  // namespace abide::logic
