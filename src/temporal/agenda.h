// The conditions and bodies that must be looked at for the next event.
//
// One that only reads what has not changed since it last held is left off, so it costs nothing until an event
// or an assignment puts it back.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "temporal/program.h"

namespace abide::temporal {

class Agenda {
 public:
  explicit Agenda(std::size_t items) : words_((items / 64) + 1), summary_((items / 4096) + 1) {}

  void add(Index item) {
    words_[item / 64] |= bit(item);
    summary_[item / 4096] |= bit(item / 64);
  }
  void add(std::span<const Index> items) {
    for (const Index item : items) add(item);
  }
  void remove(Index item) {
    words_[item / 64] &= ~bit(item);
    if (words_[item / 64] == 0) summary_[item / 4096] &= ~bit(item / 64);
  }
  // The first from there on, or kNone. `from` is at most the number of items.
  [[gnu::always_inline]] Index next(Index from) const {
    if (const std::uint64_t rest = words_[from / 64] >> (from % 64); rest != 0) return from + lowest(rest);
    std::uint64_t later = summary_[from / 4096] & (~std::uint64_t{1} << (from / 64 % 64));
    for (Index block = from / 4096;; later = summary_[block]) {
      if (later != 0)
        return (((block * 64) + lowest(later)) * 64) + lowest(words_[(block * 64) + lowest(later)]);
      if (++block == summary_.size()) return kNone;
    }
  }

 private:
  static std::uint64_t bit(Index place) { return std::uint64_t{1} << (place % 64); }
  static Index lowest(std::uint64_t bits) { return static_cast<Index>(std::countr_zero(bits)); }

  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> summary_;  // a bit for each word that is not 0
};

}  // namespace abide::temporal
