// The values of terms that have no variables, and the replacing of `#const` names by theirs.
#pragma once

#include "logic/language/program.h"

namespace abide::logic {

// Calls `visit` with each tuple that the terms stand for: several, if they have intervals. Where `wildcards`
// is set, `_` gives no value. Any other variable is an error.
void each_tuple(Program& program, const Source& source, std::span<const Expression> terms, bool wildcards,
                absl::FunctionRef<void(TupleView)> visit);
// Of a term that has one value.
Term value_of(Program& program, const Source& source, const Expression& term);
// Whether the statement stands for facts, and not for a rule that binds variables of its head.
bool is_ground_fact(const Statement& statement);

// Gives each `#const` its value, and puts those into the facts that were read so far.
void settle_constants(Program& program);
void replace_constant(const Program& program, Expression& part);

}  // namespace abide::logic
