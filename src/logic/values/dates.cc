#include "logic/values/dates.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/digits.h"
#include "base/text.h"

namespace abide::logic {
namespace {

constexpr std::string_view kShape = "0000-00-00";

}  // namespace

bool starts_like_date(std::string_view text) {
  return std::ranges::equal(text.substr(0, kShape.size()), kShape,
                            [](char c, char shape) { return shape == '0' ? is_digit(c) : c == shape; });
}

std::optional<Date> read_date(std::string_view text) {
  if (text.size() != kShape.size() || !starts_like_date(text)) return std::nullopt;
  const auto field = [&](std::size_t at, std::size_t size) {
    return static_cast<int>(parse_digits(text.substr(at, size)));
  };
  const Date date(field(0, 4), field(5, 2), field(8, 2));
  return date.month() == field(5, 2) && date.day() == field(8, 2) ? std::optional(date) : std::nullopt;
}

std::optional<std::string> write_date(Date date) {
  if (date.year() < 1 || date.year() > 9999) return std::nullopt;
  return fmt::format("{:04}-{:02}-{:02}", date.year(), date.month(), date.day());
}

Date add_months(Date date, std::int64_t months) {
  const absl::CivilMonth month = absl::CivilMonth(date) + months;
  return std::min(Date(month) + (date.day() - 1), Date(month + 1) - 1);
}

std::int64_t months_between(Date from, Date to) {
  if (to < from) return -months_between(to, from);
  const std::int64_t months = absl::CivilMonth(to) - absl::CivilMonth(from);
  return add_months(from, months) > to ? months - 1 : months;
}

}  // namespace abide::logic
