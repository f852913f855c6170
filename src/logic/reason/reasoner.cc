#include "logic/reason/reasoner.h"

#include <fmt/core.h>

#include "base/append.h"
#include "base/secrets.h"
#include "logic/language/folding.h"
#include "logic/language/printer.h"

namespace abide::logic {
namespace {

FactChange facts_in(Store& store, const Edit& edit, std::span<const Statement* const> goals) {
  Program& program = store.rules.program();
  FactChange change;
  for (const Statement& statement : edit.retracted) {
    if (is_ground_fact(statement))
      append(change.retracted, facts_to_retract(program, store[statement.head->predicate], statement));
  }
  for (const Statement& statement : edit.asserted) {
    if (is_ground_fact(statement)) append(change.asserted, facts_of(program, statement));
  }
  for (const Fact& fact : change.retracted)
    change.constants.insert(change.constants.end(), fact.tuple.begin(), fact.tuple.end());
  for (const Statement* goal : goals)
    each_part(*goal, [&](const Expression& part) {
      if (part.kind == Expression::Kind::Constant) change.constants.push_back(part.value);
    });
  return change;
}

bool can_follow(World& world, const FactChange& change, Writes& writes) {
  try {
    world.apply(change);
  } catch (const Error&) {
    return false;
  }
  world.commit(writes);
  return true;
}

}  // namespace

Reasoner::Reasoner(Program& program, const Options& options, std::vector<const Statement*> rules,
                   std::span<const Statement* const> goals, const FactChange& facts)
    : options_(options),
      rules_(std::move(rules)),
      constants_(facts.constants),
      rule_set_(program, rules_, goals) {
  note(facts_, facts);
}

void Reasoner::note(FactLog& log, const FactChange& change) {
  for (const Fact& fact : change.retracted) log[{fact.predicate, fact.tuple}] = std::nullopt;
  for (const Fact& fact : change.asserted) log[{fact.predicate, fact.tuple}] = fact.origin;
}

FactChange Reasoner::facts_after(const FactChange& last) const {
  FactLog log = facts_;
  note(log, last);
  FactChange all{.constants = constants_};
  append(all.constants, last.constants);
  for (const auto& [fact, origin] : log)
    (origin ? all.asserted : all.retracted).push_back({fact.first, fact.second, origin.value_or(Origin())});
  return all;
}

// A world that cannot follow is evaluated afresh. A domain can only grow, so it cannot.
Writes Reasoner::commit(const FactChange& change) {
  note(facts_, change);
  errors_ = {};
  Writes writes(std::in_place);
  for (std::size_t which = 0; which < worlds_.size(); ++which) {
    std::unique_ptr<World>& world = worlds_[which];
    if (world && (world->store.has_domain() || !can_follow(*world, change, writes))) world.reset();
    if (!world && was_watched_[which]) writes.reset();
  }
  return writes;
}

void Reasoner::watch(Marks* reads) {
  for (std::size_t which = 0; which < worlds_.size(); ++which) {
    if (worlds_[which]) worlds_[which]->store.watch(reads);
    was_watched_[which] = was_watched_[which] || worlds_[which];
  }
}

World& Reasoner::world(Semantics semantics) {
  const std::size_t which = semantics == Semantics::Completion && !rule_set_.is_tight() ? 1 : 0;
  if (errors_[which]) std::rethrow_exception(errors_[which]);
  try {
    if (!worlds_[which])
      worlds_[which] = std::make_unique<World>(rule_set_, options_, which == 1, facts_after({}));
  } catch (const Error&) {
    errors_[which] = std::current_exception();
    throw;
  }
  return *worlds_[which];
}

bool Scenario::Guests::admit(const Statement* goal) {
  if (host.has_query(*goal)) return true;
  if (!host.add_query(*goal)) return false;
  goals.push_back(goal);
  return true;
}

Scenario::Guests::~Guests() {
  for (const Statement* goal : goals) host.remove_query(*goal);
}

Scenario::Scenario(Reasoner& base, Semantics semantics, const Edit& edit,
                   std::span<const Statement* const> goals)
    : guests_{base.rule_set_}, world_(&base.world(semantics)), beyond_(world_->store.calculator.beyond) {
  const FactChange change = facts_in(world_->store, edit, goals);
  if (std::ranges::all_of(edit.asserted, is_ground_fact) &&
      std::ranges::all_of(edit.retracted, is_ground_fact) &&
      std::ranges::all_of(goals, [&](const Statement* goal) { return guests_.admit(goal); })) {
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
  own_ = std::make_unique<Reasoner>(program, base.options_, rules_after(program, base.rules_, edit), goals,
                                    base.facts_after(change));
  world_ = &own_->world(semantics);
}

Scenario::~Scenario() {
  world_->undo();
  world_->store.calculator.beyond = beyond_;
}

std::vector<const Statement*> rules_of(const Program& program) {
  std::vector<const Statement*> rules;
  rules.reserve(program.rules.size());
  for (const Statement& rule : program.rules) rules.push_back(&rule);
  return rules;
}

std::vector<const Statement*> rules_after(const Program& program, std::vector<const Statement*> rules,
                                          const Edit& edit) {
  for (const Statement& statement : edit.retracted) {
    if (is_ground_fact(statement)) continue;
    for (const Statement* rule : rules_to_retract(program, rules, statement)) std::erase(rules, rule);
  }
  for (const Statement& statement : edit.asserted) {
    if (!is_ground_fact(statement)) rules.push_back(&statement);
  }
  return rules;
}

std::vector<Fact> facts_of(Program& program, const Statement& statement) {
  std::vector<Fact> facts;
  each_tuple(program, *statement.source, statement.head->terms, false, [&](TupleView tuple) {
    facts.push_back({statement.head->predicate,
                     Tuple(tuple.begin(), tuple.end()),
                     {statement.source, statement.span.begin}});
  });
  return facts;
}

std::vector<Fact> facts_to_retract(Program& program, Relation& relation, const Statement& retraction) {
  const PredicateId predicate = retraction.head->predicate;
  std::vector<Fact> facts;
  each_tuple(program, *retraction.source, retraction.head->terms, true, [&](TupleView pattern) {
    const std::size_t before = facts.size();
    const auto add = [&](Row row) {
      if (row != kNoRow && relation.state(row).given && fits(pattern, relation[row]))
        facts.push_back({predicate, Tuple(relation[row].begin(), relation[row].end())});
    };
    const TupleView prefix(pattern.begin(), std::ranges::find(pattern, Term()));
    prefix.size() == pattern.size() ? add(relation.find(pattern)) : relation.each_with_prefix(prefix, add);
    if (facts.size() > before) return;
    const bool derived = std::ranges::any_of(program.rules, [&](const Statement& rule) {
      return rule.head && !rule.is_choice() && rule.head->predicate == predicate;
    });
    retraction.source->fail(
        retraction.span,
        fmt::format("there is no fact `{}` to retract", mask_secrets(program.spell(predicate, pattern))),
        derived ? "if a rule derives it, retract that rule, or a fact that it needs" : "");
  });
  return facts;
}

std::vector<const Statement*> rules_to_retract(const Program& program, std::vector<const Statement*> rules,
                                               const Statement& retraction) {
  const std::string text = canonical_text(program, retraction);
  std::erase_if(rules, [&](const Statement* rule) { return canonical_text(program, *rule) != text; });
  if (rules.empty())
    retraction.source->fail(
        retraction.span, "there is no such rule to retract",
        retraction.is_fact() ? "write `_` for any value of a fact"
                             : "write it as it stands; only its layout and its variables' names may differ");
  return rules;
}

}  // namespace abide::logic
