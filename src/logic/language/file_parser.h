// Reading whole texts: rule files with their directives and tests, and what options give.
#pragma once

#include "logic/language/program.h"

namespace abide::logic {

// The source must be one of the program's.
void parse_file(Program& program, const Source& source);
// Its `?` and its full stop may be left out.
Query parse_goal(Program& program, const Source& source);
std::vector<Statement> parse_statements(Program& program, const Source& source);
Statement parse_statement_at(Program& program, Origin origin);
// The one test of the text. It does not become one of the program's.
Test parse_test(Program& program, const Source& source);
// What may stand between a test's braces, but for `#semantics`.
Case parse_case(Program& program, const Source& source);
std::vector<Expectation> parse_expectations(Program& program, const Source& source);
// `name = value`. It wins over a `#const`.
void parse_constant(Program& program, const Source& source);

}  // namespace abide::logic
