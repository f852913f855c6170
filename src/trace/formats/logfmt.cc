#include "trace/formats/logfmt.h"

#include "io/text_file.h"
#include "trace/formats/formats.h"
#include "trace/formats/json_walker.h"
#include "trace/formats/lines.h"

namespace abide {
namespace {

std::size_t key_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && !is_blank(text[length]) && text[length] != '=' && text[length] != '"')
    ++length;
  return length;
}

// The place of the quote that closes the one at the start.
std::size_t closing_quote(std::string_view text) {
  for (std::size_t at = text.find('"', 1); at != std::string_view::npos; at = text.find('"', at + 1)) {
    if ((at - text.find_last_not_of('\\', at - 1)) % 2 == 1) return at;
  }
  return std::string_view::npos;
}

std::string_view take_value(std::string_view& line, bool terminated, Arena* decode_into) {
  if (!line.starts_with('"')) {
    std::size_t length = 0;
    while (length < line.size() && !is_blank(line[length])) ++length;
    return std::exchange(line, line.substr(length)).substr(0, length);
  }
  const std::size_t close = closing_quote(line);
  if (close == std::string_view::npos) malformed("a quote is never closed", !terminated);
  const std::string_view value = std::exchange(line, line.substr(close + 1)).substr(1, close - 1);
  if (!line.empty() && !is_blank(line[0]))
    throw Error("text follows a closing quote", {}, R"(inside quotes, write \")");
  return decode_into != nullptr && value.contains('\\') ? unescape(value, *decode_into) : value;
}

class LogfmtParser final : public RecordParser {
 public:
  explicit LogfmtParser(EventBuilder& builder) : builder_(builder), walker_(builder) {}

  std::uint64_t parse(const Chunk& chunk) override {
    const bool valid = is_utf8(chunk.text());
    return for_each_line(chunk.text(), [&](const Line& line) {
      builder_.begin(line.number);
      const std::string_view record = trim_record(line);
      if (record.empty()) return;
      if (!valid) require_utf8(record, line.terminated());
      if (record.starts_with('{')) {
        walker_.read_record(record, line.is_last());
      } else if (const std::string_view plain = without_colours(record, builder_.arena());
                 starts_like_logfmt(plain)) {
        read_logfmt(plain, line.terminated(), builder_);
      } else {
        malformed("this line does not start with key=value", !line.terminated());
      }
      builder_.end(line.text, line.terminated());
    });
  }

 private:
  EventBuilder& builder_;
  JsonWalker walker_;
};

class Logfmt final : public Format {
 public:
  Logfmt() : Format({.name = "logfmt", .by_logger = true}) {}
  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<LogfmtParser>(builder);
  }
};

}  // namespace

bool starts_like_logfmt(std::string_view line) {
  const std::size_t length = key_length(line);
  return length > 0 && line.substr(length).starts_with('=') && !line.substr(0, length).contains(',');
}

void read_logfmt(std::string_view line, bool terminated, EventBuilder& builder) {
  for (line = trim(line); !line.empty(); line = trim(line)) {
    const std::size_t length = key_length(line);
    if (length == 0) throw Error(line[0] == '=' ? "a value has no key" : "a quote stands outside a value");
    const Key* key = builder.find(line.substr(0, length));
    const bool has_value = line.substr(length).starts_with('=');
    line.remove_prefix(length + (has_value ? 1 : 0));
    const std::string_view value =
        has_value ? take_value(line, terminated, key != nullptr ? &builder.arena() : nullptr) : "true";
    if (key != nullptr) builder.add(*key, value);
  }
}

std::unique_ptr<Format> logfmt_format() { return std::make_unique<Logfmt>(); }

}  // namespace abide
