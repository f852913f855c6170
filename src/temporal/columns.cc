#include "temporal/columns.h"

#include <algorithm>

namespace abide::temporal {
namespace {

// Eight rows at a step.
template <class Combine>
void combine(Columns::Column& out, const Columns::Column& a, const Columns::Column& b, const Combine& with) {
  using Words = std::array<std::uint64_t, Columns::kRows / 8>;
  const auto x = std::bit_cast<Words>(a);
  auto y = std::bit_cast<Words>(b);
  for (std::size_t i = 0; i < y.size(); ++i) y[i] = with(x[i], y[i]);
  out = std::bit_cast<Columns::Column>(y);
}

}  // namespace

Columns::Columns(const Program& program, World& world, Interpreter& interpreter)
    : program_(program), world_(world), interpreter_(interpreter), by_field_{unwanted_} {
  using enum PastOperator::Kind;
  true_->fill(1);
  for (const PastOperator& past : program.past) {
    const auto index = static_cast<Index>(past_.size());
    past_.push_back(nullptr);
    if (!std::ranges::all_of(past.conditions, [&](const Term& term) { return depends_on_event_alone(term); }))
      continue;
    const Column* a = past.kind == Since ? column_of(past.conditions[0]) : true_;
    const Column* b = column_of(past.conditions.back());
    if (past.kind == Historically) b = step(Step::Kind::Not, b);
    const Column* out = step(Step::Kind::Past, a, b, index);
    past_.back() = past.kind == Historically ? step(Step::Kind::Not, out) : out;
  }
}

bool Columns::depends_on_event_alone(const Term& term) const {
  using enum Term::Kind;
  const auto has_past = [](const Term& whole) {
    return whole.any([](const Term& part) { return part.kind == Past; });
  };
  if (term.kind == Past) return covers(term.index);
  if (term.kind >= Not && term.kind <= Or)
    return std::ranges::all_of(term.operands, [&](const Term& part) { return depends_on_event_alone(part); });
  return !has_past(term) && !term.any([](const Term& part) {
    return part.has_effect() ||
           (part.kind < Not && part.kind != Constant && part.kind != Time && part.kind != OwnArgument);
  });
}

const Columns::Column* Columns::step(Step::Kind kind, const Column* a, const Column* b, Index past) {
  if (kind == Step::Kind::And && (a == true_ || b == true_)) return a == true_ ? b : a;
  if (kind == Step::Kind::Or && (a == false_ || b == false_)) return a == false_ ? b : a;
  return steps_.emplace_back(kind, &columns_.emplace_back(), a, b, past).out;
}

const Columns::Column* Columns::column_of(const Term& term) {
  using enum Term::Kind;
  if (term.kind == Past) return past_[term.index];
  if (term.kind == Not) return step(Step::Kind::Not, column_of(term.operands[0]));
  if (term.kind == And || term.kind == Or) {
    const Column* all = term.kind == And ? true_ : false_;
    for (const Term& part : term.operands)
      all = step(term.kind == And ? Step::Kind::And : Step::Kind::Or, all, column_of(part));
    return all;
  }
  if (term.kind != OwnArgument || world_.field(term.index) < FieldId::FirstKey)
    return interpreted_.emplace_back(&term, &columns_.emplace_back()).second;
  const auto field = static_cast<std::size_t>(*world_.field(term.index));
  by_field_.resize(std::max(by_field_.size(), field + 2), unwanted_);
  if (by_field_[field] == unwanted_) by_field_[field] = &columns_.emplace_back();
  return by_key_[term.index] = by_field_[field];
}

bool Columns::is_columnar(const Statement& body) const {
  using enum Statement::Kind;
  return (body.kind == Check || body.kind == Block || body.kind == If) &&
         std::ranges::all_of(body.terms, [&](const Term& term) { return depends_on_event_alone(term); }) &&
         std::ranges::all_of(body.bodies, [&](const Statement& part) { return is_columnar(part); });
}

Columns::Verdicts Columns::verdicts_of(const Statement& body) {
  using enum Step::Kind;
  if (body.kind == Statement::Kind::Check) return {column_of(body.terms[0]), true_};
  Verdicts all{true_, false_};
  const Column* undecided = true_;
  for (std::size_t i = 0; i < body.bodies.size(); ++i) {
    const Column* taken = i < body.terms.size() ? step(And, undecided, column_of(body.terms[i])) : undecided;
    const Column* left = step(Not, taken);
    const Verdicts part = verdicts_of(body.bodies[i]);
    all = {step(And, all.holds, step(Or, left, part.holds)),
           step(Or, all.checked, step(And, taken, part.checked))};
    if (body.kind == Statement::Kind::If) undecided = step(And, undecided, left);
  }
  return all;
}

std::optional<Columns::Verdicts> Columns::add(const Statement& body) {
  return is_columnar(body) ? std::optional(verdicts_of(body)) : std::nullopt;
}

void Columns::gather(std::span<const Event> events) {
  if (by_key_.empty()) return;
  for (const auto& [key, column] : by_key_) {
    column->fill(0);
    const FieldId field = *world_.field(key);
    if (world_.keys_seen[key] == 0 &&
        std::ranges::any_of(events, [&](const Event& event) { return event.find(field) != nullptr; }))
      world_.keys_seen[key] = 1;
  }
  Column* const* const by_field = by_field_.data();
  const std::size_t last = by_field_.size() - 1;
  const Column* const unwanted = unwanted_;
  for (std::size_t row = 0; row < events.size(); ++row) {
    for (const Cell& cell : events[row].attributes()) {
      Column& column = *by_field[std::min(static_cast<std::size_t>(cell.field), last)];
      if (&column == unwanted) continue;
      column[row] = (cell.value.kind() == Value::Kind::Boolean ? cell.value.is_true()
                                                               : from_value(cell.value, world_.loose).truth())
                        ? 1
                        : 0;
    }
  }
}

void Columns::advance(const Step& step, const Time* times, std::size_t rows) {
  PastState& state = world_.past[step.past];
  Column& out = *step.out;
  if (program_.past[step.past].kind != PastOperator::Kind::Previously) {
    state.since.steps(times, step.a->data(), step.b->data(), out.data(), rows);
    return;
  }
  out[0] = std::exchange(state.previous, (*step.b)[rows - 1] != 0) ? 1 : 0;
  std::copy_n(step.b->begin(), rows - 1, out.begin() + 1);
}

bool Columns::compute(std::span<const Event> events, const Time* times) {
  for (PastState& state : world_.past) state.column = nullptr;
  const Time now = world_.now;
  try {
    gather(events);
    for (std::size_t row = 0; row < events.size() && !interpreted_.empty(); ++row) {
      world_.now = times[row];
      world_.event = {.traced = &events[row]};
      interpreter_.start_event();
      for (const auto& [term, column] : interpreted_) (*column)[row] = interpreter_.test(*term) ? 1 : 0;
    }
    world_.now = now;
  } catch (const RunError&) {
    world_.now = now;
    return false;
  } catch (const Fault&) {
    return false;
  }
  for (const Step& step : steps_) {
    switch (step.kind) {
      case Step::Kind::Not: combine(*step.out, *step.a, *true_, std::bit_xor()); break;
      case Step::Kind::And: combine(*step.out, *step.a, *step.b, std::bit_and()); break;
      case Step::Kind::Or: combine(*step.out, *step.a, *step.b, std::bit_or()); break;
      case Step::Kind::Past: advance(step, times, events.size()); break;
    }
  }
  for (std::size_t i = 0; i < past_.size(); ++i) {
    if (past_[i] == nullptr) continue;
    world_.past[i].column = past_[i]->data();
    world_.past[i].latest = (*past_[i])[events.size() - 1] != 0;
  }
  return true;
}

}  // namespace abide::temporal
