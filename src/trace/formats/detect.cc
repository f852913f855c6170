// Telling a trace's format from its first lines.
#include <fmt/core.h>

#include <algorithm>

#include "trace/formats/can_frame.h"
#include "trace/formats/compose.h"
#include "trace/formats/formats.h"
#include "trace/formats/lines.h"
#include "trace/formats/logfmt.h"

namespace abide {
namespace {

constexpr std::size_t kLines = 200;

class Detector {
 public:
  Detector(std::string_view head, const std::string& file, const TraceOptions& options)
      : head_(head), file_(file), options_(options) {
    for_each_line(head, [&](const Line& line) {
      if (lines_.size() == kLines) return;
      const std::string_view text = trim(without_colours(line.text, arena_));
      if (!text.empty() && !text.starts_with('#')) lines_.push_back(text);
    });
  }

  std::unique_ptr<Format> named(const std::string& name) const {
    for (const LinePattern& ready : ready_patterns()) {
      if (ready.name == name) return text_format(ready);
    }
    if (name == "csv" || name == "tsv") return csv_format(table(name == "tsv"), file_);
    if (name == "json") return json_format(head_);
    if (name == "hwut") return hwut_format(lines_, options_);
    if (name == "otlp") return otlp_json_format();
    if (name == "jaeger") return jaeger_format();
    if (name == "zipkin") return zipkin_format(head_);
    if (name == "chrome") return chrome_format(head_, options_);
    if (name == "candump") return candump_format(options_);
    if (const auto pattern = name == "shiviz" ? shiviz_pattern(head_, lines_) : std::nullopt)
      return text_format(*pattern);
    if (name != "jsonl" && name != "logfmt") return nullptr;
    if (behind_prefix()) return compose_format(name);
    return name == "jsonl" ? json_lines_format() : logfmt_format();
  }

  std::string guess() const {
    if (has_extension(".evt")) return "hwut";
    if (lines_.empty()) return "jsonl";
    // An entry may take several lines, and a table may end its rows in a semicolon.
    const std::size_t entries = count(starts_like_hwut);
    if (4 * entries >= lines_.size() && !has_extension(".csv")) return "hwut";
    const std::string_view first = lines_[0];
    // A tracer's file with a comment above it is malformed, and must not pass for a log.
    const std::size_t start = head_.starts_with('#') ? std::min(head_.find(first), head_.size()) : 0;
    if (std::string name = tracer_format_name(head_.substr(start)); !name.empty()) return name;
    if (first.starts_with('[')) {
      const std::string_view inside = trim(trim(head_).substr(1));
      if (inside.empty() || inside[0] == '{' || inside[0] == ']') return "json";
    }
    const std::size_t objects = count([](std::string_view line) { return line.starts_with('{'); });
    const std::size_t pairs = count(starts_like_logfmt);
    const bool indented = !first.ends_with('}') && lines_.size() > 1 && !lines_[1].starts_with('{');
    if (first.starts_with('{') && pairs == 0) return indented ? "json" : "jsonl";
    CanFrame frame{};
    if (2 * count([&](std::string_view line) { return parse_can_frame(line, frame); }) >= lines_.size())
      return "candump";
    if (shiviz_pattern(head_, lines_)) return "shiviz";
    if (const auto name = behind_prefix()) return *name;
    if (has_extension(".csv") || has_extension(".tsv")) return "csv";
    if (2 * (objects + pairs) > lines_.size()) return pairs > 0 ? "logfmt" : "jsonl";
    if (const auto name = fitting_pattern()) return *name;
    if (table(false).convincing) return "csv";
    return objects > 0 || has_extension(".jsonl") ? "jsonl" : "";
  }

 private:
  template <class Test>
  std::size_t count(Test test) const {
    return static_cast<std::size_t>(std::ranges::count_if(lines_, test));
  }

  bool has_extension(const std::string& extension) const {
    const std::string name = lower(file_);
    return name.ends_with(extension) || name.ends_with(extension + ".gz") ||
           name.ends_with(extension + ".zst");
  }

  // The format of the records behind a docker compose prefix, if there are such.
  std::optional<std::string> behind_prefix() const {
    std::size_t objects = 0;
    std::size_t pairs = 0;
    for (const std::string_view line : lines_) {
      const auto parts = split_compose_line(line);
      objects += parts && parts->rest.starts_with("{\"") ? 1 : 0;
      pairs += parts && starts_like_logfmt(parts->rest) ? 1 : 0;
    }
    if (objects + pairs == 0) return std::nullopt;
    return objects >= pairs ? "jsonl" : "logfmt";
  }

  // A boot log may be mostly the output of a ROM, so a fifth of the lines is enough.
  std::optional<std::string> fitting_pattern() const {
    for (const LinePattern& ready : ready_patterns()) {
      Regex regex{std::string(ready.regex), "--pattern"};
      if (5 * count([&](std::string_view line) { return regex.search(line); }) >= lines_.size()) {
        return std::string(ready.name);
      }
    }
    return std::nullopt;
  }

  CsvLayout table(bool tabs) const {
    return find_csv_layout(head_, tabs ? std::optional('\t') : std::nullopt,
                           [&](std::string_view column) { return is_role_key(column, options_); });
  }

  std::string_view head_;
  const std::string& file_;
  const TraceOptions& options_;
  Arena arena_;
  std::vector<std::string_view> lines_;
};

}  // namespace

std::vector<std::string> trace_format_names() {
  std::vector<std::string> names{"jsonl", "json", "csv", "tsv", "logfmt", "text"};
  for (const LinePattern& ready : ready_patterns()) names.emplace_back(ready.name);
  names.insert(names.end(),
               {"hwut", "shiviz", "otlp", "jaeger", "zipkin", "chrome", "ctf", "mcap", "candump"});
  return names;
}

std::unique_ptr<Format> detect_binary_format(std::string_view head, const TraceOptions& options) {
  const auto may_be = [&](const char* name) {
    return options.pattern.empty() && (options.format.empty() || options.format == name);
  };
  if (may_be("mcap") && head.starts_with(kMcapMagic)) return mcap_format();
  if (options.format == "mcap") throw Error("the file does not start as MCAP does");
  if (head.starts_with("SQLite format 3") || head.starts_with("#ROSBAG V2"))
    throw Error("the file is a database or a ROS 1 bag", {},
                "convert a bag with `mcap convert FILE out.mcap`");
  return may_be("otlp") ? otlp_protobuf_format(head) : nullptr;
}

std::unique_ptr<Format> detect_format(std::string_view head, const std::string& file,
                                      const TraceOptions& options) {
  if (!options.pattern.empty()) {
    if (!options.format.empty() && options.format != "text" && options.format != "shiviz") {
      throw Error(
          fmt::format("--pattern reads text, and cannot be combined with --trace-format {}", options.format),
          {}, "to take attributes from a field, use --extract FIELD=REGEX");
    }
    const auto ready = std::ranges::find(ready_patterns(), options.pattern, &LinePattern::name);
    return text_format(ready != ready_patterns().end() ? *ready : LinePattern{"text", options.pattern});
  }
  const Detector detector(head, file, options);
  if (auto format = detector.named(options.format.empty() ? detector.guess() : options.format)) return format;
  if (head.contains('\0')) throw Error("the file is binary, and in no format that abide reads", {file});
  throw Error("the file is not JSON, CSV, logfmt or a known kind of text log", {file},
              R"(describe its lines, as in --pattern '^(?<time>\S+ \S+) (?<level>\w+) (?<name>.*)')");
}

}  // namespace abide
