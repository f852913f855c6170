#include "trace/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/text.h"
#include "base/value.h"

namespace abide {
namespace {

using Keys = std::vector<std::string>;

// Each is a list with `|` between its keys.
constexpr std::string_view kTimeKeys =
    "timestamp|time|ts|@timestamp|@t|datetime|date_time|time:timestamp|time "
    "stamp|time_stamp|asctime|eventtime|"
    "event_time|_time|timemillis|t.$date|date|t|container_time";
constexpr std::string_view kNameKeys = "event|name|msg|message|concept:name|event_name|eventname|body|@mt|@m";
constexpr std::string_view kTimelineKeys = "timeline|service|component|service.name|container";

struct Logger {
  std::string_view marks;  // the keys that tell it
  std::string_view time;
  std::string_view name;
  std::string_view timeline;
  std::string_view last_timeline;  // used only where no key names a service
};

constexpr std::array<Logger, 8> kLoggers{{
    {"__REALTIME_TIMESTAMP", "__REALTIME_TIMESTAMP", "MESSAGE", "_SYSTEMD_UNIT|SYSLOG_IDENTIFIER",
     "_HOSTNAME"},
    {"Time|Action|Package", "Time", "Action", "Package", ""},                         // go test
    {"time|level|pid|hostname", "time", "msg", "name", "hostname"},                   // pino, bunyan
    {"timestamp|level|fields.message", "timestamp", "fields.message", "target", ""},  // tracing
    {"timestamp|level|message|target", "timestamp", "message", "target", ""},         // tracing, flattened
    {"ts|level|msg", "ts", "msg", "logger", "caller"},                                // zap, go-kit
    {"time|level|msg", "time", "msg", "", ""},                                        // slog, logrus
    {"t.$date|s|c|msg", "t.$date", "msg", "c", ""},                                   // MongoDB
}};

Keys list(std::string_view keys) {
  Keys parts;
  for (const std::string_view key : split(keys, '|')) {
    if (!key.empty()) parts.emplace_back(key);
  }
  return parts;
}

std::size_t count(const Sample& sample, std::string_view key) {
  const auto found = sample.find(key);
  return found != sample.end() ? found->second.size() : 0;
}

void add(Keys& keys, const Keys& more) {
  for (const std::string& key : more) {
    if (std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
  }
}

// Each key as given, and in every other letter case that the sample has.
Keys spellings(const Keys& keys, const Sample& sample) {
  Keys found;
  for (const std::string& key : keys) {
    if (sample.contains(key)) add(found, {key});
    for (const auto& [other, values] : sample) {
      if (equal_ignoring_case(key, other)) add(found, {other});
    }
    add(found, {key});
  }
  return found;
}

std::string spelling(const std::string& key, const Sample& sample) { return spellings({key}, sample)[0]; }

Logger recognise(const Sample& sample) {
  const auto* found = std::ranges::find_if(kLoggers, [&](const Logger& logger) {
    return std::ranges::all_of(list(logger.marks),
                               [&](const std::string& key) { return sample.contains(key); });
  });
  return found != kLoggers.end() ? *found : Logger{};
}

// "time_ms" and "Time [s]" state their unit.
std::optional<Duration> stated_unit(std::string_view key) {
  const std::string_view stem = key.substr(0, key.find_last_not_of(")]") + 1);
  const std::size_t cut = stem.find_last_of("_ ([");
  if (cut == std::string_view::npos) return std::nullopt;
  const Keys times = list("time|timestamp|ts|t|uptime|time stamp");
  if (std::ranges::find(times, lower(trim(stem.substr(0, cut)))) == times.end()) return std::nullopt;
  return parse_unit(stem.substr(cut + 1));
}

Keys stamps(const Layout& layout, const Sample& sample) {
  if (layout.time.empty() || !sample.contains(layout.time[0])) return {};
  Keys joined = sample.at(layout.time[0]);
  for (std::size_t part = 1; layout.time_is_joined && part < layout.time.size(); ++part) {
    joined.resize(std::min(joined.size(), count(sample, layout.time[part])));
    for (std::size_t i = 0; i < joined.size(); ++i) joined[i] += " " + sample.at(layout.time[part])[i];
  }
  return joined;
}

// A key that holds dates beats one that holds small numbers, for `time` is often how long something took.
std::pair<bool, std::size_t> time_merit(const Sample& sample, const std::string& key) {
  if (!sample.contains(key)) return {};
  const std::string& first = sample.at(key)[0];
  const Value number = parse_number(first);
  const bool dated = number.defined() ? number.real() > 9e8 : first.contains(':');
  std::size_t most = 0;
  for (const auto& [other, values] : sample) most = std::max(most, values.size());
  return {dated && count(sample, key) * 2 > most, count(sample, key)};
}

void choose_time(Layout& layout, const Logger& logger, const Sample& sample) {
  const std::string date = spelling("date", sample);
  const std::string time = spelling("time", sample);
  layout.time = list(logger.time);
  add(layout.time, spellings(list(kTimeKeys), sample));
  for (const auto& [key, values] : sample) {
    if (stated_unit(key)) add(layout.time, {key});
  }
  std::ranges::stable_sort(layout.time, std::greater(),
                           [&](const std::string& key) { return time_merit(sample, key); });
  layout.time_is_sure = sample.contains(layout.time[0]);
  if (layout.time[0] != time || count(sample, date) != count(sample, time) || !layout.time_is_sure) return;
  const std::string& of_day = sample.at(time)[0];
  if (!sample.at(date)[0].contains(':') &&
      (of_day.find(':') <= 2 || (of_day.size() == 6 && sample.at(date)[0].size() == 6))) {
    layout.time = {date, time};
    layout.time_is_joined = true;
  }
}

Keys choose_name(const Logger& logger, const Sample& sample) {
  // Many hand-written logs have a level and a `msg` too. If each record names its `event`, that is meant.
  const bool names_events = logger.name == "msg" && count(sample, "event") >= count(sample, "msg");
  Keys keys = list(names_events ? "event|msg" : logger.name);
  add(keys, spellings(list(kNameKeys), sample));
  // Where every record has a message and only some a `name`, that is the name of something else.
  const std::string name = spelling("name", sample);
  const auto rival = std::ranges::find_if(
      keys, [&](const std::string& key) { return count(sample, key) > count(sample, name); });
  if (const auto own = std::ranges::find(keys, name); rival != keys.end() && own < rival)
    std::rotate(own, own + 1, rival + 1);
  if (logger.timeline == "name") std::erase(keys, "name");
  return keys;
}

Keys choose_timeline(const Logger& logger, const Sample& sample) {
  Keys keys = list(logger.timeline);
  add(keys, spellings(list(kTimelineKeys), sample));
  add(keys, list(logger.last_timeline));
  return keys;
}

// The clock serves only to read `--end-time`, and to say whether the times are dates.
Clock own_clock(TraceOptions options, const Sample& sample, Time written) {
  constexpr Time kYear2000(std::chrono::seconds(946'684'800));
  if (sample.own_time.value_or(kYear2000) >= kYear2000) return {options, {}, written};
  if (!options.time_unit) options.time_unit = std::chrono::seconds(1);
  return {options, Keys{"0"}, written};
}

}  // namespace

Layout plain_layout(const TraceOptions& options) {
  Layout layout;
  for (const std::string& extract : options.extracts) {
    const std::size_t equals = extract.find('=');
    if (equals == std::string::npos || equals == 0) {
      throw Error(fmt::format("--extract takes FIELD=REGEX, and got `{}`", extract), {},
                  R"(as in --extract 'msg=order (?<order>\d+)')");
    }
    layout.extracts.push_back({extract.substr(0, equals), extract.substr(equals + 1)});
  }
  return layout;
}

Layout choose_layout(const TraceOptions& options, const Sample& sample, const Traits& traits, Time written) {
  Layout layout = plain_layout(options);
  const auto named = [&](const std::string& key, const char* option) {
    layout.named_keys.push_back({spelling(key, sample), option});
    return layout.named_keys.back().key;
  };
  const Logger logger = traits.by_logger ? recognise(sample) : Logger{};
  for (const std::string& key : options.time) layout.time.push_back(named(key, "--time"));
  layout.time_is_joined = options.time.size() > 1;
  layout.time_is_sure = true;
  layout.time_is_named = !options.time.empty();
  if (layout.time_is_named && traits.has_spans)
    throw Error("spans have their own times, so --time does not apply");
  const bool has_own_time = sample.own_time || traits.has_spans || traits.tick;
  if (options.time.empty() && !has_own_time) choose_time(layout, logger, sample);
  if (!traits.own_roles) {
    layout.name = choose_name(logger, sample);
    layout.timeline = traits.has_clocks ? Keys{"timeline", "host"} : choose_timeline(logger, sample);
  }
  if (!options.name.empty()) layout.name = {named(options.name, "--name")};
  if (!options.timeline.empty()) layout.timeline = {named(options.timeline, "--timeline")};
  for (Extract& extract : layout.extracts) {
    const auto taken =
        std::ranges::find_if(layout.name, [&](const std::string& key) { return sample.contains(key); });
    const bool own_name = extract.field == "name" && taken != layout.name.end();
    extract.field = named(own_name ? *taken : extract.field, "--extract");
  }
  if (!options.segment_by.empty()) layout.named_keys.push_back({options.segment_by, "--segment-by"});
  layout.segment_at = options.segment_at;
  if (layout.time.empty()) {
    layout.clock = traits.tick ? Clock::of_ticks(*traits.tick) : own_clock(options, sample, written);
    return layout;
  }
  TraceOptions timing = options;
  if (!timing.time_unit) timing.time_unit = stated_unit(layout.time[0]);
  layout.clock.emplace(timing, stamps(layout, sample), written);
  return layout;
}

bool is_role_key(std::string_view key, const TraceOptions& options) {
  Keys keys = options.time;
  for (const std::string_view role : {kTimeKeys, kNameKeys, kTimelineKeys}) add(keys, list(role));
  add(keys, {options.name, options.timeline});
  return !key.empty() && (stated_unit(key) || std::ranges::any_of(keys, [&](const std::string& role) {
                            return equal_ignoring_case(key, role);
                          }));
}

}  // namespace abide
