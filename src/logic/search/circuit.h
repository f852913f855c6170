// Gates and thresholds over the literals of a ground program, each defined by rules for a new atom.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <vector>

#include "logic/ground/ground_program.h"

namespace abide::logic {

class Circuit {
 public:
  using Conjunction = std::vector<int>;

  explicit Circuit(GroundProgram& program);

  int constant(bool value) const { return value ? true_ : -true_; }
  int any_of(std::vector<Conjunction> conjunctions);

 private:
  GroundProgram& program_;
  int true_;
};

// The sum of the weights of the literals that hold.
//
// A threshold is a decision diagram, on which the solver propagates fully. Where that would be large, as for
// amounts of money, it compares the bits of a network of adders.
class WeightedSum {
 public:
  struct Item {
    int literal;
    std::int64_t weight;  // above zero
  };

  WeightedSum(Circuit& circuit, std::vector<Item> items);

  int at_least(std::int64_t bound);

 private:
  // Whether the items from `first` on reach the bound; 0 if that has no literal yet.
  int known(std::size_t first, std::int64_t bound) const;
  int by_diagram(std::int64_t bound);
  int by_adders(std::int64_t bound);
  void add_up();

  Circuit& circuit_;
  std::vector<Item> items_;
  std::vector<std::int64_t> rest_;  // the weight of each item and those after it
  absl::flat_hash_map<std::pair<std::size_t, std::int64_t>, int> nodes_;
  std::vector<int> bits_;
};

}  // namespace abide::logic
