#include <array>

#include "trace/formats/formats.h"
#include "trace/formats/lines.h"

namespace abide {
namespace {

using namespace std::chrono_literals;

constexpr std::array<LinePattern, 3> kReadyPatterns{{
    // RFC 5424, then RFC 3164 with its own stamp or rsyslog's.
    {"syslog",
     R"(^(?:<(?<priority>\d{1,3})>1 (?:-|(?<time>\S+)) (?<host>\S+) (?<timeline>\S+) (?:-|(?<pid>\S+)) (?:-|(?<msgid>\S+)) )"
     R"((?:-|(?<data>(?:\[(?:[^\]\\]|\\.)*+\])++)) ?(?:\xEF\xBB\xBF)?|(?:<(?<priority>\d{1,3})>)?)"
     R"((?<time>[A-Z][a-z]{2} [ \d]?\d \d\d:\d\d:\d\d(?:\.\d+)?|\d{4}-\d\d-\d\dT\S+) (?<host>\S+) +)"
     R"((?<timeline>[^\s:\[]++(?: [^\s:\[]++){0,2}?)(?:\[(?<pid>\d+)\](?: \([^)]*\))?)?: ?)(?<name>.*))"},
    {"zephyr",
     R"(\[ *(?<time>\d[\d:.,TZ -]*)\] <(?<level>err|wrn|inf|dbg)> (?:\[[^\]]*\] )?(?<timeline>[^\s:]+): ?(?<name>.*))"},
    {"esp-idf", R"((?:^|(?<=\W))(?<level>[EWIDV]) \((?<time>\d[\d:. -]*)\) (?<timeline>[^:]+): ?(?<name>.*))",
     1ms},
}};

class TextParser final : public RecordParser {
 public:
  TextParser(EventBuilder& builder, const std::string& regex)
      : builder_(builder), regex_(regex, "--pattern"), text_(builder.find("text")) {
    for (const Regex::Group& group : regex_.named_groups()) {
      if (const Key* key = builder.find(group.name)) groups_.emplace_back(group.number, key);
    }
  }

  std::uint64_t parse(const Chunk& chunk) override {
    return for_each_line(chunk.text(), [&](const Line& line) {
      builder_.begin(line.number);
      const std::string_view text = without_colours(line.text, builder_.arena());
      if (trim(text).empty()) return;
      if (text_ != nullptr) builder_.add(*text_, text);
      if (!regex_.search(text)) {
        builder_.end_unparsed(text);
        return;
      }
      for (const auto& [number, key] : groups_) {
        if (const auto value = regex_.group(number)) builder_.add(*key, trim(*value));
      }
      builder_.end(text, line.terminated());
    });
  }

 private:
  EventBuilder& builder_;
  Regex regex_;
  const Key* text_;
  std::vector<std::pair<std::size_t, const Key*>> groups_;
};

class Text final : public Format {
 public:
  explicit Text(const LinePattern& pattern)
      : Format({.name = std::string(pattern.name)}), regex_(pattern.regex), unit_(pattern.unit) {}

  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<TextParser>(builder, regex_);
  }
  void complete(TraceOptions& options) const override {
    if (!options.time_unit) options.time_unit = unit_;
  }

 private:
  std::string regex_;
  std::optional<Duration> unit_;
};

}  // namespace

std::span<const LinePattern> ready_patterns() { return kReadyPatterns; }

std::unique_ptr<Format> text_format(const LinePattern& pattern) { return std::make_unique<Text>(pattern); }

}  // namespace abide
