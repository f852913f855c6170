#include "logic/datatypes/moments.h"

#include <fmt/core.h>

#include "base/regex.h"

namespace abide::logic {
namespace {

Number number_in(const Regex& match, std::size_t group) {
  return Number::parse(match.group(group).value_or("0")).value_or(Number());
}

std::optional<Moment> read_duration(std::string_view type, std::string_view text) {
  thread_local Regex months(R"(\A(-)?P(?=\d)(?:(\d{1,15})Y)?(?:(\d{1,15})M)?\z)", "a datatype");
  thread_local Regex seconds(
      R"(\A(-)?P(?=.)(?:(\d{1,15})D)?(?:T(?=\d)(?:(\d{1,15})H)?(?:(\d{1,15})M)?(?:(\d{1,15}(?:\.\d{1,99})?)S)?)?\z)",
      "a datatype");
  const bool of_months = type == "xs:yearMonthDuration";
  Regex& match = of_months ? months : seconds;
  if (!match.search(text)) return std::nullopt;
  Number amount = (number_in(match, 2) * Number(of_months ? 12 : 24)) + number_in(match, 3);
  if (!of_months) amount = (((amount * Number(60)) + number_in(match, 4)) * Number(60)) + number_in(match, 5);
  return Moment{std::string(type), match.group(1) ? -amount : amount};
}

// Takes the whole units out of what is left.
Number take_units(Number& left, std::int64_t unit) {
  Number count = (left / Number(unit)).floor();
  left = left - (count * Number(unit));
  return count;
}

std::string seconds_text(const Number& seconds) {
  const Number nano(1'000'000'000);
  return seconds.text().contains('/') ? ((seconds * nano).floor() / nano).text() : seconds.text();
}

std::string write_duration(const Moment& moment) {
  const auto part = [](const Number& count, char unit) {
    return count.sign() != 0 ? seconds_text(count) + unit : "";
  };
  Number left = moment.amount.sign() < 0 ? -moment.amount : moment.amount;
  std::string text = moment.amount.sign() < 0 ? "-P" : "P";
  if (moment.type == "xs:yearMonthDuration") {
    text += part(take_units(left, 12), 'Y');
    return moment.amount.sign() == 0 ? "P0M" : text + part(left, 'M');
  }
  text += part(take_units(left, kSecondsADay), 'D');
  if (left.sign() != 0) text += 'T';
  text += part(take_units(left, 3600), 'H');
  text += part(take_units(left, 60), 'M');
  return moment.amount.sign() == 0 ? "PT0S" : text + part(left, 'S');
}

}  // namespace

Number seconds_until(Date day) { return Number(day - Date(1970, 1, 1)) * Number(kSecondsADay); }

std::optional<Moment> read_moment(std::string_view type, std::string_view text) {
  if (type.ends_with("Duration")) return read_duration(type, text);
  thread_local Regex match(
      R"(\A(?:(-?\d{4,9})-(\d\d)-(\d\d)(?:T(?=\d)|(?=[Z+-]|\z)))?(?:([01]\d|2[0-4]):([0-5]\d):([0-5]\d(?:\.\d{1,99})?))?(Z|([+-])(0\d|1[0-4]):([0-5]\d))?\z)",
      "a datatype");
  if (!match.search(text) || match.group(1).has_value() == (type == "xs:time") ||
      match.group(4).has_value() == (type == "xs:date"))
    return std::nullopt;
  const auto whole = [&](std::size_t group) { return *number_in(match, group).whole(); };
  Moment moment{type == "xs:dateTimeStamp" ? "xs:dateTime" : std::string(type),
                Number((whole(4) * 3600) + (whole(5) * 60)) + number_in(match, 6)};
  if (moment.amount > Number(kSecondsADay) || (type == "xs:dateTimeStamp" && !match.group(7)))
    return std::nullopt;
  if (match.group(7))
    moment.zone = static_cast<int>(((whole(9) * 60) + whole(10)) * (match.group(8) == "-" ? -1 : 1));
  if (type == "xs:time") return Moment{moment.type, moment.time_of_day(), moment.zone};
  const Date day(whole(1), whole(2), whole(3));
  if (day.month() != whole(2) || day.day() != whole(3)) return std::nullopt;
  moment.amount = moment.amount + seconds_until(day);
  return moment;
}

std::string write_moment(const Moment& moment) {
  if (moment.type.ends_with("Duration")) return write_duration(moment);
  const Date day = moment.day();
  std::string text = moment.type == "xs:time" ? ""
                                              : fmt::format("{}{:04}-{:02}-{:02}", day.year() < 0 ? "-" : "",
                                                            std::abs(day.year()), day.month(), day.day());
  if (moment.type != "xs:date") {
    Number left = moment.time_of_day();
    const std::int64_t minutes = *take_units(left, 60).whole();
    text += fmt::format("{}{:02}:{:02}:{}{}", text.empty() ? "" : "T", minutes / 60, minutes % 60,
                        left < Number(10) ? "0" : "", seconds_text(left));
  }
  if (!moment.zone) return text;
  return text + (moment.zone == 0 ? "Z"
                                  : fmt::format("{}{:02}:{:02}", moment.zone < 0 ? '-' : '+',
                                                std::abs(*moment.zone) / 60, std::abs(*moment.zone) % 60));
}

std::optional<Moment> convert_moment(Moment moment, std::string_view type) {
  if (moment.type.ends_with("Duration") && type.ends_with("Duration"))
    return Moment{std::string(type), moment.type == type ? moment.amount : Number()};
  if (type.ends_with("Duration") ||
      (moment.type != "xs:dateTime" && (moment.type != "xs:date" || type == "xs:time")))
    return std::nullopt;
  moment.type = type;
  return moment;
}

}  // namespace abide::logic
