// Tests and computations run as soon as they can. Among atoms, the one with the fewest expected matches goes
// next, and each is tried as the first.
#include "logic/evaluate/planner.h"

#include <algorithm>

namespace abide::logic {
namespace {

class Attempt {
 public:
  Attempt(const Store& store, const Rule& rule, Bound bound, const Literal* done)
      : store_(&store), rule_(&rule), bound_(std::move(bound)) {
    for (const Literal& literal : rule.body) {
      if (&literal != done) waiting_.push_back(&literal);
    }
    order_.reserve(waiting_.size());
    run_ready(false);
  }

  std::span<const Literal* const> waiting() const { return waiting_; }
  double cost() const { return cost_; }
  std::vector<const Literal*> take_order() { return std::move(order_); }

  bool multiplies(const Literal& literal) const {
    return (literal.kind == Literal::Kind::Atom || literal.kind == Literal::Kind::Range) &&
           bound_.missing(literal.slots) > 0 && bound_.can_run(literal);
  }

  void run(const Literal* generator) {
    constexpr double kIndexCost = 2;
    if (generator->kind == Literal::Kind::Atom) {
      const Relation& relation = (*store_)[generator->predicate];
      const ColumnList key = bound_columns(*generator, bound_);
      if (!key.empty() && !relation.has_index(key)) cost_ += kIndexCost * relation.size();
    }
    cost_ += rows_;
    rows_ *= matches(*generator);
    cost_ += rows_;
    waiting_.erase(std::ranges::find(waiting_, generator));
    bound_.add(*generator);
    order_.push_back(generator);
    run_ready(false);
  }

  void finish() {
    for (const Literal* best = fewest_matches(); best != nullptr; best = fewest_matches()) run(best);
    run_ready(true);
  }

 private:
  // Comparisons go before lookups, and what only the head needs goes last.
  void run_ready(bool for_head) {
    for (bool lookups = false;;) {
      const std::size_t before = order_.size();
      const auto left = std::remove_if(waiting_.begin(), waiting_.end(), [&](const Literal* literal) {
        const bool tests = bound_.missing(literal->slots) == 0;
        const bool late = !tests && literal->condition == Literal::kImplied && !bound_[literal->slots[0]];
        if ((literal->reads_relation() && !lookups) || (late && !for_head) || multiplies(*literal) ||
            !bound_.can_run(*literal))
          return false;
        cost_ += rows_;
        rows_ *= tests ? 0.5 : 1;
        bound_.add(*literal);
        order_.push_back(literal);
        return true;
      });
      waiting_.erase(left, waiting_.end());
      if (lookups && order_.size() == before) return;
      lookups = order_.size() == before;
    }
  }

  const Literal* fewest_matches() {
    const Literal* best = nullptr;
    for (const bool for_head : {false, true}) {
      if (for_head) run_ready(true);
      for (const Literal* literal : waiting_) {
        if (multiplies(*literal) && (best == nullptr || matches(*literal) < matches(*best))) best = literal;
      }
      if (best != nullptr) break;
    }
    return best;
  }

  double matches(const Literal& generator) const {
    constexpr double kUsualRange = 100;
    if (generator.kind == Literal::Kind::Range) {
      const Term first = rule_->registers[generator.slots[1]];
      const Term last = rule_->registers[generator.slots[2]];
      return first.is_small_whole() && last.is_small_whole()
                 ? static_cast<double>(std::max<std::int64_t>(last.whole() - first.whole() + 1, 1))
                 : kUsualRange;
    }
    const Relation& relation = (*store_)[generator.predicate];
    const ColumnList key = bound_columns(generator, bound_);
    // Even a small relation is better joined than multiplied, since it may grow.
    if (key.empty()) return relation.size() + 2.0;
    double keys = 1;
    for (const std::uint32_t column : key) keys *= relation.distinct(column);
    return std::max(relation.size() / keys, 1.0);
  }

  const Store* store_;
  const Rule* rule_;
  Bound bound_;
  absl::InlinedVector<const Literal*, 8> waiting_;
  std::vector<const Literal*> order_;
  double rows_ = 1;
  double cost_ = 0;
};

}  // namespace

ColumnList bound_columns(const Literal& atom, const Bound& bound) {
  ColumnList columns;
  for (std::uint32_t column = 0; column < atom.slots.size(); ++column) {
    if (bound[atom.slots[column]]) columns.push_back(column);
  }
  return columns;
}

std::vector<const Literal*> plan(const Store& store, const Rule& rule, const Bound& bound,
                                 const Literal* done, bool seeded) {
  constexpr std::size_t kMostTried = 24;
  Attempt start(store, rule, bound, done);
  if (start.waiting().empty()) return start.take_order();
  Attempt best = start;
  best.finish();
  if (seeded || start.waiting().size() > kMostTried) return best.take_order();
  for (const Literal* first : start.waiting()) {
    if (!start.multiplies(*first)) continue;
    Attempt other = start;
    other.run(first);
    other.finish();
    if (other.cost() < best.cost()) best = std::move(other);
  }
  return best.take_order();
}

}  // namespace abide::logic
