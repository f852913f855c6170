#include <algorithm>

#include "trace/formats/formats.h"
#include "trace/formats/json_walker.h"

namespace abide {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

// Where the object that opens at `at` ends, by counting braces outside strings.
std::size_t object_end(std::string_view text, std::size_t at) {
  for (int depth = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      // A string that lacks its quote stops at the line's end, so that the fault stays in its record.
      for (++at; at < text.size() && text[at] != '"' && text[at] != '\n';) at += text[at] == '\\' ? 2 : 1;
      if (at < text.size() && text[at] == '\n' && !trim(text.substr(at)).empty()) return at;
    } else if (c == '{') {
      ++depth;
    } else if (c == '}' && --depth == 0) {
      return at + 1;
    }
  }
  return kNone;
}

class JsonParser final : public RecordParser {
 public:
  JsonParser(EventBuilder& builder, bool in_array)
      : builder_(builder), walker_(builder), in_array_(in_array) {}

  std::uint64_t parse(const Chunk& chunk) override {
    text_ = chunk.text();
    at_ = 0;
    line_ = 1;
    indexed_ = walker_.load(text_);
    // Every chunk but the first starts right after a record.
    for (char last = chunk.first ? '\0' : '}';;) {
      advance(std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()));
      builder_.begin(line_);
      if (at_ == text_.size()) {
        if (in_array_ && chunk.last && last != ']') throw CutShort("the JSON array is never closed");
        return line_ - 1;
      }
      if (!may_follow(last, text_[at_])) refuse(last);
      last = text_[at_] == '{' ? '}' : text_[at_];
      advance(text_[at_] == '{' ? read_object() : pass_token());
    }
  }

 private:
  void advance(std::size_t to) {
    line_ += static_cast<std::uint64_t>(std::ranges::count(text_.substr(at_, to - at_), '\n'));
    at_ = to;
  }

  bool may_follow(char last, char next) const {
    if (!in_array_) return next == '{';
    if (last == '\0' || last == ']') return next == '[';
    return next == ']' || next == (last == '}' ? ',' : '{');
  }

  [[noreturn]] void refuse(char last) const {
    if (in_array_ && last == '}') throw Error("malformed JSON: expected `,` or `]` after a record");
    throw Error(last == ']' ? "malformed JSON: text follows the array"
                            : "expected a JSON object for each event");
  }

  std::size_t pass_token() {
    if (indexed_) walker_.skip_token();
    return at_ + 1;
  }

  std::size_t read_object() {
    indexed_ = indexed_ && walker_.try_object();
    const std::size_t end =
        indexed_ ? static_cast<std::size_t>(walker_.last_token() + 1 - text_.data()) : object_end(text_, at_);
    const std::string_view record = trim(text_.substr(at_, end - at_));
    if (!indexed_) {
      builder_.begin(line_);
      // The copy ends in a 0, where the chunk may go on with a token.
      const std::string_view copy = builder_.arena().copy(std::string(record) + '\0');
      walker_.read_record(copy.substr(0, record.size()), end == kNone);
    }
    builder_.end(record);
    return end;
  }

  EventBuilder& builder_;
  JsonWalker walker_;
  bool in_array_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::uint64_t line_ = 1;
  bool indexed_ = false;
};

class Json final : public Format {
 public:
  explicit Json(bool in_array) : Format({.name = "json", .by_logger = true}), in_array_(in_array) {}

  std::size_t whole_records(std::string_view text) const override {
    std::size_t whole = 0;
    for (std::size_t end = 0; end != kNone; end = object_end(text, text.find('{', whole))) whole = end;
    return whole;
  }
  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<JsonParser>(builder, in_array_);
  }

 private:
  bool in_array_;
};

}  // namespace

std::unique_ptr<Format> json_format(std::string_view head) {
  return std::make_unique<Json>(trim(head).starts_with('['));
}

}  // namespace abide
