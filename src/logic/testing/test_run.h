// Running a program's tests.
#pragma once

#include "logic/reason/reasoner.h"
#include "result/result.h"

namespace abide::logic {

// The option's, or else the test's or the program's directive's, or else those that it names, or else stable.
std::vector<Semantics> semantics_for(const Program& program, const Options& options, const Test* test);
std::vector<const Statement*> goals_of_tests(const Program& program);

// Under well_founded, such a constraint is not violated.
void warn_of_unknown_constraint(const World& world, std::vector<Diagnostic>& warnings);

// Adds a check for each test under each of its semantics. It lists all findings if `max_findings` is 0.
void run_tests(Reasoner& reasoner, const Options& options, std::size_t max_findings, Result& result);

}  // namespace abide::logic
