// Items in trace order, found by the hash of the values that they must carry.
//
// A list grows between sweeps and is searched during one, so it is indexed once, by a counting sort that
// keeps each bucket in trace order. A search is then a binary search in one bucket, whether a key has one
// event or a million.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/event.h"

namespace abide {

template <class Item>
struct Entry {
  std::uint64_t hash = 0;
  Position position{};
  Item item{};
};

template <class Item>
class Index {
 public:
  using Entries = std::span<const Entry<Item>>;

  explicit Index(bool keyed = false) : keyed_(keyed) {}

  void add(const Entry<Item>& entry) {
    entries_.push_back(entry);
    mask_ = 0;
  }
  Entries all() const { return entries_; }
  std::vector<Entry<Item>>& edit() {
    mask_ = 0;
    return entries_;
  }

  // Holds every entry of this hash, and maybe others.
  Entries bucket(std::uint64_t hash) {
    if (!keyed_ || entries_.size() <= kFew) return entries_;
    if (mask_ == 0) build();
    const std::uint32_t* start = &starts_[hash & mask_];
    return {sorted_.data() + start[0], sorted_.data() + start[1]};
  }

  static Entries after(Entries entries, Position position) {
    if (entries.empty() || entries.front().position > position) return entries;
    return {std::ranges::upper_bound(entries, position, {}, &Entry<Item>::position), entries.end()};
  }
  static Entries before(Entries entries, Position position) {
    return {entries.begin(), std::ranges::lower_bound(entries, position, {}, &Entry<Item>::position)};
  }

 private:
  static constexpr std::size_t kFew = 4;

  void build() {
    mask_ = std::bit_ceil(2 * entries_.size()) - 1;
    starts_.assign(mask_ + 3, 0);
    for (const Entry<Item>& entry : entries_) ++starts_[(entry.hash & mask_) + 2];
    for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    if (sorted_.size() < entries_.size()) sorted_.resize(entries_.size());
    for (const Entry<Item>& entry : entries_) sorted_[starts_[(entry.hash & mask_) + 1]++] = entry;
  }

  std::vector<Entry<Item>> entries_;
  std::vector<Entry<Item>> sorted_;
  std::vector<std::uint32_t> starts_;
  std::size_t mask_ = 0;  // 0 while there is no index
  bool keyed_;
};

}  // namespace abide
