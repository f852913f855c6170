// A date is a string such as "2026-03-31", so dates order as text does and pass through every format.
#pragma once

#include <absl/time/civil_time.h>

#include <optional>
#include <string>
#include <string_view>

namespace abide::logic {

using Date = absl::CivilDay;

// Whether the text starts as a date does. It may go on with a time of day.
bool starts_like_date(std::string_view text);
std::optional<Date> read_date(std::string_view text);
// Nothing outside the years 1 to 9999.
std::optional<std::string> write_date(Date date);
// A day past the end of the month becomes its last.
Date add_months(Date date, std::int64_t months);
// The months that have been completed, which are negative if `to` is earlier.
std::int64_t months_between(Date from, Date to);

}  // namespace abide::logic
