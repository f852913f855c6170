#include "trace/formats/compose.h"

#include <algorithm>

#include "trace/formats/formats.h"
#include "trace/formats/json_walker.h"
#include "trace/formats/lines.h"
#include "trace/formats/logfmt.h"

namespace abide {
namespace {

// Containers print what they like, so a line that is neither JSON nor logfmt is kept as `unparsed`.
class ComposeParser final : public RecordParser {
 public:
  explicit ComposeParser(EventBuilder& builder) : builder_(builder), walker_(builder) {}

  std::uint64_t parse(const Chunk& chunk) override {
    return for_each_line(chunk.text(), [&](const Line& line) {
      builder_.begin(line.number);
      std::string_view plain = trim(without_colours(line.text, builder_.arena()));
      // The walker reads the byte after a record.
      if (plain.size() != trim(line.text).size()) plain = builder_.arena().copy(std::string(plain) + '\n');
      const ComposeLine parts = split_compose_line(trim(plain)).value_or(ComposeLine{.rest = trim(plain)});
      if (!parts.rest.empty()) parse_record(parts, line, trim(plain));
    });
  }

 private:
  void add(std::string_view name, std::string_view text) {
    if (const Key* key = text.empty() ? nullptr : builder_.find(name)) builder_.add(*key, text);
  }

  void parse_record(const ComposeLine& parts, const Line& line, std::string_view record) {
    add("container", parts.container);
    add("container_time", parts.stamp);
    if (parts.rest.starts_with("{\"") || parts.rest == "{}") {
      walker_.read_record(parts.rest, line.is_last());
    } else if (starts_like_logfmt(parts.rest)) {
      read_logfmt(parts.rest, line.terminated(), builder_);
    } else {
      add("text", parts.rest);
      builder_.end_unparsed(record);
      return;
    }
    builder_.end(record, line.terminated());
  }

  EventBuilder& builder_;
  JsonWalker walker_;
};

class Compose final : public Format {
 public:
  explicit Compose(std::string name) : Format({.name = std::move(name), .by_logger = true}) {}
  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<ComposeParser>(builder);
  }
};

}  // namespace

std::optional<ComposeLine> split_compose_line(std::string_view line) {
  const std::size_t bar = line.find(" |");
  if (bar == std::string_view::npos) return std::nullopt;
  ComposeLine parts{.container = trim(line.substr(0, bar)), .rest = trim(line.substr(bar + 2))};
  const auto in_name = [](char c) {
    return is_letter(c) || is_digit(c) || std::string_view("_-.@").contains(c);
  };
  if (parts.container.empty() || !std::ranges::all_of(parts.container, in_name)) return std::nullopt;
  constexpr std::size_t kStamp = std::string_view("2006-01-02T15:04:05.000000000Z").size();
  if (parts.rest.size() >= kStamp && parts.rest[10] == 'T' && parts.rest[kStamp - 1] == 'Z' &&
      is_digit(parts.rest[0])) {
    parts.stamp = parts.rest.substr(0, kStamp);
    parts.rest = trim(parts.rest.substr(kStamp));
  }
  return parts;
}

std::unique_ptr<Format> compose_format(std::string name) {
  return std::make_unique<Compose>(std::move(name));
}

}  // namespace abide
