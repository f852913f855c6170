#include "base/time.h"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "base/text.h"

namespace abide {
namespace {

using namespace std::chrono_literals;

struct Unit {
  std::string_view symbol;
  std::string_view name;
  Duration length;
};

constexpr std::array<Unit, 9> kUnits{{{"d", "day", 24h},
                                      {"h", "hour", 1h},
                                      {"min", "minute", 1min},
                                      {"s", "second", 1s},
                                      {"ms", "millisecond", 1ms},
                                      {"us", "microsecond", 1us},
                                      {"ns", "nanosecond", 1ns},
                                      {"sec", "sec", 1s},
                                      {"min", "min", 1min}}};

// The number `digits` times ten to the `exponent`.
struct Decimal {
  __int128 digits = 0;
  int exponent = 0;
};

std::optional<Decimal> parse_decimal(std::string_view text) {
  // Leaves room to multiply by a day's nanoseconds; later digits are below a nanosecond or out of range.
  constexpr __int128 kFull = __int128{100'000'000'000} * 1'000'000'000'000;
  Decimal decimal;
  bool point = false;
  bool any = false;
  for (; !text.empty() && (is_digit(text[0]) || (text[0] == '.' && !point)); text.remove_prefix(1)) {
    if (text[0] == '.') {
      point = true;
      continue;
    }
    any = true;
    const bool room = decimal.digits < kFull;
    if (room) decimal.digits = (decimal.digits * 10) + (text[0] - '0');
    decimal.exponent += (room ? 0 : 1) - (point ? 1 : 0);
  }
  if (!any) return std::nullopt;
  if (text.empty()) return decimal;
  if (text[0] != 'e' && text[0] != 'E') return std::nullopt;
  text.remove_prefix(text.substr(1).starts_with('+') ? 2 : 1);
  std::int16_t exponent = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), exponent);
  if (failure != std::errc{} || end != text.end()) return std::nullopt;
  decimal.exponent += exponent;
  return decimal;
}

}  // namespace

std::optional<Duration> parse_unit(std::string_view word) {
  if (word == "\u00b5s" || word == "\u03bcs") return 1us;
  const std::string name = lower(word);
  for (const Unit& unit : kUnits) {
    if (name == unit.symbol || name == unit.name || name == std::string(unit.name) + "s") return unit.length;
  }
  return std::nullopt;
}

std::optional<Duration> scale_decimal(std::string_view number, Duration unit) {
  const bool negative = number.starts_with('-');
  if (negative || number.starts_with('+')) number.remove_prefix(1);
  const auto decimal = parse_decimal(number);
  if (!decimal) return std::nullopt;
  constexpr __int128 kLargest = Duration::max().count();
  Duration::rep factor = unit.count();
  int exponent = decimal->exponent;
  for (; exponent < 0 && factor % 10 == 0; ++exponent) factor /= 10;
  __int128 product = decimal->digits * factor;
  for (; exponent > 0 && product <= kLargest; --exponent) product *= 10;
  for (; exponent < 0 && product != 0; ++exponent) product = (product + (exponent == -1 ? 5 : 0)) / 10;
  if (product > kLargest) return std::nullopt;
  return Duration(static_cast<Duration::rep>(negative ? -product : product));
}

std::optional<Duration> parse_duration(std::string_view text) {
  Time total{};
  if (text.empty()) return std::nullopt;
  while (!text.empty()) {
    const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
    text.remove_prefix(number.size());
    const std::string_view word = text.substr(0, text.find_first_of("0123456789"));
    text.remove_prefix(word.size());
    // A lone "5m" may be metres; in "5m0s" it is minutes.
    const auto unit = word == "m" && !text.empty() ? std::optional<Duration>(1min) : parse_unit(trim(word));
    const auto part = unit ? scale_decimal(number, *unit) : std::nullopt;
    if (!part) return std::nullopt;
    total = shifted(total, *part);
  }
  return total.time_since_epoch();
}

std::string format_duration(Duration duration) {
  const bool negative = duration < 0ns;
  const auto count = static_cast<std::uint64_t>(duration.count());
  const std::uint64_t nanoseconds = negative ? 0 - count : count;
  for (const Unit& unit : kUnits) {
    const auto length = static_cast<std::uint64_t>(unit.length.count());
    const std::uint64_t rest = nanoseconds % length;
    if (nanoseconds < length || (rest != 0 && unit.length > 1s)) continue;
    std::string fraction;
    if (rest != 0) {
      fraction = "." + std::to_string(length + rest).substr(1);
      fraction.erase(fraction.find_last_not_of('0') + 1);
    }
    return fmt::format("{}{}{} {}", negative ? "-" : "", nanoseconds / length, fraction, unit.symbol);
  }
  return "0 s";
}

}  // namespace abide
