// What can be known only once every file of a program is parsed.
#pragma once

#include "temporal/program.h"

namespace abide::temporal {

// Refuses what could only mislead, orders the rules, and notes which of them each event and variable affects.
void analyze(Program& program);

// Calls `visit` on every part of every term of the rule, also inside its past-time operators.
template <class Visit>
void each_part(const Program& program, const Term& term, const Visit& visit) {
  term.any([&](const Term& part) {
    visit(part);
    if (part.kind != Term::Kind::Past) return false;
    for (const Term& condition : program.past[part.index].conditions) each_part(program, condition, visit);
    return false;
  });
}
template <class Visit>
void each_part(const Program& program, const Statement& body, const Visit& visit) {
  body.each([&](const Statement& statement) {
    for (const Term& term : statement.terms) each_part(program, term, visit);
  });
}
template <class Visit>
void each_condition_part(const Program& program, const Rule& rule, const Visit& visit) {
  for (const auto* condition : {&rule.condition, &rule.until}) {
    if (*condition) each_part(program, **condition, visit);
  }
}

}  // namespace abide::temporal
