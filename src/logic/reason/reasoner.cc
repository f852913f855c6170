#include "logic/reason/reasoner.h"

#include <fmt/core.h>

#include "logic/language/folding.h"
#include "logic/language/printer.h"

namespace abide::logic {
namespace {

void add_retractions(Store& store, const Statement& statement, std::vector<Fact>& retracted) {
  Program& program = store.rules.program();
  const PredicateId predicate = statement.head->predicate;
  Relation& relation = store[predicate];
  each_tuple(program, *statement.source, statement.head->terms, true, [&](TupleView pattern) {
    const std::size_t before = retracted.size();
    bool derived = false;
    const auto add = [&](Row row) {
      if (relation.truth(row) == Truth::False || !fits(pattern, relation[row])) return;
      derived = true;
      if (relation.state(row).given)
        retracted.push_back({predicate, Tuple(relation[row].begin(), relation[row].end())});
    };
    const TupleView prefix(pattern.begin(), std::ranges::find(pattern, Term()));
    prefix.size() == pattern.size() ? add(relation.find(pattern)) : relation.each_with_prefix(prefix, add);
    if (retracted.size() > before) return;
    statement.source->fail(statement.span,
                           fmt::format("there is no fact `{}` to retract", program.spell(predicate, pattern)),
                           derived ? "a rule derives it; retract that rule, or a fact that it needs" : "");
  });
}

FactChange facts_in(Store& store, const Edit& edit, std::span<const Statement* const> goals) {
  FactChange change;
  for (const Statement& statement : edit.retracted) {
    if (is_ground_fact(statement)) add_retractions(store, statement, change.retracted);
  }
  for (const Statement& statement : edit.asserted) {
    if (!is_ground_fact(statement)) continue;
    each_tuple(store.rules.program(), *statement.source, statement.head->terms, false, [&](TupleView tuple) {
      change.asserted.push_back({statement.head->predicate,
                                 Tuple(tuple.begin(), tuple.end()),
                                 {statement.source, statement.span.begin}});
    });
  }
  for (const Statement* goal : goals)
    each_part(*goal, [&](const Expression& part) {
      if (part.kind == Expression::Kind::Constant) change.constants.push_back(part.value);
    });
  return change;
}

std::vector<const Statement*> edited(const Program& program, std::vector<const Statement*> rules,
                                     const Edit& edit) {
  for (const Statement& statement : edit.retracted) {
    if (is_ground_fact(statement)) continue;
    const std::string text = canonical_text(program, statement);
    if (std::erase_if(rules, [&](const Statement* rule) { return canonical_text(program, *rule) == text; }) ==
        0)
      statement.source->fail(statement.span, "there is no such rule to retract",
                             "write it as it stands; only its layout and its variables' names may differ");
  }
  for (const Statement& statement : edit.asserted) {
    if (!is_ground_fact(statement)) rules.push_back(&statement);
  }
  return rules;
}

FactChange one_after_another(FactChange first, const FactChange& second) {
  for (const Fact& gone : second.retracted)
    std::erase_if(first.asserted, [&](const Fact& fact) {
      return fact.predicate == gone.predicate && fact.tuple == gone.tuple;
    });
  first.retracted.insert(first.retracted.end(), second.retracted.begin(), second.retracted.end());
  first.asserted.insert(first.asserted.end(), second.asserted.begin(), second.asserted.end());
  first.constants = second.constants;
  return first;
}

}  // namespace

Reasoner::Reasoner(Program& program, const Options& options, std::vector<const Statement*> rules,
                   std::span<const Statement* const> goals, FactChange facts)
    : options_(options),
      rules_(std::move(rules)),
      facts_(std::move(facts)),
      rule_set_(program, rules_, goals) {}

World& Reasoner::world(Semantics semantics) {
  const std::size_t which = semantics == Semantics::Completion && !rule_set_.is_tight() ? 1 : 0;
  if (errors_[which]) throw Error(*errors_[which]);
  try {
    if (!worlds_[which]) worlds_[which] = std::make_unique<World>(rule_set_, options_, which == 1, facts_);
  } catch (const Error& error) {
    errors_[which] = error.diagnostic();
    throw;
  }
  return *worlds_[which];
}

Scenario::Scenario(Reasoner& base, Semantics semantics, const Edit& edit,
                   std::span<const Statement* const> goals)
    : world_(&base.world(semantics)) {
  const FactChange change = facts_in(world_->store, edit, goals);
  if (std::ranges::all_of(edit.asserted, is_ground_fact) &&
      std::ranges::all_of(edit.retracted, is_ground_fact)) {
    try {
      world_->apply(change);
      return;
    } catch (const Error&) {
      // In a recursion, an atom that is about to turn false may meet a new fact and cause an error that is
      // none.
      const auto& rules = base.rule_set_.rules();
      if (std::ranges::none_of(rules, [&](const Rule& rule) { return base.rule_set_.is_recursive(rule); }))
        throw;
    }
  }
  Program& program = base.rule_set_.program();
  own_ = std::make_unique<Reasoner>(program, base.options_, edited(program, base.rules_, edit), goals,
                                    one_after_another(base.facts_, change));
  world_ = &own_->world(semantics);
}

Scenario::~Scenario() { world_->undo(); }

std::vector<const Statement*> rules_of(const Program& program) {
  std::vector<const Statement*> rules;
  rules.reserve(program.rules.size());
  for (const Statement& rule : program.rules) rules.push_back(&rule);
  return rules;
}

}  // namespace abide::logic
