// Running a program's tests.
#pragma once

#include <functional>

#include "logic/reason/reasoner.h"
#include "result/result.h"

namespace abide::logic {

// The option's, or else the test's or the program's directive's, or else those that it names, or else stable.
std::vector<Semantics> semantics_for(const Program& program, const Options& options, const Test* test);
// Those of the options or the directive, or else those that the tests run under.
std::vector<Semantics> semantics_in_force(const Program& program, const Options& options);
std::vector<const Statement*> goals_of_tests(const Program& program);

// Under well_founded, such a constraint is not violated.
void warn_of_unknown_constraint(const World& world, std::vector<Diagnostic>& warnings);

// Is shown each expectation once it is judged, in the world of its case.
using Observer = std::function<void(World&, Semantics, const Expectation&)>;

// Adds a check for each test under each of its semantics. It lists all findings if `max_findings` is 0.
void run_tests(Reasoner& reasoner, std::size_t max_findings, Result& result, const Observer& observer = {});

}  // namespace abide::logic
