#include "generate.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

namespace generate {
namespace {

// A fixed number of requests is open at any time, and each is answered after a random delay, so that a few
// miss a bound of 100 ms.
void write_requests(const Options& options, std::string& out) {
  std::unique_ptr<RequestWriter> writer = recorder(options, out);
  if (!writer) writer = log_writer(options, out);
  std::mt19937_64 random(options.seed);
  std::vector<std::uint64_t> open;
  std::uint64_t next_id = 0;
  std::uint64_t now = 0;
  for (std::uint64_t i = 0; i < options.events; ++i) {
    now += 1 + (random() % 10);
    // The number open wanders around its target, so that names do not simply alternate.
    const std::size_t slack = std::max<std::size_t>(options.open / 50, 1);
    if (open.size() + (random() % (2 * slack)) <= options.open + slack || open.empty()) {
      open.push_back(next_id);
      writer->write(now, "request", next_id++);
    } else {
      std::swap(open[random() % open.size()], open.back());
      writer->write(now, "response", open.back());
      open.pop_back();
    }
    drain(out);
  }
  writer->finish();
}

}  // namespace

void drain(std::string& out) {
  if (out.size() < (1U << 16)) return;
  static_cast<void>(std::fwrite(out.data(), 1, out.size(), stdout));
  out.clear();
}

}  // namespace generate

int main(int argc, char** argv) try {
  using Names = std::vector<std::string>;
  const Names of_spans{"otlp", "protobuf", "jaeger", "zipkin"};
  const Names of_messages{"shiviz", "interactions", "messages"};
  Names formats{"jsonl", "json", "csv", "logfmt", "chrome", "candump", "mcap", "ctf", "timescales", "hwut"};
  for (const Names& more : {of_spans, of_messages}) formats.insert(formats.end(), more.begin(), more.end());
  generate::Options options;
  CLI::App app("Writes requests and responses, spans, or messages between timelines to standard output.");
  app.add_option("--events", options.events);
  app.add_option("--seed", options.seed);
  app.add_option("--format", options.format)->check(CLI::IsMember(formats));
  app.add_option("--open", options.open, "Requests that are open at a time");
  app.add_option("--kinds", options.kinds, "Numbers the names, as in request7");
  app.add_flag("--wide", options.wide, "Adds nine more fields");
  app.add_flag("--text-ids", options.text_ids);
  app.add_flag("--iso-times", options.iso_times);
  app.add_flag("--shuffled-keys", options.shuffled_keys);
  app.add_option("--compression", options.compression, "Of MCAP's chunks: zstd, lz4 or none");
  app.add_option("--metadata", options.metadata, "The file for CTF's metadata");
  app.add_option("--trace-size", options.trace_size, "Spans in a trace");
  app.add_option("--timelines", options.timelines);
  app.add_option("--family", options.family, "Of Timescales, as in RespondBQR");
  app.add_option("--bound", options.bound, "Its upper bound: 10, 100 or 1000");
  CLI11_PARSE(app, argc, argv);
  std::string out;
  if (std::ranges::count(of_spans, options.format) > 0) {
    write_spans(options, out);
  } else if (std::ranges::count(of_messages, options.format) > 0) {
    write_messages(options, out);
  } else if (options.format == "timescales" || options.format == "hwut") {
    (options.format == "hwut" ? generate::write_person : generate::write_timescales)(options, out);
  } else {
    generate::write_requests(options, out);
  }
  return std::fwrite(out.data(), 1, out.size(), stdout) == out.size() && std::fflush(stdout) == 0 ? 0 : 1;
} catch (const std::exception&) {
  return 1;
}
