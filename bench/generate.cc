// Writes a trace of requests and their responses to standard output.
//
// A fixed number of requests is open at any time, and each is answered after a random delay, so that a few
// miss a bound of 100 ms. The same options give the same trace.
#include <fmt/chrono.h>
#include <fmt/compile.h>
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

namespace {

struct Options {
  std::uint64_t events = 2'000'000;
  std::size_t open = 1000;
  std::uint64_t kinds = 1;
  std::string format = "jsonl";
  bool wide = false;
  bool text_ids = false;
  bool iso_times = false;
  bool shuffled_keys = false;
};

struct Field {
  std::string_view key;
  std::string value;
  bool quoted = false;
};

class Writer {
 public:
  explicit Writer(const Options& options) : options_(options) {
    fields_ = {{"ts", "", options.iso_times}, {"event", "", true}, {"id", "", options.text_ids}};
    if (!options.wide) return;
    fields_.insert(fields_.end(), {{"level", "info", true},
                                   {"service", "checkout-api", true},
                                   {"host", "node-17.eu-west", true},
                                   {"method", "POST", true},
                                   {"path", "", true},
                                   {"status", "200"},
                                   {"bytes", ""},
                                   {"cached", "false"},
                                   {"agent", "curl/8.5.0", true}});
  }

  void write(std::uint64_t microseconds, std::string_view name, std::uint64_t id) {
    constexpr std::uint64_t kStart = 1'772'366'400;
    const std::uint64_t second = kStart + (microseconds / 1'000'000);
    if (options_.iso_times && std::exchange(second_, second) != second) {
      second_text_ = fmt::format("{:%FT%T}", fmt::gmtime(static_cast<std::time_t>(second)));
    }
    fields_[0].value = options_.iso_times
                           ? fmt::format(FMT_COMPILE("{}.{:06}Z"), second_text_, microseconds % 1'000'000)
                           : fmt::to_string(microseconds);
    fields_[1].value = name;
    if (options_.kinds > 1) fields_[1].value += fmt::to_string(id % options_.kinds);
    fields_[2].value = options_.text_ids ? fmt::format(FMT_COMPILE("req-{:016x}"), id * 0x9E3779B97F4A7C15)
                                         : fmt::to_string(id);
    if (options_.wide) {
      fields_[7].value = fmt::format(FMT_COMPILE("/api/v2/orders/{}/items"), random_() % 1'000'000);
      fields_[9].value = fmt::to_string(random_() % 100'000);
    }
    write_record();
    if (out_.size() > kFlushAt) flush();
  }

  bool finish() {
    if (options_.format == "json") out_ += "]\n";
    flush();
    return std::ferror(stdout) == 0;
  }

 private:
  static constexpr std::size_t kFlushAt = 1 << 16;

  void write_record() {
    const bool first = order_.empty();
    for (std::size_t i = order_.size(); i < fields_.size(); ++i) order_.push_back(i);
    if (options_.format == "csv") {
      for (std::size_t i = 0; first && i < fields_.size(); ++i)
        out_.append(fields_[i].key).push_back(i + 1 < fields_.size() ? ',' : '\n');
      for (const Field& field : fields_)
        out_.append(field.value).push_back(&field != &fields_.back() ? ',' : '\n');
      return;
    }
    if (options_.shuffled_keys) std::ranges::shuffle(order_, random_);
    if (options_.format == "logfmt") {
      for (const std::size_t i : order_)
        out_.append(fields_[i].key).append("=").append(fields_[i].value).push_back(' ');
      out_.back() = '\n';
      return;
    }
    if (options_.format == "json") out_ += first ? '[' : ',';
    out_ += '{';
    for (const std::size_t i : order_) {
      const std::string_view quote = fields_[i].quoted ? "\"" : "";
      out_.append("\"")
          .append(fields_[i].key)
          .append("\":")
          .append(quote)
          .append(fields_[i].value)
          .append(quote)
          .push_back(',');
    }
    out_.back() = '}';
    out_ += '\n';
  }

  void flush() {
    static_cast<void>(std::fwrite(out_.data(), 1, out_.size(), stdout));
    out_.clear();
  }

  const Options& options_;
  std::vector<Field> fields_;
  std::vector<std::size_t> order_;
  std::mt19937_64 random_{2};  // NOLINT(cert-*): the trace must be the same each time
  std::uint64_t second_ = 0;
  std::string second_text_;
  std::string out_;
};

bool generate(const Options& options) {
  Writer writer(options);
  std::mt19937_64 random(1);  // NOLINT(cert-*): the trace must be the same each time
  std::vector<std::uint64_t> open;
  std::uint64_t next_id = 0;
  std::uint64_t now = 0;
  for (std::uint64_t i = 0; i < options.events; ++i) {
    now += 1 + (random() % 10);
    // The number open wanders around its target, so that names do not simply alternate.
    const std::size_t slack = std::max<std::size_t>(options.open / 50, 1);
    if (open.size() + (random() % (2 * slack)) <= options.open + slack || open.empty()) {
      open.push_back(next_id);
      writer.write(now, "request", next_id++);
    } else {
      std::swap(open[random() % open.size()], open.back());
      writer.write(now, "response", open.back());
      open.pop_back();
    }
  }
  return writer.finish();
}

}  // namespace

int main(int argc, char** argv) try {
  Options options;
  CLI::App app("Writes a trace of requests and responses, with times in microseconds.");
  app.add_option("--events", options.events);
  app.add_option("--open", options.open, "Requests that are open at a time");
  app.add_option("--kinds", options.kinds, "Numbers the names, as in request7");
  app.add_option("--format", options.format)->check(CLI::IsMember({"jsonl", "json", "csv", "logfmt"}));
  app.add_flag("--wide", options.wide, "Adds nine more fields");
  app.add_flag("--text-ids", options.text_ids);
  app.add_flag("--iso-times", options.iso_times);
  app.add_flag("--shuffled-keys", options.shuffled_keys);
  CLI11_PARSE(app, argc, argv);
  return generate(options) ? 0 : 1;
} catch (const std::exception&) {
  return 1;
}
