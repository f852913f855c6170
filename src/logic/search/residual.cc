#include "logic/search/residual.h"

#include "logic/evaluate/totals.h"

namespace abide::logic {

Residual::Residual(Store& store, Listener listener) : store_(store) {
  std::vector<const Rule*> open;
  for (const Rule& rule : store.rules.rules()) {
    const Relation& head = store[rule.head];
    if (head.unknown() == 0) continue;
    open.push_back(&rule);
    if (culprit_ == nullptr || (rule.role == Rule::Role::Choice && culprit_->role != Rule::Role::Choice))
      culprit_ = &rule;
    if (rule.role == Rule::Role::Constraint || numbers_.contains(rule.head)) continue;
    std::vector<int>& numbers = numbers_[rule.head] = std::vector<int>(head.size());
    for (Row row = 0; row < head.size(); ++row) {
      if (head.truth(row) != Truth::Unknown) continue;
      numbers[row] = program.new_atom();
      atoms_.push_back({rule.head, row});
    }
  }
  for (const Rule* rule : open) ground(*rule, listener);
}

void Residual::ground(const Rule& rule, Listener listener) {
  constexpr std::size_t kFew = 64;
  const Relation& head = store_[rule.head];
  const bool by_head = head.unknown() * kFew < head.size();
  Join join(store_, rule, {.seed = by_head ? rule.head_slots : Slots()});
  std::vector<int> body;
  const auto add = [&] {
    const AtomId atom{rule.head, head.find(join.head())};
    if (store_.truth(atom) != Truth::Unknown) return true;
    write_body(join, body);
    listener(program.rules(), join);
    program.add(rule.role == Rule::Role::Constraint ? GroundProgram::kNothing : number(atom), body,
                rule.role == Rule::Role::Choice);
    store_.budget.limit(program.rules(), "ground rules", *rule.statement);
    return true;
  };
  if (!by_head) join.run({}, add);
  for (Row row = 0; by_head && row < head.size(); ++row) {
    if (head.truth(row) == Truth::Unknown) join.run(head[row], add);
  }
}

void Residual::write_body(const Join& instance, std::vector<int>& body) {
  body.clear();
  instance.each_unknown([&](const Literal& literal, Row row) {
    const int atom = literal.kind == Literal::Kind::Total ? total(literal, instance.registers())
                                                          : number({literal.predicate, row});
    body.push_back(literal.kind == Literal::Kind::Not || literal.negated ? -atom : atom);
  });
}

int Residual::total(const Literal& literal, TupleView registers) {
  const Aggregate& aggregate = *store_.rules.aggregate(literal.predicate);
  const Tuple key = gather(literal.keys(), registers);
  Circuit::Conjunction bounds;
  for (std::size_t i = 0; i < literal.bounds; ++i) {
    const Term bound = registers[literal.slots[key.size() + i]];
    // Each comparison is one without "less", or the negation of one.
    const bool negated = accepts(literal.comparisons[i], Comparison::Less);
    const Comparison upward = negated ? negation(literal.comparisons[i]) : literal.comparisons[i];
    int holds = exceeds(aggregate, key, bound, accepts(upward, Comparison::Equal));
    if (upward == Comparison::Equal)
      holds = circuit.any_of({{holds, -exceeds(aggregate, key, bound, false)}});
    bounds.push_back(negated ? -holds : holds);
  }
  return circuit.any_of({bounds});
}

int Residual::exceeds(const Aggregate& aggregate, const Tuple& key, Term bound, bool or_equal) {
  const Group group(store_, aggregate, key);
  const auto passes = [&](Term value) {
    return or_equal ? store_.terms.order(value, bound) >= 0 : store_.terms.order(value, bound) > 0;
  };
  const Extent extent = group.stored(View::Now);
  if (passes(extent.least) == passes(extent.most)) return circuit.constant(passes(extent.least));
  if (!group.is_sum()) {
    // A maximum passes if any tuple does, and a minimum unless any does not.
    const bool is_max = aggregate.function == Function::Max;
    std::vector<Circuit::Conjunction> deciding;
    group.each_tuple([&](AtomId tuple) {
      if (store_.truth(tuple) == Truth::Unknown && passes(group.weight(tuple.row)) == is_max)
        deciding.push_back({number(tuple)});
    });
    return circuit.any_of(std::move(deciding)) * (is_max ? 1 : -1);
  }
  auto known = sums_.find({aggregate.totals, key});
  if (known == sums_.end())
    known = sums_.emplace(std::pair{aggregate.totals, key}, make_sum(aggregate, key)).first;
  Sum& sum = known->second;
  const Number needed = (store_.terms.as_number(bound) - sum.offset) * sum.scale;
  return sum.weights.at_least(*(or_equal ? needed.ceil() : needed.floor() + Number(1)).whole());
}

Residual::Sum Residual::make_sum(const Aggregate& aggregate, const Tuple& key) {
  const Group group(store_, aggregate, key);
  std::vector<std::pair<int, Number>> weights;
  Number scale(1);
  group.each_tuple([&](AtomId tuple) {
    if (store_.truth(tuple) != Truth::Unknown) return;
    const Number weight = store_.terms.as_number(group.weight(tuple.row));
    if (weight.sign() != 0)
      weights.emplace_back(number(tuple) * weight.sign(), weight * Number(weight.sign()));
    scale = scale * (weight * scale).denominator();
  });
  const Extent extent = group.stored(View::Now);
  const Number least = store_.terms.as_number(extent.least);
  if ((store_.terms.as_number(extent.most) - least) * scale > Number(INT64_MAX / 2))
    aggregate.statement->source->fail(aggregate.span,
                                      "a sum over unknown atoms may span 18 digits, and this one spans more");
  std::vector<WeightedSum::Item> items;
  items.reserve(weights.size());
  for (const auto& [literal, weight] : weights) items.push_back({literal, *(weight * scale).whole()});
  return {least, scale, WeightedSum(circuit, std::move(items))};
}

}  // namespace abide::logic
