// Where unbounded work ends. Reaching a limit is an error that names a rule, and never an answer.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

#include "logic/language/tree.h"
#include "logic/options.h"

namespace abide::logic {

class LimitReached : public Error {
 public:
  using Error::Error;
};

class Budget {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Budget(const Options& options) : max_atoms_(options.max_atoms), seconds_(options.timeout) {
    restart();
  }

  void restart();
  Clock::time_point deadline() const { return deadline_; }
  // Called for each small piece of work.
  void tick(const Statement& culprit) {
    if (--ticks_ == 0) check_clock(culprit);
  }
  // `things` are counted in the plural, as in "atoms".
  void limit(std::uint64_t count, std::string_view things, const Statement& culprit) const {
    if (count > max_atoms_) refuse(things, culprit);
  }
  [[noreturn]] void time_out(std::string_view work, const Statement& culprit) const;

 private:
  static constexpr std::uint32_t kTicks = 1 << 14;

  void check_clock(const Statement& culprit);
  [[noreturn]] void refuse(std::string_view things, const Statement& culprit) const;

  std::uint64_t max_atoms_;
  double seconds_;
  Clock::time_point deadline_;
  std::uint32_t ticks_ = kTicks;
};

}  // namespace abide::logic
