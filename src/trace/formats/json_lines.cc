#include "base/byte_mask.h"
#include "trace/formats/formats.h"
#include "trace/formats/json_flat.h"
#include "trace/formats/json_walker.h"
#include "trace/formats/lines.h"

namespace abide {
namespace {

class JsonLinesParser final : public RecordParser {
 public:
  explicit JsonLinesParser(EventBuilder& builder) : builder_(builder), flat_(builder), walker_(builder) {}

  // What the shortcut leaves is indexed at once. From its first fault on, each line is, which tells what is
  // wrong.
  std::uint64_t parse(const Chunk& chunk) override {
    std::uint64_t passed = 0;
    const std::string_view text(flat_.read(chunk, passed), chunk.text().end());
    const bool indexed = walker_.load(text);
    ByteFinder breaks(text.begin(), text.end(), '\n', '\n');
    const char* line = text.begin();
    for (; indexed && line != text.end(); ++passed) {
      const char* end = breaks.next();
      if (end == text.end()) break;
      builder_.begin(passed + 1);
      if (walker_.next_token() < end) {
        if (!walker_.try_object() || walker_.last_token() > end || walker_.next_token() < end) break;
        builder_.end({line, end - (end[-1] == '\r' ? 1 : 0)});
      }
      line = end + 1;
    }
    return passed + for_each_line({line, text.end()}, [&](Line rest) {
             rest.number += passed;
             parse_alone(rest);
           });
  }

 private:
  void parse_alone(const Line& line) {
    builder_.begin(line.number);
    const std::string_view record = trim_record(line);
    if (record.empty()) return;
    if (!record.starts_with('{')) {
      throw Error("this line is not a JSON object", {},
                  "to read a file that mixes JSON with other output, keep the records: grep '^{' FILE");
    }
    walker_.read_record(record, line.is_last());
    builder_.end(line.text);
  }

  EventBuilder& builder_;
  FlatJson flat_;
  JsonWalker walker_;
};

class JsonLines final : public Format {
 public:
  JsonLines() : Format({.name = "jsonl", .by_logger = true}) {}
  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<JsonLinesParser>(builder);
  }
};

}  // namespace

std::unique_ptr<Format> json_lines_format() { return std::make_unique<JsonLines>(); }

}  // namespace abide
