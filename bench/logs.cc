// Requests and responses as logs.
#include <fmt/chrono.h>
#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>
#include <vector>

#include "generate.h"

namespace generate {
namespace {

struct Field {
  std::string_view key;
  std::string value;
  bool quoted = false;
};

class LogWriter final : public RequestWriter {
 public:
  LogWriter(const Options& options, std::string& out) : options_(options), out_(out) {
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

  void write(std::uint64_t microseconds, std::string_view name, std::uint64_t id) override {
    const std::uint64_t second = kFirstSecond + (microseconds / 1'000'000);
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
  }

  void finish() override {
    if (options_.format == "json") out_ += "]\n";
  }

 private:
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

  const Options& options_;
  std::string& out_;
  std::vector<Field> fields_;
  std::vector<std::size_t> order_;
  std::mt19937_64 random_{2};  // NOLINT(cert-*): the trace must be the same each time
  std::uint64_t second_ = 0;
  std::string second_text_;
};

}  // namespace

std::unique_ptr<RequestWriter> log_writer(const Options& options, std::string& out) {
  return std::make_unique<LogWriter>(options, out);
}

}  // namespace generate
