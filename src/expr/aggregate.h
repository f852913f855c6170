// Functions over all the matches of a pattern. They skip undefined values.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "expr/expr.h"

namespace abide {

struct Aggregate {
  enum class Function : std::uint8_t { Count, Distinct, Min, Max, Sum, Mean, Percentile };

  Function function = Function::Count;
  std::optional<Expr> operand;
  double percent = 0;
};

class Accumulator {
 public:
  explicit Accumulator(const Aggregate& aggregate) : aggregate_(&aggregate) {}

  void add(const Frame& match);
  // A set stands for its size. Text is valid while the accumulator stays in place.
  Value result();
  // Of `distinct`, sorted.
  std::vector<std::string> members() const;

 private:
  void keep_extreme(const Value& value);
  Value extreme() const { return best_.is_text() ? Value::text(best_text_) : best_; }
  Value percentile();

  const Aggregate* aggregate_;
  std::uint64_t count_ = 0;
  Value best_;  // or the sum
  std::string best_text_;
  std::vector<Value> numbers_;
  absl::flat_hash_set<std::string> members_;
};

std::vector<Value> results(std::vector<Accumulator>& accumulators);

}  // namespace abide
