// The part of `Join` that turns a plan into steps.
#include "logic/evaluate/join.h"
#include "logic/evaluate/planner.h"

namespace abide::logic {

Join::Join(Store& store, const Rule& rule, Start start)
    : store_(store),
      rule_(rule),
      start_(std::move(start)),
      registers_(rule.registers),
      values_(registers_.data()) {}

Join::Pattern Join::make_pattern(std::span<const Slot> slots, Bound& bound) {
  Pattern pattern;
  for (std::uint32_t column = 0; column < slots.size(); ++column) {
    const Slot slot = slots[column];
    if (slot == kAny) continue;
    pattern.cells.insert(bound[slot] ? pattern.cells.end() : pattern.cells.begin() + pattern.binding++,
                         {column, slot});
    bound.add(slot);
  }
  return pattern;
}

Join::Step Join::make_step(const Literal& literal, Bound& bound) {
  Step step{.literal = &literal};
  for (const Slot slot : literal.slots) {
    if (!bound[slot]) step.outputs.push_back(slot);
  }
  if (literal.reads_relation()) {
    step.relation = &store_[literal.predicate];
    step.planned_size = step.relation->size();
  }
  const bool tests = step.outputs.empty();
  const bool forward = tests || bound.missing(std::span(literal.slots).subspan(1)) == 0;
  switch (literal.kind) {
    case Literal::Kind::Atom: step.action = tests ? Action::Find : Action::Scan; break;
    case Literal::Kind::Not: step.action = Action::Absent; break;
    case Literal::Kind::Compare: step.action = tests ? Action::Compare : Action::Copy; break;
    case Literal::Kind::Compute: step.action = forward ? Action::Compute : Action::Solve; break;
    case Literal::Kind::Build: step.action = bound[literal.slots[0]] ? Action::Split : Action::Build; break;
    case Literal::Kind::Range: step.action = tests ? Action::Within : Action::Enumerate; break;
    case Literal::Kind::Total: step.action = Action::Total; break;
  }
  if (step.action == Action::Scan) {
    const ColumnList key = bound_columns(literal, bound);
    for (const std::uint32_t column : key) step.key.push_back(literal.slots[column]);
    if (!key.empty()) step.action = Action::Probe;
    if (!key.empty()) step.index = &step.relation->index(key);
    step.pattern = make_pattern(literal.slots, bound);
  }
  if (step.action == Action::Split) step.pattern = make_pattern(std::span(literal.slots).subspan(1), bound);
  bound.add(literal);
  return step;
}

void Join::make_steps() {
  Bound bound(rule_);
  seed_ = make_pattern(start_.seed, bound);
  const std::vector<const Literal*> order = plan(store_, rule_, bound, start_.done, seed_.binding > 0);
  steps_.clear();
  steps_.reserve(order.size() + 1);
  for (const Literal* literal : order) steps_.push_back(make_step(*literal, bound));
  Bound needed(rule_);
  for (const Slot slot : rule_.head_slots) needed.add(slot);
  for (auto step = steps_.rbegin(); start_.heads_only && step != steps_.rend(); ++step) {
    step->once = needed.missing(step->outputs) == step->outputs.size();
    needed.add(*step->literal);
  }
  steps_.emplace_back();
}

// A plan that was made for much smaller relations is made again.
void Join::prepare(View view) {
  constexpr std::size_t kGrowth = 4;
  const auto outgrown = [](const Step& step) {
    return step.action <= Action::Probe && step.relation->size() > kGrowth * (step.planned_size + kGrowth);
  };
  if (steps_.empty() || std::ranges::any_of(steps_, outgrown)) make_steps();
  for (Step& step : steps_) {
    const bool sure =
        view == View::Doubt && (step.relation == nullptr || !store_.rules.is_recursive(rule_, *step.literal));
    step.view = sure ? View::Now : view;
    if (step.relation != nullptr) step.limit = step.relation->size();
    if (step.index != nullptr) step.relation->refresh(*step.index);
  }
  faulted_ = nullptr;
}

Tuple Join::head() const { return gather(rule_.head_slots, registers_); }

Tuple gather(std::span<const Slot> slots, TupleView registers) {
  Tuple tuple(slots.size());
  for (std::size_t i = 0; i < slots.size(); ++i) tuple[i] = registers[slots[i]];
  return tuple;
}

}  // namespace abide::logic
