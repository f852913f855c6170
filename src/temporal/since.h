// The state of "a since b" within bounds of age. `$once` and `$historically` are cases of it.
//
// Each b makes it true for a stretch of time, and a lapse of a ends them all. Stretches that overlap are one,
// so an event costs the same whatever the bounds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>

#include "base/time.h"

namespace abide::temporal {

class Since {
 public:
  Since() = default;
  // Duration::max() is no upper bound.
  Since(Duration least, Duration most) : least_(least), most_(most) {}

  // What `step` would give.
  bool peek(Time now, bool a, bool b) const {
    if (b && least_.count() == 0) return true;
    if (!a) return false;
    const auto live =
        std::ranges::partition_point(earlier_, [&](const Stretch& stretch) { return stretch.last < now; });
    return (live != earlier_.end() ? *live : latest_).holds(now);
  }

  // Time must not go back.
  [[gnu::always_inline]] bool step(Time now, bool a, bool b) {
    if (!a) {
      latest_ = {};
      if (!earlier_.empty()) earlier_.clear();
    }
    if (b) {
      const Time first = shifted(now, least_);
      if (first > latest_.last && latest_.last >= now) earlier_.push_back(latest_);
      latest_ = {first > latest_.last ? first : latest_.first, until(now)};
    }
    while (!earlier_.empty() && earlier_.front().last < now) earlier_.pop_front();
    return (earlier_.empty() ? latest_ : earlier_.front()).holds(now);
  }

  // Many steps. The usual bounds need only one stretch, and then no branch, which the data would mispredict.
  void steps(const Time* times, const std::uint8_t* a, const std::uint8_t* b, std::uint8_t* out,
             std::size_t count) {
    if (least_.count() > 0 && most_ != Duration::max()) {
      for (std::size_t i = 0; i < count; ++i) out[i] = step(times[i], a[i] != 0, b[i] != 0) ? 1 : 0;
    } else if (least_.count() == 0) {
      Time last = latest_.last;
      for (std::size_t i = 0; i < count; ++i) {
        last = choose(b[i], until(times[i]), choose(a[i], last, Time::min()));
        out[i] = last >= times[i] ? 1 : 0;
      }
      latest_ = {Time::min(), last};
    } else {
      Time first = latest_.last == Time::min() ? Time::max() : latest_.first;
      for (std::size_t i = 0; i < count; ++i) {
        first =
            std::min(choose(a[i], first, Time::max()), choose(b[i], shifted(times[i], least_), Time::max()));
        out[i] = first <= times[i] ? 1 : 0;
      }
      latest_ = first == Time::max() ? Stretch() : Stretch{first, Time::max()};
    }
  }

 private:
  struct Stretch {
    Time first = Time::max();
    Time last = Time::min();

    bool holds(Time time) const { return first <= time && time <= last; }
  };

  Time until(Time now) const { return most_ == Duration::max() ? Time::max() : shifted(now, most_); }
  static Time choose(std::uint8_t bit, Time one, Time zero) {
    const Duration::rep mask = -Duration::rep{bit};
    return Time(
        Duration((one.time_since_epoch().count() & mask) | (zero.time_since_epoch().count() & ~mask)));
  }

  Duration least_{};
  Duration most_ = Duration::max();
  Stretch latest_;
  std::deque<Stretch> earlier_;
};

}  // namespace abide::temporal
