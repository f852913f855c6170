// What a trace's stamps mean: dates, numbers since the epoch, or numbers since some start.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "abide/error.h"
#include "base/digits.h"
#include "trace/calendar.h"

namespace abide {

// An object remembers its latest stamp, so each thread needs its own copy.
class Clock {
 public:
  enum class Kind : std::uint8_t {
    Calendar,  // dates, or numbers whose size shows that they count from 1970
    Uptime,    // from some start, so a step back may be a reboot
    Ticks,     // likewise, in a unit that nobody has given: good for ordering only
  };

  // `stamps` are the first ones of the trace.
  Clock(const TraceOptions& options, std::span<const std::string> stamps, Time written);

  // For stamps without a unit, of which one is held as `tick`.
  static Clock of_ticks(Duration tick);

  Kind kind() const { return kind_; }
  // What a stamp of 1 is held as, if its unit is unknown, and else a second.
  Duration tick() const { return kind_ == Kind::Ticks ? *unit_ : std::chrono::seconds(1); }
  std::string describe() const;
  // An optional would be returned through memory, which shows in the time for each event.
  static constexpr Time kUnreadable = Time::min();
  [[gnu::always_inline]] Time read(std::string_view stamp) {
    const std::uint64_t number = parse_digits(stamp);
    if (number - usual_.first < usual_.count) return Time(static_cast<Duration::rep>(number) * usual_.unit);
    return read_other(stamp).value_or(kUnreadable);
  }
  // For a stamp that `read` refused.
  Diagnostic complaint(std::string_view stamp) const;

 private:
  // The whole numbers that have the unit of the latest one.
  struct Range {
    std::uint64_t first = 0;
    std::uint64_t count = 0;
    Duration unit{};
  };

  std::optional<Time> read_other(std::string_view stamp);
  std::optional<Time> read_number(std::string_view stamp);
  bool learn_unit(std::uint64_t number);

  Range usual_;

  Calendar calendar_;
  Kind kind_ = Kind::Calendar;
  std::optional<Duration> unit_;
  std::string format_;
};

}  // namespace abide
