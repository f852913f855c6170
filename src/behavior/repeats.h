// Tells most hashes that were added only once from those that were added again.
//
// Ids seldom repeat, so most windows can learn from two bits that no
// other occurrence has their keys.
#pragma once

#include <cstdint>
#include <vector>

#include "base/value.h"

namespace abide {

class Repeats {
 public:
  void reset(std::size_t hashes) { words_.assign((hashes / 2) + 1, 0); }
  [[gnu::always_inline]] void prefetch(Hash hash) const { __builtin_prefetch(words_.data() + place(hash)); }

  void add(Hash hash) {
    std::uint64_t& word = words_[place(hash)];
    word |= bit(hash) | ((word & bit(hash)) << 1);
  }
  // False only if it was added at most once.
  bool may_repeat(Hash hash) const { return (words_[place(hash)] & (bit(hash) << 1)) != 0; }

 private:
  std::size_t place(Hash hash) const { return (hash * words_.size()) >> 32; }
  static std::uint64_t bit(Hash hash) { return std::uint64_t{1} << (hash & 62); }

  std::vector<std::uint64_t> words_;
};

}  // namespace abide
