// XML Schema's dates, times and durations, each as one exact number.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "logic/values/dates.h"
#include "logic/values/number.h"

namespace abide::logic {

inline constexpr std::array<std::string_view, 6> kTemporalTypes{
    "xs:dateTime", "xs:dateTimeStamp", "xs:date", "xs:time", "xs:dayTimeDuration", "xs:yearMonthDuration"};
inline constexpr std::int64_t kSecondsADay = 86'400;

inline bool is_temporal_type(std::string_view type) { return std::ranges::count(kTemporalTypes, type) > 0; }

struct Moment {
  std::string type;
  // Seconds on its own clock since 1970, or since midnight. A duration has its seconds or its months.
  Number amount;
  std::optional<int> zone;  // minutes east

  // Without a zone, it is in UTC.
  Number instant() const { return amount - Number(std::int64_t{60} * zone.value_or(0)); }
  Date day() const { return Date(1970, 1, 1) + (amount / Number(kSecondsADay)).floor().whole().value_or(0); }
  Number time_of_day() const {
    return amount - ((amount / Number(kSecondsADay)).floor() * Number(kSecondsADay));
  }
};

std::optional<Moment> read_moment(std::string_view type, std::string_view text);
// A date leaves out its time of day, and a time its days.
std::string write_moment(const Moment& moment);
std::optional<Moment> convert_moment(Moment moment, std::string_view type);
Number seconds_until(Date day);

}  // namespace abide::logic
