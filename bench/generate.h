// Traces for benchmarks and tests. The same options give the same trace, and each workload is the same in
// all of its formats.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace generate {

inline constexpr std::uint64_t kFirstSecond = 1'772'366'400;

struct Options {
  std::uint64_t events = 2'000'000;
  std::string format = "jsonl";
  std::size_t open = 1000;
  std::uint64_t kinds = 1;
  bool wide = false;
  bool text_ids = false;
  bool iso_times = false;
  bool shuffled_keys = false;
  std::string compression = "zstd";
  std::string metadata;
  std::size_t trace_size = 20;
  std::size_t timelines = 100;
  std::string family = "AbsentAQ";
  std::uint64_t bound = 10;
  std::uint64_t seed = 1;
};

// Moves the text to standard output, once there is enough of it.
void drain(std::string& out);

class RequestWriter {
 public:
  virtual ~RequestWriter() = default;
  virtual void write(std::uint64_t microseconds, std::string_view name, std::uint64_t id) = 0;
  virtual void finish() {}
};

std::unique_ptr<RequestWriter> log_writer(const Options& options, std::string& out);
// Null for the format of a log.
std::unique_ptr<RequestWriter> recorder(const Options& options, std::string& out);

// Trees of calls, in which one child in a thousand outlives its parent. `events` counts spans.
void write_spans(const Options& options, std::string& out);
// Timelines that send each other messages, of which one in a thousand is lost. One event in ten is a `send`.
void write_messages(const Options& options, std::string& out);

// These two end after the episode, or the hour, in which they reach `events`.
void write_timescales(const Options& options, std::string& out);
void write_person(const Options& options, std::string& out);

}  // namespace generate
