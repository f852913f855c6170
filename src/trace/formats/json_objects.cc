#include "trace/formats/json_objects.h"

#include <string.h>  // NOLINT(modernize-deprecated-headers): memrchr is not in std

#include "base/byte_mask.h"

namespace abide {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

// Finds where objects end, by counting the braces outside strings a block at a time.
class ObjectEnds {
 public:
  ObjectEnds(std::string_view text, std::size_t from) : text_(text), next_block_(from) {}

  // A string that lacks its quote ends the object with its line, so that the fault stays in one record.
  std::size_t next() {
    for (int depth = 0;; marks_ &= marks_ - 1) {
      while (marks_ == 0) {
        if (next_block_ >= text_.size()) return kNone;
        mark_block();
      }
      const std::size_t at = block_ + static_cast<std::size_t>(std::countr_zero(marks_));
      depth += text_[at] == '{' ? 1 : -1;
      if (depth > 0 && text_[at] != '\n') continue;
      marks_ &= marks_ - 1;
      return text_[at] == '\n' && trim(text_.substr(at)).empty() ? kNone : at + 1;
    }
  }

 private:
  void mark_block() {
    block_ = std::exchange(next_block_, next_block_ + ByteFinder::kBlock);
    const char* at = text_.data() + block_;
    if (next_block_ > text_.size() || escaped_ || ByteFinder::scan(at, '\\', '\\') != 0) return mark_bytes();
    // Each quote flips the bits from it on.
    std::uint64_t inside = ByteFinder::scan(at, '"', '"') ^ (in_string_ ? 1 : 0);
    for (int shift = 1; shift < ByteFinder::kBlock; shift *= 2) inside ^= inside << shift;
    if ((ByteFinder::scan(at, '\n', '\n') & inside) != 0) return mark_bytes();
    marks_ = ByteFinder::scan(at, '{', '}') & ~inside;
    in_string_ = (inside >> 63) != 0;
  }

  void mark_bytes() {
    std::uint64_t bit = 1;
    for (const char c : text_.substr(block_, ByteFinder::kBlock)) {
      if (in_string_ ? c == '\n' : c == '{' || c == '}') marks_ |= bit;
      in_string_ = c != '\n' && in_string_ != (c == '"' && !escaped_);
      escaped_ = in_string_ && c == '\\' && !escaped_;
      bit <<= 1;
    }
  }

  std::string_view text_;
  std::size_t block_ = 0;
  std::size_t next_block_;
  std::uint64_t marks_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace

std::size_t object_end(std::string_view text, std::size_t at) { return ObjectEnds(text, at).next(); }

// Inside a document, a `{` never follows a `}` directly.
std::size_t whole_documents(std::string_view text) {
  for (std::size_t size = text.size(); const void* found = memrchr(text.data(), '\n', size);) {
    size = static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
    if (text.substr(size + 1).starts_with('{') && trim(text.substr(0, size)).ends_with('}')) return size + 1;
  }
  return 0;
}

std::size_t ObjectsFormat::whole_records(std::string_view text) const {
  ObjectEnds ends(text, 0);
  for (std::size_t whole = 0;;) {
    // What follows a member's array is no record, and stays in one piece.
    const std::size_t next =
        wrapping_ == Wrapping::Member ? text.find_first_not_of("[, \t\r\n", whole) : kNone;
    const std::size_t end = next == kNone || text[next] != ']' ? ends.next() : kNone;
    if (end == kNone) return whole;
    whole = end;
  }
}

bool ObjectsParser::may_follow(char last, char next) const {
  if (wrapping_ == Wrapping::None) return next == '{';
  if (wrapping_ == Wrapping::Arrays && last != '}' && (next == '[' || (last == ']' && next != '{')))
    return next == '[' || next == ']' || next == ',';
  if (last == '\0' || last == ']') return next == '[';
  return next == ']' || next == (last == '}' ? ',' : '{');
}

void ObjectsParser::read_all(const Chunk& chunk) {
  // Every chunk but the first starts right after a record.
  char last = chunk.first ? '\0' : '}';
  while (!json_.at_end()) {
    const char next = json_.peek();
    if (!may_follow(last, next)) {
      if (last == ']') json_.expected("nothing after the array");
      json_.expected(last == '}' && wrapping_ != Wrapping::None ? "`,` or `]` after a record"
                                                                : "an object for each event");
    }
    last = next == '{' ? '}' : next;
    if (next == '{') {
      read_object();
      continue;
    }
    json_.step();
    if (next != ']' || wrapping_ != Wrapping::Member) continue;
    for (; json_.goes_on('}'); json_.skip()) json_.key();
    if (!json_.at_end()) json_.expected("nothing after the object");
  }
  const bool must_close = wrapping_ != Wrapping::None && wrapping_ != Wrapping::OpenArray;
  if (must_close && chunk.last && last != ']') json_.expected("`]`");
}

std::uint64_t ObjectsParser::parse(const Chunk& chunk) {
  return json_.run(chunk, [&] { read_all(chunk); });
}

}  // namespace abide
