// What a user can say about a trace. Whatever is left empty is told from its content.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "base/time.h"

namespace abide {

enum class Order : std::uint8_t { Time, File, Causal };

inline std::string_view to_string(Order order) {
  if (order == Order::Causal) return "causal";
  return order == Order::Time ? "time" : "file";
}

struct TraceOptions {
  std::string format;
  std::vector<std::string> time;
  std::string time_format;
  std::string time_zone;
  std::optional<Duration> time_unit;
  std::string name;
  std::string timeline;
  std::string pattern;
  std::vector<std::string> extracts;  // each FIELD=REGEX
  std::vector<std::string> dbc_files;
  std::optional<Order> order;
  std::vector<std::string> links;
  std::string segment_by;
  std::string segment_at;
  std::string end_time;

  unsigned threads = 0;  // 0 is one for each core
  // No result depends on these two. Tests shrink them to reach the edges with small files.
  std::size_t chunk_bytes = std::size_t{96} << 10;
  std::uint64_t spool_bytes = limits::kSpoolBytes;
};

// The threads that the options allow on this machine.
unsigned thread_count(const TraceOptions& options);
// The names that `--trace-format` takes.
std::vector<std::string> trace_format_names();

}  // namespace abide
