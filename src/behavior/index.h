// Items in trace order, found by the hash of the values that they must carry.
//
// A list grows between sweeps and is searched during one, so it is indexed once, by a counting sort that
// keeps each bucket in trace order. A search is then a binary search in one bucket, whether a key has one
// event or a million.
#pragma once

#include <algorithm>

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "base/event.h"

namespace abide {

template <class Item>
struct Entry {
  Hash hash = 0;
  Position position{};
  Item item{};
};

template <class Item>
class Index {
 public:
  using Entries = std::span<const Entry<Item>>;

  explicit Index(bool keyed = false) : keyed_(keyed) {}

  [[gnu::always_inline]] void add(Hash hash, Position position, Item item) {
    entries_.emplace_back(hash, position, item);
    buckets_ = 0;
  }
  Entries all() const { return entries_; }
  std::vector<Entry<Item>>& edit() {
    buckets_ = 0;
    return entries_;
  }

  // Holds every entry of this hash, and maybe others.
  [[gnu::always_inline]] Entries bucket(Hash hash) {
    if (buckets_ == 0) {
      if (!keyed_ || entries_.size() <= kFew) return entries_;
      build();
    }
    const std::uint32_t* start = &starts_[place(hash, buckets_)];
    return {sorted_.data() + start[0], sorted_.data() + start[1]};
  }

  // Starts to fetch the first items of each bucket. A lookup is three loads in a row, of which each may
  // miss the cache; taking one of them for many lookups at a time waits for all those misses at once.
  // Inlined, since g++ drops a call that only prefetches.
  [[gnu::always_inline]] void prefetch(std::span<const Hash> hashes) const {
    if (buckets_ == 0) return;
    const auto start = [this](Hash hash) { return &starts_[place(hash, buckets_)]; };
    if (buckets_ > kCached) {
      for (const Hash hash : hashes) __builtin_prefetch(start(hash));
      for (const Hash hash : hashes) __builtin_prefetch(&sorted_[*start(hash)]);
    }
    for (const Hash hash : hashes) {
      const Entry<Item>* first = &sorted_[*start(hash)];
      __builtin_prefetch(first[0].item);
      __builtin_prefetch(reinterpret_cast<const char*>(first[0].item) + 64);
      __builtin_prefetch(first[1].item);
    }
  }

  static Entries after(Entries entries, Position position) {
    return {std::ranges::upper_bound(entries, position, {}, &Entry<Item>::position), entries.end()};
  }
  // Like `after`, but it leaves a few entries for the caller to skip, which is quicker.
  [[gnu::always_inline]] static Entries roughly_after(Entries entries, Position position) {
    return entries.size() <= kFew ? entries : after(entries, position);
  }
  static Entries before(Entries entries, Position position) {
    return {entries.begin(), std::ranges::lower_bound(entries, position, {}, &Entry<Item>::position)};
  }

 private:
  static constexpr std::size_t kFew = 4;
  static constexpr std::size_t kCached = 65'536;

  static std::size_t place(Hash hash, std::size_t buckets) { return (std::uint64_t{hash} * buckets) >> 32; }

  [[gnu::noinline]] void build() {
    const std::size_t buckets = buckets_ = 2 * entries_.size();
    starts_.assign(buckets + 2, 0);
    std::uint32_t* const starts = starts_.data();
    for (const Entry<Item>& entry : entries_) ++starts[place(entry.hash, buckets) + 2];
    std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
    if (sorted_.size() < entries_.size() + 2) sorted_.resize(entries_.size() + 2);
    Entry<Item>* const sorted = sorted_.data();
    for (const Entry<Item>& entry : entries_) sorted[starts[place(entry.hash, buckets) + 1]++] = entry;
  }

  std::vector<Entry<Item>> entries_;
  std::vector<Entry<Item>> sorted_;
  std::vector<std::uint32_t> starts_;
  std::size_t buckets_ = 0;  // 0 while there is no index
  bool keyed_;
};

}  // namespace abide
