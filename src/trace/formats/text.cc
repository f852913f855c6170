// Text logs, read by a pattern. A pattern with `\n` in it reads records of several lines.
#include <algorithm>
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

// The `\n` in `[^\n]` is no line break of the record.
std::size_t lines_of(std::string_view regex) {
  std::size_t lines = 1;
  bool in_class = false;
  for (std::size_t i = 0; i < regex.size(); ++i) {
    if (regex[i] == '[' || regex[i] == ']') in_class = regex[i] == '[';
    if (!in_class && (regex[i] == '\n' || regex.substr(i).starts_with("\\n"))) ++lines;
    if (regex[i] == '\\') ++i;
  }
  return lines;
}

// The lines as one subject, with plain line feeds between them.
std::string_view joined(std::span<const Line> lines, Arena& arena) {
  const auto apart = [](const Line& a, const Line& b) { return a.text.end() + 1 != b.text.begin(); };
  if (std::ranges::adjacent_find(lines, apart) == lines.end())
    return {lines.front().text.begin(), lines.back().text.end()};
  std::string text;
  for (const Line& line : lines) text.append(text.empty() ? "" : "\n").append(line.text);
  return arena.copy(text);
}

class TextParser final : public RecordParser {
 public:
  TextParser(EventBuilder& builder, const std::string& regex, std::size_t lines)
      : builder_(builder), regex_(regex, "--pattern"), text_(builder.find("text")), lines_(lines) {
    for (const Regex::Group& group : regex_.named_groups()) {
      if (const Key* key = builder.find(group.name)) groups_.emplace_back(group.number, key);
    }
  }

  std::uint64_t parse(const Chunk& chunk) override {
    held_.clear();
    const std::uint64_t breaks = for_each_line(chunk.text(), [&](Line line) {
      line.text = without_colours(line.text, builder_.arena());
      if (trim(line.text).empty()) return;
      if (lines_ == 1) {
        if (!read(line, line.text, line)) read_unparsed(line);
        return;
      }
      held_.push_back(line);
      if (held_.size() < lines_) return;
      if (read(held_[0], joined(held_, builder_.arena()), line)) return held_.clear();
      if (!line.terminated()) return;
      read_unparsed(held_[0]);
      held_.erase(held_.begin());
    });
    if (held_.empty()) return breaks;
    builder_.begin(held_[0].number);
    throw CutShort("its last lines are not a whole record");
  }

 private:
  bool read(const Line& first, std::string_view text, const Line& last) {
    builder_.begin(first.number);
    if (!regex_.search(text)) return false;
    if (text_ != nullptr) builder_.add(*text_, text);
    for (const auto& [number, key] : groups_) {
      if (const auto value = regex_.group(number)) builder_.add(*key, trim(*value));
    }
    builder_.end(text, last.terminated());
    return true;
  }

  void read_unparsed(const Line& line) {
    builder_.begin(line.number);
    if (text_ != nullptr) builder_.add(*text_, line.text);
    builder_.end_unparsed(line.text);
  }

  EventBuilder& builder_;
  Regex regex_;
  const Key* text_;
  std::size_t lines_;
  std::vector<std::pair<std::size_t, const Key*>> groups_;
  std::vector<Line> held_;
};

class Text final : public Format {
 public:
  Text(Traits traits, std::string_view regex)
      : Format(std::move(traits)),
        lines_(lines_of(regex)),
        regex_((lines_ > 1 ? "(?m)" : "") + std::string(regex)) {}

  // Reading from the start surely takes a record that no other match overlaps from before.
  std::size_t whole_records(std::string_view text) const override {
    if (lines_ == 1) return Format::whole_records(text);
    if (!cutter_) cutter_.emplace(regex_, "--pattern");
    Arena arena;
    std::vector<Line> lines;
    for_each_line(text, [&](Line line) {
      line.text = without_colours(line.text, arena);
      if (line.terminated() && !trim(line.text).empty()) lines.push_back(line);
    });
    const auto matches = [&](std::size_t end) {
      return end >= lines_ && cutter_->search(joined(std::span(lines).subspan(end - lines_, lines_), arena));
    };
    for (std::size_t end = lines.size(); end >= lines_; --end) {
      bool sure = matches(end);
      for (std::size_t back = 1; back < lines_ && sure; ++back) sure = !matches(end - back);
      if (sure) return text.size() - lines[end - 1].after.size() + 1;
    }
    return 0;
  }
  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<TextParser>(builder, regex_, lines_);
  }

 private:
  std::size_t lines_;
  std::string regex_;
  mutable std::optional<Regex> cutter_;  // chunks are cut one at a time
};

}  // namespace

std::span<const LinePattern> ready_patterns() { return kReadyPatterns; }

std::unique_ptr<Format> text_format(const LinePattern& pattern) {
  const Regex regex(std::string(pattern.regex), "--pattern");
  return std::make_unique<Text>(
      Traits{.name = std::string(pattern.name),
             .time_unit = pattern.unit,
             .has_clocks = std::ranges::count(regex.named_groups(), "clock", &Regex::Group::name) > 0,
             .body_offset = pattern.body_offset,
             .body_line = pattern.body_line},
      pattern.regex);
}

}  // namespace abide
