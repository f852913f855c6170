#include "logic/evaluate/join.h"

#include <fmt/core.h>

#include "base/secrets.h"
#include "base/text.h"
#include "logic/evaluate/totals.h"

namespace abide::logic {

[[gnu::always_inline]] inline bool Join::match(const Pattern& pattern, const Term* tuple) {
  const Cell* cell = pattern.cells.data();
  const Cell* const end = cell + pattern.cells.size();
  Term* const values = values_;
  for (const Cell* const compared = cell + pattern.binding; cell != compared; ++cell)
    values[cell->slot] = tuple[cell->column];
  for (; cell != end; ++cell) {
    if (values[cell->slot] != tuple[cell->column]) return false;
  }
  return true;
}

bool Join::run(TupleView seed, Sink sink, View view) {
  prepare(view);
  sink_.emplace(sink);
  store_.budget.tick(*rule_.statement);
  return !match(seed_, seed.data()) || search(steps_.data());
}

void Join::run_rows(const Relation& seeds, Row begin, Row end, absl::FunctionRef<Row(const Literal&)> limit,
                    Sink sink) {
  prepare(View::Now);
  sink_.emplace(sink);
  for (Step& step : steps_) {
    if (step.action <= Action::Find) step.limit = std::min(step.limit, limit(*step.literal));
  }
  for (Row row = begin; row < end; ++row) {
    store_.budget.tick(*rule_.statement);
    if (match(seed_, seeds[row].data())) search(steps_.data());
  }
}

bool Join::search(Step* step) {
  for (;; ++step) {
    if (faulted_ != nullptr) [[unlikely]] {
      if (step->action == Action::End) return start_.overlooks ? (*sink_)() : (report_fault(), false);
      if (pass_over(step)) continue;
    }
    switch (step->action) {
      case Action::End: return (*sink_)();
      case Action::Scan: return scan(step);
      case Action::Probe: return probe(step);
      case Action::Enumerate: return enumerate(step);
      case Action::Total: return total(step);
      case Action::Find:
      case Action::Absent: {
        const Slot* const slots = step->literal->slots.data();
        const Row row = step->row = step->relation->find_by([&](std::size_t i) { return values_[slots[i]]; });
        const Truth truth = step->relation->truth(row, step->view);
        if (step->action == Action::Find ? truth == Truth::False || row >= step->limit : truth == Truth::True)
          return true;
        break;
      }
      default: {
        const std::optional<bool> holds = calculate(*step);
        if (!holds) return after_fault(step);
        if (!*holds) return true;
      }
    }
  }
}

bool Join::scan(Step* step) {
  const Relation& relation = *step->relation;
  if (relation.is_watched()) [[unlikely]]
    relation.note_read();
  for (Row row = 0; row < step->limit; ++row) {
    store_.budget.tick(*rule_.statement);
    if (relation.state(row).in(step->view) == Truth::False || !match(step->pattern, relation[row].data()))
      continue;
    step->row = row;
    if (!search(step + 1)) return false;
    if (step->once) break;
  }
  return true;
}

bool Join::probe(Step* step) {
  const Relation& relation = *step->relation;
  const Index& index = *step->index;
  const Slot* const key = step->key.data();
  if (relation.is_watched()) [[unlikely]]
    relation.note_read(index.columns()[0], values_[key[0]]);
  const std::size_t bucket = index.bucket(step->key.size(), [&](std::size_t i) { return values_[key[i]]; });
  for (Row row = index.first(bucket); row != kNoRow; row = index.next(row)) {
    store_.budget.tick(*rule_.statement);
    if (row >= step->limit || !match(step->pattern, relation[row].data()) ||
        relation.state(row).in(step->view) == Truth::False)
      continue;
    step->row = row;
    if (!(step[1].action == Action::End && faulted_ == nullptr ? (*sink_)() : search(step + 1))) return false;
    if (step->once) break;
  }
  return true;
}

bool Join::enumerate(Step* step) {
  const Slots& slots = step->literal->slots;
  const auto interval = store_.calculator.interval(values_[slots[1]], values_[slots[2]]);
  if (!interval) return after_fault(step);
  for (std::int64_t value = interval->first; value <= interval->second; ++value) {
    store_.budget.tick(*rule_.statement);
    values_[slots[0]] = store_.terms.whole(value);
    if (!search(step + 1)) return false;
  }
  return true;
}

bool Join::total(Step* step) {
  const Literal& literal = *step->literal;
  Group group(store_, *store_.rules.aggregate(literal.predicate), gather(literal.keys(), registers_));
  const Extent extent = group.stored(step->view);
  if (!extent.most) {
    group.measure([&](AtomId atom) { return store_[atom.predicate].truth(atom.row, step->view); });
    return after_fault(step);
  }
  if (step->outputs.empty()) {
    const std::optional<Truth> truth = judge_total(store_, literal, extent, registers_);
    if (!truth) return after_fault(step);
    step->unknown = truth == Truth::Unknown;
    return truth == Truth::False || search(step + 1);
  }
  step->unknown = extent.least != extent.most;
  for (const Term value : step->unknown ? group.possible_values(step->view) : Tuple{extent.least}) {
    values_[step->outputs[0]] = value;
    if (!search(step + 1)) return false;
  }
  return true;
}

std::optional<bool> Join::calculate(Step& step) {
  const Literal& literal = *step.literal;
  Calculator& calculator = store_.calculator;
  const Terms& terms = store_.terms;
  Term& first = values_[literal.slots[0]];
  if (step.action == Action::Compare) {
    const Term second = values_[literal.slots[1]];
    if (!is_ordering(literal.comparisons[0]))
      return (first == second) == (literal.comparisons[0] == Comparison::Equal);
    if (!calculator.can_order(first, second)) return std::nullopt;
    return accepts(literal.comparisons[0], outcome(terms.order(first, second)));
  }
  if (step.action == Action::Copy) {
    values_[step.outputs[0]] = values_[literal.slots[step.outputs[0] == literal.slots[0] ? 1 : 0]];
    return true;
  }
  if (step.action == Action::Split)
    return terms.sort(first) == Sort::Compound && terms.parts(first).size() == literal.slots.size() - 1 &&
           match(step.pattern, terms.parts(first).data());
  const Tuple operands = gather(std::span(literal.slots).subspan(1), registers_);
  if (step.action == Action::Solve) {
    const std::size_t missing = literal.slots[1] == step.outputs[0] ? 0 : 1;
    return static_cast<bool>(values_[step.outputs[0]] =
                                 calculator.solve(literal.operation, operands, missing, first));
  }
  if (step.action == Action::Within) {
    if (!calculator.interval(operands[0], operands[1])) return std::nullopt;
    return terms.sort(first) == Sort::Number && terms.as_number(first).is_whole() &&
           terms.order(operands[0], first) <= 0 && terms.order(first, operands[1]) <= 0;
  }
  const Term result = step.action == Action::Build ? calculator.compound(operands)
                                                   : calculator.apply(literal.operation, operands);
  if (!result) return std::nullopt;
  if (!step.outputs.empty()) first = result;
  return first == result;
}

// The search goes on without the step's results, to see whether anything else rules the instance out.
bool Join::after_fault(Step* step) {
  if (store_.calculator.fault().harmless || start_.forgiving || step->view == View::Before ||
      store_.forgives_faults(rule_))
    return true;
  const Step* const earlier = faulted_;
  if (earlier == nullptr) {
    faulted_ = step;
    fault_ = store_.calculator.fault();
  }
  for (const Slot slot : step->outputs) values_[slot] = {};
  const bool goes_on = search(step + 1);
  faulted_ = earlier;
  return goes_on;
}

// If it needs a value that a fault withheld.
bool Join::pass_over(Step* step) {
  const auto is_withheld = [&](Slot slot) {
    return !values_[slot] && std::ranges::count(step->outputs, slot) == 0;
  };
  if (std::ranges::none_of(step->literal->slots, is_withheld)) return false;
  step->row = kNoRow;
  step->unknown = false;
  for (const Slot slot : step->outputs) values_[slot] = {};
  return true;
}

void Join::report_fault() const {
  std::vector<std::string> values;
  for (const Variable& variable : rule_.variables) {
    if (variable.name && values_[variable.slot])
      values.push_back(fmt::format("{} = {}", store_.terms.text(variable.name),
                                   shorten(store_.terms.spell(values_[variable.slot]), 60)));
  }
  const std::string with = values.empty() ? "" : ", with " + mask_secrets(join(values, ", "));
  rule_.statement->source->fail(faulted_->literal->span, std::string(fault_.cause) + with,
                                std::string(fault_.help));
}

}  // namespace abide::logic
