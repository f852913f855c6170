#include "temporal/event_log.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/secrets.h"
#include "trace/traits.h"

namespace abide::temporal {

EventLog::EventLog(const World& world, const Fields& fields, const TraceFacts& trace)
    : world_(world), fields_(fields), trace_(trace) {}

void EventLog::add_line(std::string_view line) {
  if (text_.size() > limits::kLogBytes)
    throw Error(fmt::format("the log may have at most {} MiB", limits::kLogBytes >> 20), {},
                "leave out --log, or judge a part of the trace");
  for (const std::string_view part : split(line, '\n')) text_.append(printable(part)).push_back('\n');
}

void EventLog::add_timed(const std::string& text) {
  const Int128 billionths = world_.amount(world_.now.time_since_epoch()).billionths();
  const Int128 millionths = ((billionths < 0 ? -billionths : billionths) + 500) / 1000;
  add_line(fmt::format("{}{}.{:06}: {}", billionths < 0 ? "-" : "", millionths / 1'000'000,
                       millionths % 1'000'000, mask_secrets(text)));
}

std::vector<Argument> EventLog::traced_arguments() const {
  const Event& event = *world_.event.traced;
  if (trace_.is_hwut) return parse_arguments(event[*fields_.find(kHwutArguments)].text());
  std::vector<Argument> arguments;
  for (const Cell& cell : event.attributes()) {
    if (cell.field < FieldId::FirstKey || static_cast<std::size_t>(cell.field) >= fields_.size()) continue;
    const std::string& key = fields_.key(cell.field);
    if (std::ranges::count(trace_.role_keys, key) == 0)
      arguments.push_back({key, from_value(cell.value, true)});
  }
  return arguments;
}

void EventLog::add_event() {
  const std::vector<Argument> traced =
      world_.event.traced != nullptr ? traced_arguments() : std::vector<Argument>();
  std::vector<std::string> parts;
  for (const auto& [name, value] : world_.event.traced != nullptr ? std::span(traced) : world_.event.sent)
    parts.push_back(fmt::format("{}{}{}", name, name.empty() ? "" : "=",
                                is_secret_key(name) ? std::string(kMask) : display(value)));
  add_timed(std::string(world_.event.name) + (parts.empty() ? "" : "(" + join(parts, ", ") + ")"));
}

void EventLog::add_failure(const Site& check) {
  const Place place = check.place();
  for (const std::string& line : broken_rule_lines(place, trace_.evidence("", world_.origin))) add_line(line);
}

}  // namespace abide::temporal
