#include "logic/evaluate/store.h"

namespace abide::logic {
namespace {

void add_with_parts(const Terms& terms, Term value, std::vector<Term>& into) {
  into.push_back(value);
  if (terms.sort(value) != Sort::Compound) return;
  for (const Term part : terms.parts(value).subspan(1)) add_with_parts(terms, part, into);
}

}  // namespace

Store::Store(const RuleSet& rule_set, const Options& options, bool self_support, const FactChange& change)
    : rules(rule_set),
      terms(rule_set.program().terms),
      calculator(terms, rule_set.program().division),
      budget(options),
      rounds(options.rounds),
      self_support_(self_support) {
  if (self_support) add_guesses();
  absl::flat_hash_map<PredicateId, absl::flat_hash_set<Tuple>> retracted;
  for (const Fact& fact : change.retracted) retracted[fact.predicate].insert(fact.tuple);
  relations_.reserve(rules.predicates());
  for (PredicateId predicate = 0; predicate < rules.predicates(); ++predicate) {
    Relation& relation = relations_.emplace_back(rules.arity(predicate));
    if (rules.is_helper(predicate)) continue;
    const Facts& facts = rules.program().facts(predicate);
    const auto gone = retracted.find(predicate);
    if (gone == retracted.end()) relation.insert_all(facts.cells().data(), facts.size(), kGiven);
    for (std::size_t i = 0; gone != retracted.end() && i < facts.size(); ++i) {
      if (!gone->second.contains(Tuple(facts[i].begin(), facts[i].end()))) relation.insert(facts[i], kGiven);
    }
  }
  for (const Fact& fact : change.asserted) relations_[fact.predicate].insert(fact.tuple, kGiven);
  if (!ranging_.empty()) add_domain(change);
}

void Store::add_guesses() {
  for (const Rule& rule : rules.rules()) {
    if (std::ranges::none_of(rule.body,
                             [&](const Literal& literal) { return rules.on_positive_cycle(rule, literal); }))
      continue;
    bool ranges = false;
    guesses_[rules.component(rule.head)].push_back(guess_for(rules, rule, ranges));
    if (ranges) ranging_.insert(&rule);
  }
}

void Store::add_domain(const FactChange& change) {
  std::vector<Term> values = domain_of(change);
  for (PredicateId predicate = 0; !rules.is_helper(predicate); ++predicate) {
    for (Row row = 0; row < relations_[predicate].size(); ++row) {
      for (const Term cell : relations_[predicate][row]) add_with_parts(terms, cell, values);
    }
  }
  const Statement* latest = nullptr;
  for (const Rule& rule : rules.rules()) {
    if (rules.has_query(*rule.statement) || std::exchange(latest, rule.statement) == rule.statement) continue;
    each_part(*rule.statement, [&](const Expression& part) {
      if (part.kind == Expression::Kind::Constant) add_with_parts(terms, part.value, values);
    });
  }
  relations_[rules.domain()].insert_all(values.data(), values.size(), kGiven);
}

std::vector<Term> Store::domain_of(const FactChange& change) const {
  std::vector<Term> values;
  if (ranging_.empty()) return values;
  for (const Term constant : change.constants) add_with_parts(terms, constant, values);
  for (const Fact& fact : change.asserted) {
    for (const Term cell : fact.tuple) add_with_parts(terms, cell, values);
  }
  return values;
}

}  // namespace abide::logic
