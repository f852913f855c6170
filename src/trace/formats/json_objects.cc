#include "trace/formats/json_objects.h"

#include <string.h>  // NOLINT(modernize-deprecated-headers): memrchr is not in std

namespace abide {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

}  // namespace

std::size_t object_end(std::string_view text, std::size_t at) {
  for (int depth = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      // A string that lacks its quote stops at the line's end, so that the fault stays in its record.
      for (++at; at < text.size() && text[at] != '"' && text[at] != '\n';) at += text[at] == '\\' ? 2 : 1;
      if (at < text.size() && text[at] == '\n' && !trim(text.substr(at)).empty()) return at + 1;
    } else if (c == '{') {
      ++depth;
    } else if (c == '}' && --depth == 0) {
      return at + 1;
    }
  }
  return kNone;
}

// Inside a document, a `{` never follows a `}` directly.
std::size_t whole_documents(std::string_view text) {
  for (std::size_t size = text.size(); const void* found = memrchr(text.data(), '\n', size);) {
    size = static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
    if (text.substr(size + 1).starts_with('{') && trim(text.substr(0, size)).ends_with('}')) return size + 1;
  }
  return 0;
}

std::size_t ObjectsFormat::whole_records(std::string_view text) const {
  for (std::size_t whole = 0;;) {
    // What follows a member's array is no record, and stays in one piece.
    const std::size_t next =
        wrapping_ == Wrapping::Member ? text.find_first_of("{]", whole) : text.find('{', whole);
    const std::size_t end = next != kNone && text[next] == '{' ? object_end(text, next) : kNone;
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
