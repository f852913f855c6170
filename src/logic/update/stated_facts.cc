#include "logic/update/stated_facts.h"

#include "logic/reason/reasoner.h"

namespace abide::logic {

void StatedFacts::Stated::add(TupleView tuple, Origin origin) {
  const Row row = relation.insert(tuple, kGiven);
  relation.set_state(row, kGiven);
  origins.resize(relation.size());
  count += origins[row].empty() ? 1 : 0;
  origins[row].push_back(origin);
}

StatedFacts::Stated& StatedFacts::of(PredicateId predicate) {
  if (const auto known = predicates_.find(predicate); known != predicates_.end()) return known->second;
  Stated& stated =
      predicates_.emplace(predicate, Stated{Relation(program_.predicates()[predicate].arity)}).first->second;
  const Facts& facts = program_.facts(predicate);
  stated.origins.reserve(2 * facts.size());
  for (std::size_t fact = 0; fact < facts.size(); ++fact) stated.add(facts[fact], facts.origin(fact));
  return stated;
}

void StatedFacts::get_ready() {
  for (PredicateId predicate = 0; predicate < program_.predicates().size(); ++predicate) {
    if (!program_.facts(predicate).cells().empty()) of(predicate).relation.index_prefix(1);
  }
}

std::span<const Origin> StatedFacts::origins(const Fact& fact) {
  const Stated& stated = of(fact.predicate);
  const Row row = stated.relation.find(fact.tuple);
  return row != kNoRow ? std::span(stated.origins[row]) : std::span<const Origin>();
}

std::vector<Fact> StatedFacts::matching(const Statement& retraction) {
  std::vector<Fact> facts = facts_to_retract(program_, of(retraction.head->predicate).relation, retraction);
  for (Fact& fact : facts) fact.origin = origins(fact)[0];
  return facts;
}

void StatedFacts::apply(const FactChange& change) {
  for (const Fact& fact : change.retracted) {
    Stated& stated = of(fact.predicate);
    const Row row = stated.relation.find(fact.tuple);
    stated.relation.set_state(row, {});
    stated.origins[row].clear();
    --stated.count;
  }
  for (const Fact& fact : change.asserted) of(fact.predicate).add(fact.tuple, fact.origin);
}

}  // namespace abide::logic
