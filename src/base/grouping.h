// Items sorted into numbered groups by counting, each group in the order in which its items were given.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace abide {

template <class Item>
class Grouping {
 public:
  Grouping() = default;
  // `give` is called twice with a function that takes a group and an item, and must give the same each time.
  template <class Give>
  Grouping(std::size_t groups, const Give& give) : starts_(groups + 2) {
    give([&](std::size_t group, const Item&) { ++starts_[group + 2]; });
    std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    give([&](std::size_t group, const Item& item) { items_[starts_[group + 1]++] = item; });
  }

  std::span<Item> all() { return items_; }
  std::size_t items() const { return items_.size(); }
  std::span<Item> operator[](std::size_t group) {
    return {items_.data() + starts_[group], items_.data() + starts_[group + 1]};
  }
  std::span<const Item> operator[](std::size_t group) const {
    return {items_.data() + starts_[group], items_.data() + starts_[group + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Item> items_;
};

// Moves each item to its new place, without a second copy of them.
template <class Items>
void move_to_places(Items& items, std::vector<std::uint32_t> places) {
  for (std::uint32_t start = 0; start < places.size(); ++start) {
    auto carried = items[start];
    for (std::uint32_t to = std::exchange(places[start], start); to != start;
         to = std::exchange(places[to], to))
      std::swap(carried, items[to]);
    items[start] = carried;
  }
}

}  // namespace abide
