#include "logic/reason/world.h"

#include "logic/evaluate/evaluate.h"

namespace abide::logic {

Search::Search(Store& store)
    : residual(store, [](GroundRuleId, const Join&) {}),
      models(residual.program, !store.self_support(), store.budget, residual.culprit()) {}

World::World(const RuleSet& rules, const Options& options, bool self_support, const FactChange& change)
    : store(rules, options, self_support, change), overlay_(store) {
  for (const Fact& fact : change.asserted) origins_[{fact.predicate, fact.tuple}] = fact.origin;
  evaluate(store);
  const auto choice = std::ranges::find(rules.rules(), Rule::Role::Choice, &Rule::role);
  if (choice != rules.rules().end()) choice_ = &*choice;
}

void World::apply(FactChange change) {
  applied_ = std::move(change);
  store.budget.restart();
  try {
    overlay_.apply(applied_);
  } catch (...) {
    undo();
    throw;
  }
  reached_unknown_ = overlay_.reached_unknown();
}

void World::undo() {
  overlay_.undo();
  applied_ = {};
  changed_search_.reset();
  reached_unknown_ = false;
}

void World::commit(Writes& writes) {
  if (writes) overlay_.add_marks(*writes);
  const auto has_changed = [&](const Rule* constraint) {
    return writes->contains(mark_of(constraint->head));
  };
  if (writes && (reached_unknown_ || std::ranges::any_of(store.rules.constraints(), has_changed)))
    writes.reset();
  overlay_.commit();
  for (const Fact& fact : applied_.retracted) origins_.erase({fact.predicate, fact.tuple});
  for (const Fact& fact : applied_.asserted) origins_[{fact.predicate, fact.tuple}] = fact.origin;
  if (reached_unknown_) search_ = std::move(changed_search_);
  undo();
}

bool World::has_unknown() const {
  return std::ranges::any_of(store.rules.rules(),
                             [&](const Rule& rule) { return store[rule.head].unknown() > 0; });
}

Search& World::search() {
  std::unique_ptr<Search>& search = reached_unknown_ ? changed_search_ : search_;
  if (!search) search = std::make_unique<Search>(store);
  return *search;
}

const Rule* World::constraint_that_is(Truth truth) const {
  for (const Rule* constraint : store.rules.constraints()) {
    if (store[constraint->head].size() > 0 && store[constraint->head].truth(0) == truth) return constraint;
  }
  return nullptr;
}

bool World::is_consistent(Semantics semantics) {
  if (constraint_that_is(Truth::True) != nullptr) return false;
  if (semantics == Semantics::WellFounded || !has_unknown()) return true;
  Search& open = search();
  if (!open.has_model) open.has_model = open.models.find({}).has_value();
  return *open.has_model;
}

void World::require_meaning(Semantics semantics, const Statement& goal) const {
  if (semantics != Semantics::WellFounded) return;
  const std::string help = "use the stable semantics for it";
  if (choice_ != nullptr)
    throw Error("a choice rule has no meaning under well_founded", choice_->statement->place(), help);
  for (const Aggregate& aggregate : store.rules.aggregates()) {
    if (store[aggregate.tuples].unknown() > 0 &&
        (aggregate.statement == &goal || !store.rules.has_query(*aggregate.statement)))
      aggregate.statement->source->fail(
          aggregate.span, "an aggregate over unknown atoms has no meaning under well_founded", help);
  }
}

Origin World::origin(AtomId fact) const {
  const TupleView tuple = store[fact.predicate][fact.row];
  for (const Fact& stated : applied_.asserted) {
    if (stated.predicate == fact.predicate && fits(stated.tuple, tuple)) return stated.origin;
  }
  if (const auto later = origins_.find({fact.predicate, Tuple(tuple.begin(), tuple.end())});
      later != origins_.end())
    return later->second;
  const Facts& facts = store.rules.program().facts(fact.predicate);
  // Unless facts were repeated, that is its row.
  std::size_t number = fact.row < facts.size() && fits(facts[fact.row], tuple) ? fact.row : 0;
  while (!fits(facts[number], tuple)) ++number;
  return facts.origin(number);
}

}  // namespace abide::logic
