// Names in a rule base that match nothing, or only seem to match.
#pragma once

#include <span>
#include <vector>

#include "logic/language/program.h"

namespace abide::logic {

// Returns the warnings. A test or a goal that names a predicate which occurs nowhere else is an error.
std::vector<Diagnostic> audit(const Program& program, std::span<const Statement* const> goals = {});
// Only that error. `added` counts as part of the rules.
void require_known(const Program& program, std::span<const Statement* const> goals,
                   std::span<const Statement* const> added = {});
// Of facts among the added statements whose predicate is new, and which nothing reads.
std::vector<Diagnostic> warn_of_unread(const Program& program, std::span<const Statement* const> added);

// By predicate: whether a rule or a directive names it.
std::vector<bool> occurring_in_rules(const Program& program);
// The signatures that occurred before, and now only in tests.
std::vector<std::string> orphaned(const Program& before, const Program& now);

}  // namespace abide::logic
