#include "logic/compile/rule.h"

#include <algorithm>

namespace abide::logic {

Bound::Bound(const Rule& rule) {
  for (const Term value : rule.registers) bound_.push_back(static_cast<bool>(value));
}

void Bound::add(const Literal& literal) {
  for (const Slot slot : literal.slots) add(slot);
}

std::size_t Bound::missing(std::span<const Slot> slots) const {
  return static_cast<std::size_t>(std::ranges::count_if(slots, [&](Slot slot) { return !bound_[slot]; }));
}

bool Bound::can_run(const Literal& literal) const {
  const std::size_t lacking = missing(literal.slots);
  if (lacking == 0 || literal.kind == Literal::Kind::Atom) return true;
  const bool only_result = lacking == 1 && !bound_[literal.slots[0]];
  const bool assigns = lacking == 1 && literal.comparisons[0] == Comparison::Equal;
  switch (literal.kind) {
    case Literal::Kind::Compare: return assigns;
    case Literal::Kind::Compute:
      return only_result || (lacking == 1 && (literal.operation <= Operation::Subtract ||
                                              literal.operation == Operation::Negate));
    case Literal::Kind::Build: return only_result || bound_[literal.slots[0]];
    case Literal::Kind::Range: return only_result;
    case Literal::Kind::Total: return assigns && !literal.negated && missing(literal.keys()) == 0;
    default: return false;
  }
}

std::vector<const Literal*> Bound::close(const Rule& rule, absl::FunctionRef<bool(const Literal&)> allowed) {
  std::vector<const Literal*> order;
  absl::InlinedVector<bool, 24> ran(rule.body.size());
  const auto run_ready = [&](bool totals) {
    const std::size_t before = order.size();
    for (std::size_t i = 0; i < rule.body.size() && (!totals || order.size() == before); ++i) {
      const Literal& literal = rule.body[i];
      if (ran[i] || (literal.kind == Literal::Kind::Total) != totals || !allowed(literal) ||
          !can_run(literal))
        continue;
      ran[i] = true;
      add(literal);
      order.push_back(&literal);
    }
    return order.size() > before;
  };
  while (run_ready(false) || run_ready(true)) {
  }
  return order;
}

}  // namespace abide::logic
