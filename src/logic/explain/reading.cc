#include "logic/explain/reading.h"

#include "logic/reason/answers.h"

namespace abide::logic {

Truth Reading::truth(AtomId atom) const {
  const Truth stored = store.truth(atom);
  if (stored != Truth::Unknown || !model_) return stored;
  return holds_in(*model_, world.search().residual.number(atom)) ? Truth::True : Truth::False;
}

AtomId Reading::atom(const Literal& literal, TupleView registers) const {
  return {literal.predicate, store[literal.predicate].find(gather(literal.slots, registers))};
}

Group Reading::group(const Literal& total, TupleView registers) const {
  return {store, *rules.aggregate(total.predicate), gather(total.keys(), registers)};
}

Extent Reading::extent(const Group& group) const {
  const Extent stored = group.stored(View::Now);
  return model_ && stored.least != stored.most ? group.measure([&](AtomId tuple) { return truth(tuple); })
                                               : stored;
}

Truth Reading::truth(const Literal& literal, TupleView registers) const {
  if (literal.kind == Literal::Kind::Total)
    return judge_total(store, literal, extent(group(literal, registers)), registers).value_or(Truth::False);
  const Truth own = truth(atom(literal, registers));
  return literal.kind == Literal::Kind::Not ? !own : own;
}

void Reading::each_instance(const Rule& rule, TupleView pattern, Truth least,
                            absl::FunctionRef<bool(const Instance&)> visit) const {
  Join join(store, rule, {.seed = seed_for(rule, pattern), .forgiving = true});
  join.run(pattern, [&] {
    Truth body = Truth::True;
    join.each_unknown(
        [&](const Literal& literal, Row) { body = std::min(body, truth(literal, join.registers())); });
    return body < least || visit({&rule, join.registers()});
  });
}

std::optional<Instance> Reading::first_instance(const Rule& rule, TupleView pattern, Truth least) const {
  std::optional<Instance> first;
  each_instance(rule, pattern, least, [&](const Instance& instance) {
    first = instance;
    return false;
  });
  return first;
}

// What holds in all models is explained without the one at hand.
void Reading::each_support(AtomId atom, absl::FunctionRef<bool(const Instance&)> visit) const {
  const bool certain = store.truth(atom) == Truth::True;
  if (certain && model_) {
    Reading(world).each_support(atom, visit);
    return;
  }
  bool wanted = true;
  for (const Rule* rule : rules.rules_for(atom.predicate)) {
    if (!wanted || (certain && rule->role == Rule::Role::Choice)) continue;
    each_instance(*rule, store[atom.predicate][atom.row], Truth::True,
                  [&](const Instance& instance) { return wanted = visit(instance); });
  }
}

// Those that need a proof themselves.
std::vector<AtomId> Reading::recursive_atoms(const Instance& instance) const {
  std::vector<AtomId> atoms;
  for (const Literal& literal : instance.rule->body) {
    if (!rules.on_positive_cycle(*instance.rule, literal)) continue;
    const AtomId needed = atom(literal, instance.registers);
    if (!store[needed.predicate].state(needed.row).given) atoms.push_back(needed);
  }
  return atoms;
}

Instance Reading::proof(AtomId atom) {
  const auto is_ranked = [&](AtomId other) { return store[other.predicate].state(other.row).ranked; };
  const auto stage = [&](AtomId other) { return store[other.predicate].stage(other.row); };
  if (!is_ranked(atom) && !proofs_.contains(atom)) search_proof(atom);
  if (const auto known = proofs_.find(atom); known != proofs_.end()) return known->second;
  Instance found;
  each_support(atom, [&](const Instance& instance) {
    found = instance;
    return is_ranked(atom) && std::ranges::any_of(recursive_atoms(instance), [&](AtomId needed) {
             return !is_ranked(needed) || stage(needed) >= stage(atom);
           });
  });
  return found;
}

// Goes backward from the goal, breadth first, and derives forward whatever the instances so far allow.
void Reading::search_proof(AtomId goal) {
  struct Candidate {
    AtomId head;
    Instance instance;
    std::size_t waiting = 0;
  };
  std::deque<Candidate> candidates;
  absl::flat_hash_map<AtomId, std::vector<Candidate*>> waiters{{goal, {}}};
  std::vector<AtomId> queue{goal};
  for (std::size_t next = 0; next < queue.size() && !proofs_.contains(goal); ++next) {
    std::vector<Candidate*> ready;
    each_support(queue[next], [&, head = queue[next]](const Instance& instance) {
      Candidate& candidate = candidates.emplace_back(Candidate{head, instance});
      for (const AtomId needed : recursive_atoms(instance)) {
        if (store[needed.predicate].state(needed.row).ranked || proofs_.contains(needed)) continue;
        if (!waiters.contains(needed)) queue.push_back(needed);
        waiters[needed].push_back(&candidate);
        ++candidate.waiting;
      }
      if (candidate.waiting == 0) ready.push_back(&candidate);
      return ready.empty();
    });
    for (std::size_t i = 0; i < ready.size(); ++i) {
      if (!proofs_.emplace(ready[i]->head, ready[i]->instance).second) continue;
      for (Candidate* waiter : waiters[ready[i]->head]) {
        if (--waiter->waiting == 0) ready.push_back(waiter);
      }
    }
  }
}

Printer Reading::printer(const Instance& instance) const {
  return Printer(program, [&terms = store.terms, instance](const Expression& part) -> std::string {
    if (part.kind != Expression::Kind::Variable && part.kind != Expression::Kind::Anonymous) return "";
    for (const Variable& variable : instance.rule->variables) {
      const bool same = part.value ? variable.name == part.value : variable.span.begin == part.span.begin;
      if (same && instance.registers[variable.slot]) return terms.spell(instance.registers[variable.slot]);
    }
    return "";
  });
}

const Literal* deciding_literal(const Rule& rule, std::size_t condition) {
  const auto last = std::find_if(rule.body.rbegin(), rule.body.rend(),
                                 [&](const Literal& literal) { return literal.condition == condition; });
  return last != rule.body.rend() ? &*last : nullptr;
}

}  // namespace abide::logic
