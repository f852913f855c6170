#include "trace/formats/formats.h"
#include "trace/formats/json_walker.h"
#include "trace/formats/lines.h"

namespace abide {
namespace {

class JsonLinesParser final : public RecordParser {
 public:
  explicit JsonLinesParser(EventBuilder& builder) : builder_(builder), walker_(builder) {}

  // The whole chunk is indexed at once. From its first fault on, each line is, which tells what is wrong.
  std::uint64_t parse(const Chunk& chunk) override {
    bool indexed = walker_.load(chunk.text());
    return for_each_line(chunk.text(), [&](const Line& line) {
      builder_.begin(line.number);
      indexed = indexed && walker_.try_object() && fills(line);
      if (indexed) {
        builder_.end(line.text);
      } else {
        parse_alone(line);
      }
    });
  }

 private:
  bool fills(const Line& line) const {
    return walker_.last_token() < line.text.end() && walker_.next_token() >= line.text.end();
  }

  void parse_alone(const Line& line) {
    const std::string_view record = trim_record(line);
    if (record.empty()) return;
    builder_.begin(line.number);
    if (!record.starts_with('{')) {
      throw Error("this line is not a JSON object", {},
                  "to read a file that mixes JSON with other output, keep the records: grep '^{' FILE");
    }
    walker_.read_record(record, line.is_last());
    builder_.end(line.text);
  }

  EventBuilder& builder_;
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
