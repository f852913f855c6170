// Judging the expectations of one case.
#pragma once

#include <string>
#include <vector>

#include "abide/explanation.h"
#include "logic/reason/answers.h"
#include "logic/reason/reasoner.h"

namespace abide::logic {

inline constexpr std::size_t kLinesOfAFailure = 40;

struct Outcome {
  bool passed = false;
  std::string expected;
  std::string actual;
  // What to explain if it failed: each a query and a binding.
  std::vector<std::pair<const Query*, Tuple>> surprises;
};

// With its `?`, and fit for a report.
std::string spell_query(const Program& program, const Query& query);

// Is told whether the counts of answers will do.
using Asker = absl::FunctionRef<Answers(const Query&, bool)>;

Outcome judge(Program& program, Asker ask, const Expectation& expectation);
// Judges the expectations that apply, with the case's edit in force.
void judge_case(Reasoner& reasoner, const Case& written, Semantics semantics,
                absl::FunctionRef<void(World&, const Expectation&, Outcome&)> visit);
Explanations explain(World& world, Semantics semantics, const Outcome& outcome);

// A labelled expectation replaces an unlabelled one for the same query.
std::vector<const Expectation*> applicable(const Program& program, const Case& written, Semantics semantics);
std::vector<const Statement*> goals_of(const Case& written);

}  // namespace abide::logic
