// The formats, for the code that chooses among them.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/csv_layout.h"
#include "trace/format.h"

namespace abide {

// One JSON object on each line.
std::unique_ptr<Format> json_lines_format();
// An array of objects, or indented objects one after another.
std::unique_ptr<Format> json_format(std::string_view head);
// Lines of key=value pairs, among which may be lines of JSON.
std::unique_ptr<Format> logfmt_format();
// The output of `docker compose logs`. `name` is the format of most lines behind their prefix.
std::unique_ptr<Format> compose_format(std::string name);
std::unique_ptr<Format> csv_format(CsvLayout layout, const std::string& file);

// `lines` are the first that are not blank.
std::unique_ptr<Format> hwut_format(std::span<const std::string_view> lines, const TraceOptions& options);
bool starts_like_hwut(std::string_view line);

std::unique_ptr<Format> otlp_json_format();
// Null if the head is not of this format.
std::unique_ptr<Format> otlp_protobuf_format(std::string_view head);
std::unique_ptr<Format> jaeger_format();
std::unique_ptr<Format> zipkin_format(std::string_view head);
std::unique_ptr<Format> chrome_format(std::string_view head, const TraceOptions& options);
// The name of one of those that is JSON, or nothing.
std::string tracer_format_name(std::string_view head);

inline constexpr std::string_view kMcapMagic = "\x89MCAP0\r\n";
std::unique_ptr<Format> mcap_format();
std::unique_ptr<Format> candump_format(const TraceOptions& options);

struct LinePattern {
  std::string_view name;
  std::string_view regex;
  std::optional<Duration> unit;
  std::size_t body_offset = 0;
  std::uint64_t body_line = 0;
};
// `lines` are the first that are not blank.
std::optional<LinePattern> shiviz_pattern(std::string_view head, std::span<const std::string_view> lines);
std::span<const LinePattern> ready_patterns();
std::unique_ptr<Format> text_format(const LinePattern& pattern);

}  // namespace abide
