#include "trace/calendar.h"

#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "abide/error.h"
#include "base/bytes.h"

namespace abide {
namespace {

constexpr std::array kDates{"%E4Y-%m-%d", "%E4Y/%m/%d",  "%E4Y.%m.%d", "%E4Y%m%d",       "%d.%m.%E4Y",
                            "%d.%m.%y",   "%y-%m-%d",    "%d %b %E4Y", "%d-%b-%E4Y",     "%d-%b-%y",
                            "%d/%b/%E4Y", "%b %d, %E4Y", "%b %d %E4Y", "%a, %d %b %E4Y", "%a %E4Y-%m-%d"};
constexpr std::array kDatesWithoutYear{"%b %d", "%m-%d"};
constexpr std::array kNumericDates{"%d/%m/%E4Y", "%m/%d/%E4Y", "%d-%m-%E4Y",
                                   "%m-%d-%E4Y", "%d/%m/%y",   "%m/%d/%y"};
constexpr std::array kWholeStamps{"%E4Y%m%d%ET%H%M%E*S%Ez",   "%E4Y%m%d%ET%H%M%E*S",
                                  "%y%m%d %H%M%E*S",          "%E4Y%m%d %H%M%E*S",
                                  "%a %b %d %H:%M:%E*S %E4Y", "%a %b %d %H:%M:%E*S UTC %E4Y"};
constexpr std::int64_t kHour = 3600;
constexpr std::int64_t kBillion = 1'000'000'000;

std::optional<absl::Time> parse(std::string_view text, const std::string& format, absl::TimeZone zone = {}) {
  absl::Time time;
  if (!absl::ParseTime(format, std::string(text), zone, &time, nullptr)) return std::nullopt;
  return time;
}

std::optional<Time> to_time(std::int64_t seconds, std::int64_t nanoseconds) {
  if (std::abs(seconds) >= (INT64_MAX / kBillion) - 1) return std::nullopt;
  return Time(Duration((seconds * kBillion) + nanoseconds));
}

std::optional<std::int64_t> take_two_digits(std::string_view& text) {
  if (text.size() < 2 || !is_digit(text[0]) || !is_digit(text[1])) return std::nullopt;
  const std::int64_t number = ((text[0] - '0') * 10) + (text[1] - '0');
  text.remove_prefix(2);
  return number;
}

// Zephyr writes milliseconds after a dot and microseconds after a comma.
std::int64_t take_fraction(std::string_view& text) {
  std::int64_t billionths = 0;
  std::size_t places = 0;
  while (text.size() > 1 && (text[0] == '.' || text[0] == ',') && is_digit(text[1])) {
    const std::string_view digits = leading_digits(text.substr(1));
    const std::string_view kept = digits.substr(0, 9 - places);
    places += kept.size();
    if (!kept.empty()) billionths += static_cast<std::int64_t>(parse_digits(kept)) * kBillionths[places];
    text.remove_prefix(digits.size() + 1);
  }
  return billionths;
}

struct Parts {
  std::string_view date;
  std::string_view hour;  // empty if there is only a date
  std::size_t colon = 0;
};

Parts split_stamp(std::string_view stamp) {
  for (std::size_t colon = stamp.find(':'); colon != std::string_view::npos;
       colon = stamp.find(':', colon + 1)) {
    std::size_t begin = colon;
    while (begin > 0 && is_digit(stamp[begin - 1])) --begin;
    // In Apache's 10/Oct/2000:13:55:36 the first colon follows the year.
    if (begin == colon || colon - begin > (begin > 0 ? 2 : 6)) continue;
    const std::string_view date = stamp.substr(0, begin);
    return {date.substr(0, date.find_last_not_of("Tt _,:-") + 1), stamp.substr(begin, colon - begin), colon};
  }
  return {stamp};
}

bool mentions(std::string_view format, std::initializer_list<std::string_view> fields) {
  return std::ranges::any_of(fields, [&](std::string_view field) { return format.contains(field); });
}

}  // namespace

std::vector<std::string> full_date_formats() {
  std::vector<std::string> formats(kDates.begin(), kDates.end());
  formats.insert(formats.end(), kNumericDates.begin(), kNumericDates.end());
  std::erase_if(formats, [](const std::string& format) { return !format.contains("%E4Y"); });
  return formats;
}

Calendar::Calendar(const TraceOptions& options, Time written)
    : format_(absl::StrReplaceAll(options.time_format, {{"%f", "%E*f"}, {"%z", "%Ez"}, {"%%", "%%"}})),
      zone_given_(!options.time_zone.empty()),
      written_(absl::FromUnixNanos(written.time_since_epoch().count())) {
  if (!format_.contains("%E*f"))
    format_ = absl::StrReplaceAll(format_, {{"%S", "%E*S"}, {"%T", "%H:%M:%E*S"}});
  if (!zone_given_) return;
  if (const auto epoch = parse("1970 " + options.time_zone, "%Y %Ez")) {
    zone_ = absl::FixedTimeZone(static_cast<int>(-absl::ToUnixSeconds(*epoch)));
  } else if (!absl::LoadTimeZone(options.time_zone, &zone_)) {
    throw Error(fmt::format("--time-zone: there is no zone `{}`", options.time_zone), {},
                "give a name such as Europe/Berlin, or an offset such as +02:00");
  }
}

void Calendar::fit(std::span<const std::string> stamps) {
  if (!format_.empty() || stamps.empty()) return;
  std::vector<std::string> fitting;
  for (const char* format : kNumericDates) {
    const auto fits = [&](const std::string& stamp) {
      return parse(split_stamp(stamp).date, format).has_value();
    };
    // The last one may be cut short.
    if (std::ranges::all_of(stamps.first(std::max<std::size_t>(stamps.size() - 1, 1)), fits))
      fitting.emplace_back(format);
  }
  if (fitting.size() > 1) {
    std::erase_if(fitting,
                  [&](const std::string& format) { return !parse(split_stamp(stamps.back()).date, format); });
  }
  if (fitting.size() == 1) numeric_date_ = fitting[0];
  if (fitting.size() <= 1) return;
  const auto option = [&](const std::string& date) {
    const auto colons = std::ranges::count(stamps[0], ':');
    return fmt::format("--time-format '{}{}{}'", absl::StrReplaceAll(date, {{"%E4Y", "%Y"}}),
                       colons > 0 ? " %H:%M" : "", colons > 1 ? ":%S" : "");
  };
  throw Error(fmt::format("the date in `{}` may have the day or the month first", stamps[0]), {},
              fmt::format("say which: {} or {}", option(fitting[0]), option(fitting[1])));
}

std::optional<Time> Calendar::read(std::string_view stamp) {
  if (format_.empty() &&
      ((!minute_text_.empty() && same_text(stamp.substr(0, minute_text_.size()), minute_text_)) ||
       start_minute(stamp))) {
    if (const auto time = finish_minute(stamp.substr(minute_text_.size()))) return time;
  }
  minute_text_.clear();
  return read_whole(stamp);
}

bool Calendar::start_minute(std::string_view stamp) {
  const Parts parts = split_stamp(stamp);
  if (parts.date != date_text_) {
    const auto date = parts.date.empty() ? absl::UnixEpoch() : read_date(parts.date);
    if (!date) return false;
    date_text_ = parts.date;
    date_ = absl::ToUnixSeconds(*date);
  }
  dated_ = !parts.date.empty();
  std::string_view rest = stamp.substr(parts.hour.empty() ? stamp.size() : parts.colon + 1);
  const auto minute = parts.hour.empty() ? 0 : take_two_digits(rest);
  const std::uint64_t hour = parts.hour.empty() ? 0 : parse_digits(parts.hour);
  if (!minute || *minute > 59 || (dated_ && hour > 24) || stamp.empty()) return false;
  hour_ = static_cast<std::int64_t>(hour);
  minute_ = date_ + (hour_ * kHour) + (*minute * 60);
  minute_text_ = stamp.substr(0, stamp.size() - rest.size());
  // A date alone is a prefix of the same date with a time, so it must not be remembered.
  return !parts.hour.empty();
}

std::optional<Time> Calendar::finish_minute(std::string_view rest) const {
  std::int64_t seconds = minute_;
  std::int64_t fraction = 0;
  if (rest.starts_with(':')) {
    rest.remove_prefix(1);
    const auto second = take_two_digits(rest);
    if (!second || *second > 60) return std::nullopt;
    seconds += *second;
    fraction = take_fraction(rest);
  }
  if (rest == "Z") return to_time(seconds, fraction);
  rest = trim(rest);
  if (rest.size() >= 2 && (rest[1] | 0x20) == 'm' && ((rest[0] | 0x20) == 'a' || (rest[0] | 0x20) == 'p')) {
    seconds += ((hour_ % 12) + ((rest[0] | 0x20) == 'p' ? 12 : 0) - hour_) * kHour;
    rest = trim(rest.substr(2));
  }
  const auto offset = zone_offset(rest, seconds);
  return offset ? to_time(seconds - *offset, fraction) : std::nullopt;
}

std::optional<std::int64_t> Calendar::zone_offset(std::string_view zone, std::int64_t seconds) const {
  const bool universal = zone.starts_with("UTC") || zone.starts_with("GMT");
  if (universal) zone.remove_prefix(3);
  if (zone.starts_with('+') || zone.starts_with('-')) {
    const std::int64_t sign = zone[0] == '-' ? -1 : 1;
    zone.remove_prefix(1);
    const auto hours = take_two_digits(zone);
    if (zone.starts_with(':')) zone.remove_prefix(1);
    const std::int64_t minutes = take_two_digits(zone).value_or(0);
    // Go and Java add the zone's name.
    if (!hours || *hours > 23 || minutes > 59 || (!zone.empty() && zone[0] != ' ' && zone[0] != '['))
      return std::nullopt;
    return sign * ((*hours * kHour) + (minutes * 60));
  }
  if (zone == "z" || zone == "Z" || (zone.empty() && (universal || !zone_given_ || !dated_))) return 0;
  if (!zone_given_ || !std::ranges::all_of(zone, is_letter)) return std::nullopt;
  const absl::TimeZone::TimeInfo local = zone_.At(absl::CivilSecond() + seconds);
  if (local.kind != absl::TimeZone::TimeInfo::REPEATED) return seconds - absl::ToUnixSeconds(local.pre);
  for (const absl::Time time : {local.pre, local.post}) {
    if (zone == zone_.At(time).zone_abbr) return seconds - absl::ToUnixSeconds(time);
  }
  throw Error(fmt::format("this local time occurred twice in {}, as the clocks were put back", zone_.name()),
              {}, "split the file there and give each part its offset, as in --time-zone +02:00");
}

std::optional<absl::Time> Calendar::read_date(std::string_view date) {
  if (!numeric_date_.empty()) return parse(date, numeric_date_);
  for (const char* format : kDates) {
    if (const auto day = parse(date, format)) return day;
  }
  for (const char* format : kDatesWithoutYear) {
    if (const auto day = read_without_year(date, format, absl::UTCTimeZone())) return day;
  }
  return std::nullopt;
}

// The first stamp lies in the year before the file was written, and the others around it.
std::optional<absl::Time> Calendar::read_without_year(std::string_view text, const std::string& format,
                                                      absl::TimeZone zone) {
  const absl::Duration day = absl::Hours(24);
  const absl::Time latest = first_without_year_ ? *first_without_year_ + (300 * day) : written_ + (2 * day);
  const std::int64_t year = absl::ToCivilYear(latest, zone).year();
  // A first stamp of 29 February goes back to a leap year.
  for (std::int64_t back = 0; back <= (first_without_year_ ? 1 : 4); ++back) {
    const auto time = parse(fmt::format("{} {}", year - back, text), "%Y " + format, zone);
    if (!time || *time > latest) continue;
    if (first_without_year_ && *time < latest - (366 * day)) break;
    if (!first_without_year_) first_without_year_ = time;
    return time;
  }
  return std::nullopt;
}

std::optional<Time> Calendar::read_whole(std::string_view stamp) {
  std::optional<absl::Time> time;
  dated_ = format_.empty() || mentions(format_, {"%d", "%e", "%j", "%F", "%D", "%s", "%c", "%Y"});
  if (format_.empty()) {
    if (const auto day = stamp.contains(':') ? std::nullopt : read_date(stamp)) {
      time = absl::FromCivil(absl::ToCivilDay(*day, absl::UTCTimeZone()), zone_);
    }
    for (const char* format : kWholeStamps) time = time ? time : parse(stamp, format, zone_);
  } else if (dated_ && !mentions(format_, {"%Y", "%y", "%E4Y", "%F", "%D", "%s", "%c"})) {
    time = read_without_year(stamp, format_, zone_);
  } else {
    time = parse(stamp, format_, zone_);
  }
  if (!time || !to_time(absl::ToUnixSeconds(*time), 0)) return std::nullopt;
  return Time(Duration(absl::ToUnixNanos(*time)));
}

}  // namespace abide
