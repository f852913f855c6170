// Finds the pattern of a vector-clock log: the one at its top, as ShiViz takes it, or that of a usual layout.
#include <algorithm>

#include "trace/formats/formats.h"

namespace abide {
namespace {

constexpr std::string_view kClockFirst =
    R"(^(?:(?<time>\d{16,19}) )?(?<host>\S++) (?<clock>\{.*\})[ \t]*\n(?<event>.*))";
constexpr std::string_view kClockLast =
    R"(^(?:(?<time>\d{16,19}) )?(?<event>.*+)\n(?<host>\S++) (?<clock>\{.*\})[ \t]*$)";
constexpr std::string_view kOneLine = R"((?<host>[^\s/\[\]]++)\]? (?<clock>\{[^{}]*+\}) (?<event>.+))";

}  // namespace

std::optional<LinePattern> shiviz_pattern(std::string_view head, std::span<const std::string_view> lines) {
  const std::string_view top = head.substr(0, head.find('\n'));
  if (top.contains("(?<clock>"))
    return LinePattern{"shiviz", trim(top), {}, std::min(top.size() + 1, head.size()), 1};
  if (!head.contains('{')) return std::nullopt;
  // The word before the clock is one of its hosts.
  Regex clock(
      R"((?<host>[^\s/\[\]]++)\]? (?=\{.*"\k<host>\\?")\{(?: *\\?"[^"]*" *: *\d+ *,?)++\}(?<rest> +\S)?)",
      "--pattern");
  std::size_t alone = 0;
  std::size_t inline_clocks = 0;
  for (const std::string_view line : lines) {
    if (clock.search(line)) ++(clock.group(2) ? inline_clocks : alone);
  }
  if (2 * inline_clocks > lines.size()) return LinePattern{"shiviz", kOneLine};
  if (3 * alone < lines.size() || alone == 0) return std::nullopt;
  return LinePattern{"shiviz", clock.search(lines[0]) ? kClockFirst : kClockLast};
}

}  // namespace abide
