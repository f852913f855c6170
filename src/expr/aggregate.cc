#include "expr/aggregate.h"

#include <algorithm>
#include <cmath>

namespace abide {

void Accumulator::add(const Frame& match) {
  using enum Aggregate::Function;
  const Value value = aggregate_->operand ? evaluate(*aggregate_->operand, match) : Value::boolean(true);
  if (!value.defined()) return;
  const Aggregate::Function function = aggregate_->function;
  if (function == Count) {
    count_ += as_boolean(value).is_false() ? 0 : 1;
  } else if (function == Distinct) {
    members_.insert(to_string(value));
  } else if (const Value number = as_number(value); function == Min || function == Max) {
    keep_extreme(number.defined() ? number : value);
  } else if (number.defined() && function == Percentile) {
    numbers_.push_back(number);
  } else if (number.defined()) {
    best_ = count_++ == 0 ? number : apply(Op::Add, best_, number);
  }
}

// Numbers win over text, so that an "n/a" among them is skipped.
void Accumulator::keep_extreme(const Value& value) {
  if (!value.is_number() && (!value.is_text() || best_.is_number())) return;
  const std::partial_ordering ordering = order(value, extreme());
  const bool better = aggregate_->function == Aggregate::Function::Min ? ordering < 0 : ordering > 0;
  if (!better && ordering != std::partial_ordering::unordered) return;
  best_ = value;
  if (value.is_text()) best_text_ = value.text();
}

// By nearest rank, so that the answer is a value that occurred.
Value Accumulator::percentile() {
  if (numbers_.empty()) return {};
  const double rank = std::ceil((aggregate_->percent * static_cast<double>(numbers_.size()) / 100) - 1e-9);
  const auto nth = numbers_.begin() + std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(rank), 1) - 1;
  std::ranges::nth_element(numbers_, nth,
                           [](const Value& a, const Value& b) { return compare_numbers(a, b) < 0; });
  return *nth;
}

Value Accumulator::result() {
  using enum Aggregate::Function;
  switch (aggregate_->function) {
    case Count: return Value::integer(count_);
    case Distinct: return Value::integer(members_.size());
    case Mean: return apply(Op::Divide, best_, Value::integer(count_));
    case Percentile: return percentile();
    default: return extreme();
  }
}

std::vector<std::string> Accumulator::members() const {
  std::vector<std::string> sorted(members_.begin(), members_.end());
  std::ranges::sort(sorted, [](const std::string& a, const std::string& b) {
    const Value x = parse_number(a);
    const Value y = parse_number(b);
    if (x.defined() != y.defined()) return x.defined();
    return x.defined() && compare_numbers(x, y) != 0 ? compare_numbers(x, y) < 0 : a < b;
  });
  return sorted;
}

std::vector<Value> results(std::vector<Accumulator>& accumulators) {
  std::vector<Value> values(accumulators.size());
  std::ranges::transform(accumulators, values.begin(), &Accumulator::result);
  return values;
}

}  // namespace abide
