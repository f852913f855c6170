#include "temporal/analysis.h"

#include <fmt/core.h>

#include <algorithm>

namespace abide::temporal {
namespace {

void check_variables(const Program& program) {
  std::vector<std::string> assigned;
  for (const Variable& variable : program.variables) {
    if (variable.assigned) assigned.push_back(variable.name);
  }
  for (const Variable& variable : program.variables) {
    if (variable.assigned) continue;
    const auto meant = nearest(variable.name, assigned);
    variable.first_read->fail(
        fmt::format("the variable `{}` is assigned nowhere", variable.name),
        meant ? fmt::format("did you mean `{}`?", *meant)
              : fmt::format(
                    R"(for an attribute, write `$event.{0}`; for an event of that name, `$last("{0}")`)",
                    variable.name));
  }
}

void check_bounds(const Program& program) {
  for (const PastOperator& past : program.past) {
    for (const Term& bound : past.bounds) {
      const bool changes = bound.any([&](const Term& part) {
        if (part.kind == Term::Kind::Variable) return program.variables[part.index].assigned_after_init;
        return part.kind != Term::Kind::Constant && part.kind < Term::Kind::Not;
      });
      if (changes)
        bound.site.fail("a bound must not change",
                        "it may use constants, and variables that only `on $INIT` sets");
    }
  }
}

void check_states(const Program& program, Index from, Index to, const Site& site) {
  for (const Index state : {from, to}) {
    if (program.symbols[state].machine == kNone) {
      site.fail(fmt::format("`{}` is not a state", program.symbols[state].name.plain()),
                "declare the states of a machine, as in `state_machine IDLE, BUSY;`");
    }
  }
  if (program.symbols[from].machine != program.symbols[to].machine)
    site.fail("these are states of two different machines");
}

void check_machines(const Program& program) {
  const auto check = [&](const Term& part) {
    if (part.kind == Term::Kind::Transition) check_states(program, part.other, part.index, part.site);
    if (part.kind == Term::Kind::TimeInState) check_states(program, part.index, part.index, part.site);
  };
  for (const Function& function : program.functions) each_part(program, function.body, check);
  for (const Rule& rule : program.rules) {
    each_part(program, rule.body, check);
    each_condition_part(program, rule, check);
    for (const Trigger& trigger : rule.triggers) {
      if (trigger.from != kNone) check_states(program, trigger.from, trigger.symbol, trigger.site);
    }
  }
}

void resolve_freezings(Program& program) {
  std::vector<std::string> spaces;
  for (const Rule& rule : program.rules) {
    if (!rule.space.empty() && (spaces.empty() || spaces.back() != rule.space)) spaces.push_back(rule.space);
  }
  for (Freezing& freezing : program.freezings) {
    bool known = false;
    for (Index i = 0; i < program.rules.size(); ++i) {
      const std::string& space = program.rules[i].space;
      const bool below = space.starts_with(freezing.path + ".");
      known = known || below || space == freezing.path;
      if (space == freezing.path || (below && !freezing.shallow)) freezing.rules.push_back(i);
    }
    if (!known) {
      program.warnings.push_back(
          {fmt::format("no rule is in the space `{}`, so this does nothing", freezing.path),
           freezing.site.place(), suggest(freezing.path, spaces, "the spaces are")});
    }
  }
}

void add_reader(std::vector<Index>& readers, Index item) {
  if (readers.empty() || readers.back() != item) readers.push_back(item);
}

void note_reader(Program& program, const Term& part, Index item) {
  if (part.kind == Term::Kind::Variable) {
    add_reader(program.variables[part.index].readers, item);
    add_reader(program.variable_readers, item);
  } else if (part.kind == Term::Kind::Transition) {
    for (const Index state : program.machines[program.symbols[part.index].machine])
      add_reader(program.symbols[state].readers, item);
  } else if (part.reads_symbol()) {
    add_reader(program.symbols[part.index].readers, item);
  }
}

void add_items(Program& program, Rule::Kind kind, bool of_body) {
  for (Index i = 0; i < program.rules.size(); ++i) {
    Rule& rule = program.rules[i];
    if (rule.kind != kind) continue;
    const Index item = (of_body ? rule.body_item : rule.condition_item) =
        static_cast<Index>(program.agenda.size());
    program.agenda.push_back(i);
    const auto note = [&](const Term& part) { note_reader(program, part, item); };
    of_body ? each_part(program, rule.body, note) : each_condition_part(program, rule, note);
  }
}

}  // namespace

void analyze(Program& program) {
  check_variables(program);
  check_bounds(program);
  check_machines(program);
  // The rules of spaces and imports run after those around them.
  std::ranges::stable_sort(program.rules, {}, &Rule::depth);
  for (Rule& rule : program.rules)
    rule.body.each([&](const Statement& statement) {
      rule.has_checks = rule.has_checks || statement.kind == Statement::Kind::Check;
    });
  resolve_freezings(program);
  add_items(program, Rule::Kind::Once, false);
  program.once_items = static_cast<Index>(program.agenda.size());
  add_items(program, Rule::Kind::Absolute, true);
  add_items(program, Rule::Kind::Span, false);
  add_items(program, Rule::Kind::Span, true);
  if (program.rules.empty())
    program.warnings.push_back({"the file has no rule", {program.sources[0].name()}});
}

}  // namespace abide::temporal
