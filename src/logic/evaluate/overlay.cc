#include "logic/evaluate/overlay.h"

#include "logic/evaluate/totals.h"

namespace abide::logic {

void Overlay::apply(const FactChange& change) {
  for (const Fact& fact : change.retracted)
    agenda_[rules_.component(fact.predicate)].facts.emplace_back(&fact, false);
  for (const Fact& fact : change.asserted)
    agenda_[rules_.component(fact.predicate)].facts.emplace_back(&fact, true);
  widen_domain(change);
  while (!agenda_.empty()) {
    const auto next = agenda_.extract(agenda_.begin());
    update(next.key(), next.mapped());
  }
}

void Overlay::get_ready() {
  constexpr Row kFewRows = 1000;
  const auto is_large = [&](const Literal& literal) {
    return literal.reads_relation() && store_[literal.predicate].size() > kFewRows;
  };
  for (const Rule& rule : rules_.rules()) {
    if (std::ranges::none_of(rule.body, is_large)) continue;
    join(rule, nullptr).get_ready();
    for (const Literal& literal : rule.body) {
      if (literal.reads_relation()) join(rule, &literal).get_ready();
    }
  }
  for (const Aggregate& aggregate : rules_.aggregates())
    store_[aggregate.tuples].index_prefix(aggregate.keys);
}

void Overlay::widen_domain(const FactChange& change) {
  const Relation& domain = store_[rules_.domain()];
  for (const Term value : store_.domain_of(change)) {
    if (domain.find({&value, 1}) != kNoRow) continue;
    touch(rules_.domain(), {&value, 1}, Truth::True);
    for (const auto& [component, guesses] : store_.guesses()) agenda_[component];
  }
}

void Overlay::update(ComponentId component, const Work& work) {
  const std::span<const PredicateId> members = rules_.members(component);
  if (const Aggregate* aggregate = rules_.aggregate(members[0]);
      aggregate != nullptr && aggregate->totals == members[0]) {
    update_totals(*aggregate);
    return;
  }
  const std::size_t first = log_.size();
  for (const auto& [fact, asserted] : work.facts) {
    const AtomId atom = touch(fact->predicate, fact->tuple, asserted ? Truth::True : Truth::Unknown);
    RowState state = store_[atom.predicate].state(atom.row);
    state.given = asserted;
    store_[atom.predicate].set_state(atom.row, state);
  }
  for (const RuleSet::Use use : work.uses) {
    for (const Row row : changed_.at(use.literal->predicate)) follow(use, row);
  }
  const RuleSet::Cycles cycles = rules_.cycles(component);
  const auto guesses = store_.guesses().find(component);
  for (std::size_t next = first; cycles.positive || cycles.negative;) {
    for (; next < log_.size(); ++next) {
      const AtomId atom = log_[next].atom;
      for (const RuleSet::Use use : rules_.uses(atom.predicate)) {
        if (rules_.component(use.rule->head) == component) follow(use, atom.row);
      }
    }
    // Atoms that support each other can appear without any one of them being reached first.
    for (std::size_t i = 0; guesses != store_.guesses().end() && i < guesses->second.size(); ++i) {
      Join all(store_, guesses->second[i], {.heads_only = true});
      reach_all(all, {}, View::Now);
    }
    if (next == log_.size()) break;
  }
  settle(component, first);
}

void Overlay::follow(RuleSet::Use use, Row row) {
  const Relation& relation = store_[use.literal->predicate];
  const auto value = [&](View view) {
    if (use.literal->kind == Literal::Kind::Total) return Truth::Unknown;
    return use.literal->kind == Literal::Kind::Not ? !relation.truth(row, view) : relation.truth(row, view);
  };
  Join& from = join(*use.rule, use.literal);
  for (const View view : {View::Before, View::Now}) {
    const View other = view == View::Now ? View::Before : View::Now;
    if (value(view) != Truth::False && value(other) != Truth::True) reach_all(from, relation[row], view);
  }
}

// On a negative cycle, what blocks a new instance may itself rest on that instance's head being false.
void Overlay::reach_all(Join& join, TupleView seed, View view) {
  const auto sink = [&] {
    reach(join, view);
    return true;
  };
  const bool doubts = view == View::Now && rules_.cycles(rules_.component(join.rule().head)).negative;
  join.run(seed, sink, doubts ? View::Doubt : view);
}

void Overlay::reach(const Join& instance, View view) {
  const Rule& rule = instance.rule();
  const Tuple head = instance.head();
  const Relation& relation = store_[rule.head];
  const Row row = relation.find(head);
  const RowState state = row != kNoRow ? relation.state(row) : RowState{};
  // One more support changes nothing for an atom that is true.
  if (state.given || (state.now == Truth::True && (state.touched || view == View::Now))) return;
  const bool forces = rule.role != Rule::Role::Choice && rule.role != Rule::Role::Guess;
  const bool certain = view == View::Now && forces && !rules_.is_recursive(rule) && instance.is_certain();
  touch(rule.head, head, certain ? Truth::True : Truth::Unknown);
  store_.budget.limit(store_.derived, "atoms", *rule.statement);
}

void Overlay::settle(ComponentId component, std::size_t first) {
  const auto touched = std::span(log_).subspan(first);
  for (const Entry& entry : touched) {
    if (store_.truth(entry.atom) == Truth::Unknown) settler_.add_candidate(entry.atom);
  }
  for (const Entry& entry : touched) {
    const auto [predicate, row] = entry.atom;
    if (store_.truth(entry.atom) != Truth::Unknown) continue;
    for (const Rule* rule : rules_.rules_for(predicate)) {
      Join& supports = join(*rule, nullptr);
      if (!supports.run(store_[predicate][row],
                        [&] { return settler_.add_instance(supports, entry.atom.row); }))
        break;
    }
  }
  settler_.settle(component);
  for (const Entry& entry : touched) {
    if (store_.truth(entry.atom) == entry.before.now) continue;
    std::vector<Row>& rows = changed_[entry.atom.predicate];
    rows.push_back(entry.atom.row);
    if (rows.size() == 1) announce(entry.atom.predicate);
  }
}

void Overlay::announce(PredicateId predicate) {
  for (const RuleSet::Use use : rules_.uses(predicate)) {
    if (!rules_.is_recursive(*use.rule, *use.literal))
      agenda_[rules_.component(use.rule->head)].uses.push_back(use);
  }
  const Aggregate* aggregate = rules_.aggregate(predicate);
  if (aggregate != nullptr && aggregate->tuples == predicate) agenda_[rules_.component(aggregate->totals)];
}

void Overlay::update_totals(const Aggregate& aggregate) {
  const Relation& tuples = store_[aggregate.tuples];
  std::map<Tuple, std::vector<Row>> by_key;
  for (const Row row : changed_.at(aggregate.tuples))
    by_key[Tuple(tuples[row].begin(), tuples[row].first(aggregate.keys).end())].push_back(row);
  for (const auto& [key, rows] : by_key) {
    const Group group(store_, aggregate, key);
    const Extent before = group.stored(View::Now);
    std::optional<Extent> now = before;
    for (const Row row : rows) now = now ? group.remove(*now, row, tuples.truth(row, View::Before)) : now;
    for (const Row row : rows) now = now ? group.add(*now, row, tuples.truth(row)) : now;
    if (!now || !now->most) now = group.measure([&](AtomId tuple) { return store_.truth(tuple); });
    // Between the same two ends, other values may be possible now.
    if (now == before && before.least == before.most) continue;
    if (const Row old = group.row(View::Now); old != kNoRow) touch({aggregate.totals, old}, Truth::False);
    changed_[aggregate.totals].push_back(touch(aggregate.totals, group.with(*now), Truth::True).row);
  }
  if (changed_.contains(aggregate.totals)) announce(aggregate.totals);
}

AtomId Overlay::touch(PredicateId predicate, TupleView tuple, Truth truth) {
  Relation& relation = store_[predicate];
  const Row size = relation.size();
  const AtomId atom{predicate, relation.insert(tuple, {})};
  touch(atom, truth, relation.size() > size);
  return atom;
}

void Overlay::touch(AtomId atom, Truth truth, bool appended) {
  Relation& relation = store_[atom.predicate];
  RowState state = relation.state(atom.row);
  if (!state.touched) {
    log_.push_back({atom, state, appended});
    state = RowState{.before = state.now, .touched = true, .given = state.given};
  }
  store_.derived += appended ? 1 : 0;
  state.now = truth;
  relation.set_state(atom.row, state);
}

// It starts from a row of the literal, or else from a head.
Join& Overlay::join(const Rule& rule, const Literal* from) {
  const std::pair key{&rule, from};
  if (const auto known = joins_.find(key); known != joins_.end()) return known->second;
  const std::span<const Slot> seed = from != nullptr ? from->keys() : std::span<const Slot>(rule.head_slots);
  return joins_
      .try_emplace(key, store_, rule,
                   Join::Start{.seed{seed.begin(), seed.end()}, .heads_only = from != nullptr})
      .first->second;
}

bool Overlay::reached_unknown() const {
  return std::ranges::any_of(log_, [&](const Entry& entry) {
    return entry.before.now == Truth::Unknown || store_.truth(entry.atom) == Truth::Unknown;
  });
}

void Overlay::add_marks(absl::flat_hash_set<Mark>& writes) const {
  for (const auto& [atom, before, appended] : log_) {
    const Relation& relation = store_[atom.predicate];
    if (relation.truth(atom.row) == before.now && relation.state(atom.row).given == before.given) continue;
    writes.insert(mark_of(atom.predicate));
    for (std::size_t column = 0; column < relation.arity(); ++column)
      writes.insert(mark_of(atom.predicate, column, relation[atom.row][column]));
  }
}

void Overlay::undo() {
  for (; !log_.empty(); log_.pop_back()) {
    const Entry& entry = log_.back();
    Relation& relation = store_[entry.atom.predicate];
    entry.appended ? relation.remove_last() : relation.set_state(entry.atom.row, entry.before);
    store_.derived -= entry.appended ? 1 : 0;
  }
  agenda_.clear();
  changed_.clear();
  settler_.clear();
}

void Overlay::commit() {
  for (const Entry& entry : std::exchange(log_, {})) {
    RowState state = store_[entry.atom.predicate].state(entry.atom.row);
    state.touched = false;
    store_[entry.atom.predicate].set_state(entry.atom.row, state);
  }
  changed_.clear();
}

}  // namespace abide::logic
