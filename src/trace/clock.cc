#include "trace/clock.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/digits.h"
#include "base/secrets.h"
#include "base/value.h"

namespace abide {
namespace {

using namespace std::chrono_literals;

// The years 2000 and 2100. Between them, no number is a time in two of the units.
constexpr std::uint64_t kFirstEpochSecond = 946'684'800;
constexpr std::uint64_t kLastEpochSecond = 4'102'444'800;

std::optional<Duration> epoch_unit(std::uint64_t number) {
  std::uint64_t per_second = 1;
  for (const Duration unit : std::array<Duration, 4>{1s, 1ms, 1us, 1ns}) {
    if (number < kLastEpochSecond * per_second) {
      return number >= kFirstEpochSecond * per_second ? std::optional(unit) : std::nullopt;
    }
    per_second *= 1000;
  }
  return std::nullopt;
}

std::optional<Duration> epoch_unit(const Value& number) {
  const bool plausible = number.defined() && number.real() > 0 && number.real() < 0x1p63;
  return plausible ? epoch_unit(static_cast<std::uint64_t>(number.real())) : std::nullopt;
}

// Ticks are scaled as far as their size allows, so that their fractions still order them.
Duration tick_length(double largest) {
  if (largest < 1e6) return 1ms;
  return largest < 1e12 ? Duration(1us) : Duration(1ns);
}

}  // namespace

Clock::Clock(const TraceOptions& options, std::span<const std::string> stamps, Time written)
    : calendar_(options, written), unit_(options.time_unit), format_(options.time_format) {
  calendar_.fit(stamps);
  std::size_t dated = 0;
  std::size_t undated = 0;
  std::optional<double> largest_tick;
  for (const std::string& stamp : stamps) {
    const Value number = format_.empty() ? parse_number(stamp) : Value();
    if (number.defined() && !unit_ && !epoch_unit(number)) {
      largest_tick = std::max(largest_tick.value_or(0), std::abs(number.real()));
      ++undated;
    } else if (const auto time = read_other(stamp)) {
      const bool since_2000 = time->time_since_epoch() >= std::chrono::seconds(kFirstEpochSecond);
      ++(since_2000 || (!number.defined() && calendar_.dated() && !parse_duration(stamp)) ? dated : undated);
    }
  }
  if (undated <= dated) return;
  kind_ = largest_tick ? Kind::Ticks : Kind::Uptime;
  if (largest_tick) unit_ = tick_length(*largest_tick);
}

Clock Clock::of_ticks(Duration tick) {
  Clock clock({.time_unit = tick}, {}, Time());
  clock.kind_ = Kind::Ticks;
  return clock;
}

std::string Clock::describe() const {
  if (kind_ == Kind::Ticks) return "numbers of an unknown unit; give --time-unit to use durations";
  return kind_ == Kind::Uptime ? "time since a start" : "calendar time";
}

bool Clock::learn_unit(std::uint64_t number) {
  if (number - usual_.first < usual_.count) return true;
  if (unit_) {
    usual_ = {0, static_cast<std::uint64_t>(Duration::max() / *unit_), *unit_};
  } else if (const auto unit = epoch_unit(number)) {
    const auto per_second = static_cast<std::uint64_t>(1s / *unit);
    usual_ = {kFirstEpochSecond * per_second, (kLastEpochSecond - kFirstEpochSecond) * per_second, *unit};
  }
  return number - usual_.first < usual_.count;
}

std::optional<Time> Clock::read_number(std::string_view stamp) {
  const std::string_view digits = leading_digits(stamp);
  const std::string_view rest = stamp.substr(digits.size());
  if (!digits.empty() && !rest.empty() && rest[0] != '.' && (rest[0] | 0x20) != 'e') return std::nullopt;
  if (const std::uint64_t whole = parse_digits(digits); whole != kNotDigits && learn_unit(whole)) {
    const Time time(static_cast<Duration::rep>(whole) * usual_.unit);
    if (rest.empty()) return time;
    const std::uint64_t fraction =
        rest[0] == '.' && rest.size() <= 10 ? parse_digits(rest.substr(1)) : kNotDigits;
    if (fraction != kNotDigits) {
      const std::int64_t billionths = static_cast<std::int64_t>(fraction) * kBillionths[rest.size() - 1];
      return time + Duration(((billionths * usual_.unit.count()) + 500'000'000) / 1'000'000'000);
    }
  }
  const std::optional<Duration> unit = unit_ ? unit_ : epoch_unit(parse_number(stamp));
  const auto count = unit ? scale_decimal(stamp, *unit) : std::nullopt;
  return count ? std::optional(Time(*count)) : std::nullopt;
}

std::optional<Time> Clock::read_other(std::string_view stamp) {
  if (!format_.empty()) return calendar_.read(stamp);
  const bool iso = stamp.size() > 10 && stamp[4] == '-';
  if (const auto time = iso ? std::nullopt : read_number(stamp)) return time;
  if (!iso && parse_number(stamp).defined()) return std::nullopt;
  if (const auto time = calendar_.read(stamp)) return time;
  const auto uptime = parse_duration(stamp);
  return uptime ? std::optional(Time(*uptime)) : std::nullopt;
}

Diagnostic Clock::complaint(std::string_view stamp) const {
  const std::string shown = shorten(excerpt(stamp), 60);
  if (!format_.empty()) return {fmt::format("the time `{}` does not fit --time-format '{}'", shown, format_)};
  if (!parse_number(stamp).defined()) {
    return {fmt::format("`{}` is not a time", shown),
            {},
            "name another field with --time, or describe this one, as in --time-format '%d/%m/%Y %H:%M:%S'"};
  }
  return {fmt::format("the time `{}` is out of range", shown),
          {},
          "give its unit with --time-unit s, ms, us or ns"};
}

}  // namespace abide
