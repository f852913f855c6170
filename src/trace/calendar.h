// Reading dates and times of day in their common spellings.
//
// A stamp is a date, `HH:MM`, and a rest. Neighbouring stamps share the first two, so those are parsed by
// the library once a minute, and every spelling costs about as little as ISO 8601.
#pragma once

#include <absl/time/time.h>

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.h"
#include "trace/options.h"

namespace abide {

// What a fraction of so many digits is multiplied by to give billionths.
inline constexpr std::array<std::int64_t, 10> kBillionths{0,      100'000'000, 10'000'000, 1'000'000, 100'000,
                                                          10'000, 1'000,       100,        10,        1};

// The spellings of a date that have a year of four digits, as formats for Abseil.
std::vector<std::string> full_date_formats();

class Calendar {
 public:
  // `written` is when the file was last written, which gives a year to stamps without one.
  Calendar(const TraceOptions& options, Time written);

  // Learns from the first stamps whether the day or the month comes first. Throws if they leave it open.
  void fit(std::span<const std::string> stamps);
  // Throws for a local time that occurred twice.
  std::optional<Time> read(std::string_view stamp);
  // Whether the latest stamp had a date, and not only hours and minutes.
  bool dated() const { return dated_; }

 private:
  bool start_minute(std::string_view stamp);
  std::optional<Time> finish_minute(std::string_view rest) const;
  std::optional<absl::Time> read_date(std::string_view date);
  std::optional<absl::Time> read_without_year(std::string_view text, const std::string& format,
                                              absl::TimeZone zone);
  std::optional<Time> read_whole(std::string_view stamp);
  std::optional<std::int64_t> zone_offset(std::string_view zone, std::int64_t seconds) const;

  std::string format_;  // the user's
  absl::TimeZone zone_;
  bool zone_given_ = false;
  std::string numeric_date_;  // the order of day and month that the first stamps showed
  absl::Time written_;
  std::optional<absl::Time> first_without_year_;

  std::string minute_text_;
  std::int64_t minute_ = 0;  // in seconds, as if it were UTC
  std::int64_t hour_ = 0;
  std::string date_text_;
  std::int64_t date_ = 0;
  bool dated_ = false;
};

}  // namespace abide
