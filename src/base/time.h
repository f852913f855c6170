// Exact time: whole nanoseconds, read from the digits and never through a float.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace abide {

using Duration = std::chrono::nanoseconds;
// Counted from the Unix epoch, or from the trace's own origin where it has no calendar.
using Time = std::chrono::sys_time<Duration>;

// `time + shift`, held at the ends of the range.
inline Time shifted(Time time, Duration shift) {
  Duration::rep sum = 0;
  if (!__builtin_add_overflow(time.time_since_epoch().count(), shift.count(), &sum))
    return Time(Duration(sum));
  return shift.count() > 0 ? Time::max() : Time::min();
}

// "ms", "seconds" and their like.
std::optional<Duration> parse_unit(std::string_view word);
// A decimal number such as "1.5" or "-2e3" times `unit`, to the nearest nanosecond. Nothing if the text is
// no number or the product is out of range.
std::optional<Duration> scale_decimal(std::string_view number, Duration unit);
// "131ms", "1.5 s", or Go's "1m30s".
std::optional<Duration> parse_duration(std::string_view text);
// "131 ms": exact, in the largest unit that leaves a whole part.
std::string format_duration(Duration duration);

}  // namespace abide
