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

struct LinePattern {
  std::string_view name;
  std::string_view regex;
  std::optional<Duration> unit;
};
std::span<const LinePattern> ready_patterns();
std::unique_ptr<Format> text_format(const LinePattern& pattern);

}  // namespace abide
