#include "logic/search/circuit.h"

#include <algorithm>
#include <bit>
#include <deque>

namespace abide::logic {

Circuit::Circuit(GroundProgram& program) : program_(program), true_(program.new_atom()) {
  program.add(true_, {});
}

int Circuit::any_of(std::vector<Conjunction> conjunctions) {
  std::erase_if(conjunctions, [&](const Conjunction& all) { return std::ranges::count(all, -true_) > 0; });
  for (Conjunction& all : conjunctions) {
    std::erase(all, true_);
    if (all.empty()) return true_;
  }
  if (conjunctions.empty()) return -true_;
  if (conjunctions.size() == 1 && conjunctions[0].size() == 1) return conjunctions[0][0];
  const int gate = program_.new_atom();
  for (const Conjunction& all : conjunctions) program_.add(gate, all);
  return gate;
}

WeightedSum::WeightedSum(Circuit& circuit, std::vector<Item> items)
    : circuit_(circuit), items_(std::move(items)), rest_(items_.size() + 1) {
  std::ranges::stable_sort(items_, std::greater(), &Item::weight);
  for (std::size_t i = items_.size(); i-- > 0;) rest_[i] = rest_[i + 1] + items_[i].weight;
}

int WeightedSum::at_least(std::int64_t bound) {
  if (const int literal = known(0, bound); literal != 0) return literal;
  const int diagram = bits_.empty() ? by_diagram(bound) : 0;
  return nodes_[{0, bound}] = diagram != 0 ? diagram : by_adders(bound);
}

int WeightedSum::known(std::size_t first, std::int64_t bound) const {
  if (bound <= 0 || bound > rest_[first]) return circuit_.constant(bound <= 0);
  const auto node = nodes_.find({first, bound});
  return node != nodes_.end() ? node->second : 0;
}

// Gives 0 if it would be too large.
int WeightedSum::by_diagram(std::int64_t bound) {
  const std::size_t most = 50'000 + (16 * items_.size());
  std::vector<std::vector<std::int64_t>> levels{{bound}};
  for (std::size_t count = 0; !levels.back().empty(); count += levels.back().size()) {
    if (count > most) return 0;
    std::vector<std::int64_t> next;
    for (const std::int64_t needed : levels.back()) {
      for (const std::int64_t left : {needed, needed - items_[levels.size() - 1].weight}) {
        if (known(levels.size(), left) == 0) next.push_back(left);
      }
    }
    std::ranges::sort(next);
    next.erase(std::ranges::unique(next).begin(), next.end());
    levels.push_back(std::move(next));
  }
  for (std::size_t i = levels.size(); i-- > 0;) {
    for (const std::int64_t needed : levels[i]) {
      const int node = circuit_.any_of(
          {{known(i + 1, needed)}, {items_[i].literal, known(i + 1, needed - items_[i].weight)}});
      nodes_[{i, needed}] = node;
    }
  }
  return known(0, bound);
}

void WeightedSum::add_up() {
  std::deque<int> column;
  for (int bit = 0; (rest_[0] >> bit) != 0; ++bit) {
    for (const Item& item : items_) {
      if (((item.weight >> bit) & 1) != 0) column.push_back(item.literal);
    }
    const auto take = [&] {
      if (column.empty()) return circuit_.constant(false);
      const int literal = column.front();
      column.pop_front();
      return literal;
    };
    std::deque<int> carries;
    while (column.size() > 1) {
      const int a = take();
      const int b = take();
      const int c = take();
      column.push_back(circuit_.any_of({{a, b, c}, {a, -b, -c}, {-a, b, -c}, {-a, -b, c}}));
      carries.push_back(circuit_.any_of({{a, b}, {a, c}, {b, c}}));
    }
    bits_.push_back(take());
    column = std::move(carries);
  }
}

int WeightedSum::by_adders(std::int64_t bound) {
  if (bits_.empty()) add_up();
  int reached = circuit_.constant(true);
  for (std::size_t bit = 0; bit < bits_.size(); ++bit)
    reached = ((bound >> bit) & 1) != 0 ? circuit_.any_of({{bits_[bit], reached}})
                                        : circuit_.any_of({{bits_[bit]}, {reached}});
  return reached;
}

}  // namespace abide::logic
