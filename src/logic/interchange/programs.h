// A program as text for abide, for clingo and for SWI-Prolog. Terms must be unmasked meanwhile.
#pragma once

#include <map>

#include "logic/language/program.h"
#include "logic/options.h"

namespace abide::logic {

// What another engine cannot say.
class Unsupported : public Error {
 public:
  using Error::Error;
};

// One file, with its includes, tables, constants and cases written out.
std::string write_own(Program& program, const Options& options);
std::string shows_text(const Program& program);
std::string tests_as_comments(Program& program, const Options& options);

// The facts that hold with the edit in force, a predicate at a time.
void each_fact(Program& program, const Edit& edit, PredicateId predicate,
               absl::FunctionRef<void(TupleView, Origin)> visit);

// Names in quotes become plain ones that have the same order.
class ClingoWriter {
 public:
  explicit ClingoWriter(Program& program);

  // With its `#show`s.
  std::string file();

  std::string rules(const Edit& edit);
  std::string body(const Statement& goal);
  std::string with_own_names(const std::string& text) const;

 private:
  void require_support(const Statement& statement) const;
  std::string lack_in(Term value) const;
  std::string with_plain_names(const std::string& text) const;

  Program& program_;
  std::map<std::string, std::string> plain_names_;
  std::map<std::string, std::string> own_names_;
};

// A module in which derived predicates are tabled. `abide_inconsistent` holds if a constraint is violated,
// and `abide_goal_N` has the variables of each goal.
std::string write_prolog(Program& program, const Edit& edit, std::span<const Statement* const> goals);

}  // namespace abide::logic
