#include "logic/evaluate/totals.h"

#include <array>

namespace abide::logic {

Extent Group::empty() const {
  const Term extreme = aggregate_.function == Function::Min ? Terms::greatest() : Terms::least();
  const Term value = is_sum() ? Term::small_whole(0) : extreme;
  return {value, value};
}

Row Group::row(View view) const {
  Relation& totals = store_[aggregate_.totals];
  Row found = kNoRow;
  totals.each_with_prefix(key_,
                          [&](Row row) { found = totals.truth(row, view) == Truth::True ? row : found; });
  return found;
}

Extent Group::stored(View view) const {
  const Row found = row(view);
  if (found == kNoRow) return empty();
  const TupleView cells = store_[aggregate_.totals][found];
  return {cells[key_.size()], cells[key_.size() + 1]};
}

Tuple Group::with(Extent extent) const {
  Tuple cells = key_;
  cells.push_back(extent.least);
  cells.push_back(extent.most);
  return cells;
}

void Group::each_tuple(absl::FunctionRef<void(AtomId)> visit) const {
  store_[aggregate_.tuples].each_with_prefix(key_, [&](Row row) { visit({aggregate_.tuples, row}); });
}

Term Group::weight(Row tuple) const {
  if (aggregate_.function == Function::Count) return Term::small_whole(1);
  const Term written = store_[aggregate_.tuples][tuple][key_.size()];
  const Term zero = Term::small_whole(0);
  return aggregate_.function == Function::PositiveSum && store_.terms.order(written, zero) < 0 ? zero
                                                                                               : written;
}

Term Group::combine(Term total, Term weight) const {
  Calculator& calculator = store_.calculator;
  if (is_sum()) {
    if (store_.terms.sort(weight) != Sort::Number)
      return calculator.fail("a sum needs numbers, and one of these values is text",
                             "an empty cell is text too");
    return calculator.apply(Operation::Add, std::array{total, weight});
  }
  if (!calculator.can_order(total, weight)) return {};
  return (store_.terms.order(weight, total) < 0) == (aggregate_.function == Function::Min) ? weight : total;
}

Extent Group::add(Extent extent, Row tuple, Truth truth) const {
  if (truth == Truth::False || !extent.most) return extent;
  const Term value = weight(tuple);
  const bool lowers =
      is_sum() ? store_.terms.order(value, Term::small_whole(0)) < 0 : aggregate_.function == Function::Min;
  Extent next = extent;
  if (truth == Truth::True || lowers) next.least = combine(extent.least, value);
  if (truth == Truth::True || !lowers)
    next.most =
        truth == Truth::True && extent.least == extent.most ? next.least : combine(extent.most, value);
  return next.least && next.most ? next : Extent{};
}

std::optional<Extent> Group::remove(Extent extent, Row tuple, Truth truth) const {
  if (truth == Truth::False) return extent;
  if (!extent.most) return std::nullopt;
  if (!is_sum())
    return weight(tuple) != extent.least && weight(tuple) != extent.most ? std::optional(extent)
                                                                         : std::nullopt;
  const Extent part = add(empty(), tuple, truth);
  return Extent{store_.calculator.apply(Operation::Subtract, std::array{extent.least, part.least}),
                store_.calculator.apply(Operation::Subtract, std::array{extent.most, part.most})};
}

Extent Group::measure(absl::FunctionRef<Truth(AtomId)> truth) const {
  Extent extent = empty();
  each_tuple([&](AtomId tuple) { extent = add(extent, tuple.row, truth(tuple)); });
  return extent;
}

Tuple Group::possible_values(View view) const {
  const Relation& tuples = store_[aggregate_.tuples];
  const Extent sure = measure([&](AtomId tuple) {
    return tuples.truth(tuple.row, view) == Truth::True ? Truth::True : Truth::False;
  });
  Tuple values{sure.least};
  absl::flat_hash_set<Term> seen{sure.least};
  each_tuple([&](AtomId tuple) {
    if (tuples.truth(tuple.row, view) != Truth::Unknown) return;
    // Each further tuple gives a count one further value, and likewise a minimum or a maximum.
    const std::size_t end = is_sum() ? values.size() : 1;
    for (std::size_t i = aggregate_.function == Function::Count ? end - 1 : 0; i < end; ++i) {
      store_.budget.tick(*aggregate_.statement);
      const Term value = combine(values[i], weight(tuple.row));
      if (value && seen.insert(value).second) values.push_back(value);
    }
    store_.budget.limit(values.size(), "possible sums", *aggregate_.statement);
  });
  return values;
}

std::optional<Truth> judge_total(Store& store, const Literal& literal, Extent extent, TupleView registers) {
  Truth truth = Truth::True;
  for (std::size_t i = 0; i < literal.bounds; ++i) {
    const Term bound = registers[literal.slots[literal.keys().size() + i]];
    const Comparison comparison = literal.comparisons[i];
    if (is_ordering(comparison) &&
        !(store.calculator.can_order(extent.least, bound) && store.calculator.can_order(extent.most, bound)))
      return std::nullopt;
    const Comparison low = outcome(store.terms.order(extent.least, bound));
    const Comparison high = outcome(store.terms.order(extent.most, bound));
    const bool straddles = low == Comparison::Less && high == Comparison::Greater;
    const int outcomes = accepts(comparison, low) + accepts(comparison, high) +
                         accepts(comparison, straddles ? Comparison::Equal : low);
    truth = std::min(truth, outcomes == 0 ? Truth::False : (outcomes == 3 ? Truth::True : Truth::Unknown));
  }
  return literal.negated ? !truth : truth;
}

void compute_totals(Store& store, const Aggregate& aggregate) {
  const Relation& tuples = store[aggregate.tuples];
  Relation keys(aggregate.keys);
  std::vector<Extent> extents;
  const Group any(store, aggregate, Tuple(aggregate.keys));
  for (Row row = 0; row < tuples.size(); ++row) {
    const Row key = keys.insert(tuples[row].first(aggregate.keys), {});
    if (key == extents.size()) extents.push_back(any.empty());
    extents[key] = any.add(extents[key], row, tuples.truth(row));
  }
  std::vector<Term> cells;
  cells.reserve(extents.size() * (aggregate.keys + 2));
  for (Row key = 0; key < keys.size(); ++key) {
    cells.insert(cells.end(), keys[key].begin(), keys[key].end());
    cells.insert(cells.end(), {extents[key].least, extents[key].most});
  }
  store[aggregate.totals].insert_all(cells.data(), keys.size(), RowState{.now = Truth::True});
}

}  // namespace abide::logic
