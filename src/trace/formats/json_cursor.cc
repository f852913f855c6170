#include "trace/formats/json_cursor.h"

#include <fmt/core.h>

#include <algorithm>

namespace abide {
namespace {

const char* find_break(const char* from, const char* end) {
  const void* found = std::memchr(from, '\n', static_cast<std::size_t>(end - from));
  return found != nullptr ? static_cast<const char*>(found) : end;
}

}  // namespace

// The index says that a text has a flaw, but not where.
std::string_view JsonCursor::sound_part(std::string_view text) {
  std::optional<std::size_t> string_start;
  std::size_t at = 0;
  flaw_ = "a string is never closed";
  for (std::size_t length = 0; at < text.size(); at += length) {
    const char c = text[at];
    length = character_length(text.substr(at));
    if (length == 0) flaw_ = "the text is not UTF-8";
    if (c == '\\' && !string_start) flaw_ = "a backslash is outside a string";
    if (string_start && c >= 0 && c < ' ') flaw_ = "a string holds a raw control character or line break";
    if (flaw_ != "a string is never closed") break;
    if (c == '"') string_start = string_start ? std::nullopt : std::optional(at);
    if (c == '\\' && at + 1 < text.size() && (text[at + 1] == '"' || text[at + 1] == '\\')) length = 2;
  }
  flaw_offset_ = at;
  const std::string_view rest = trim(text.substr(at));
  flaw_is_cut_ = string_start && rest.size() <= 3 && !rest.contains('"');
  // The copy ends in a 0, where the text goes on with a token.
  const std::size_t size = string_start.value_or(at);
  char* const copy = static_cast<char*>(builder_.arena().allocate(size + 1));
  copy[text.copy(copy, size)] = '\0';
  return {copy, size};
}

void JsonCursor::load(const Chunk& chunk) {
  // A power cut leaves zeros.
  std::string_view text = chunk.text().substr(0, chunk.text().find_last_not_of('\0') + 1);
  flaw_ = {};
  if (!JsonWalker::load(text)) {
    if (!trim(text).empty()) text = sound_part(text);
    if (!JsonWalker::load(text)) {
      start(text);
      only_token_ = static_cast<std::uint32_t>(text.size());
      token_ = &only_token_;
    }
  }
  line_ = 1;
  next_break_ = find_break(text_, end_);
}

void JsonCursor::refuse(const Fault& fault, const Chunk& chunk) {
  const bool ended = fault.at >= end_;
  const char* at = ended && flaw_.empty() ? trim({text_, end_}).end() : std::min(fault.at, end_);
  builder_.begin(1 + static_cast<std::uint64_t>(std::count(text_, at, '\n')));
  const std::uint64_t byte =
      chunk.offset + (ended && !flaw_.empty() ? flaw_offset_ : static_cast<std::size_t>(at - text_));
  if (ended && (flaw_.empty() || (flaw_is_cut_ && chunk.last)))
    throw CutShort(fmt::format("the JSON ends early, at byte {}", byte));
  throw Error(fmt::format("malformed JSON at byte {}: {}{}", byte, ended ? "" : "expected ",
                          ended ? flaw_ : fault.expected));
}

std::string_view JsonCursor::bare_text() {
  const char* begin = position();
  if (*begin == '{' || *begin == '[') expected("a string or a number");
  skip();
  return *begin == 'n' ? std::string_view() : trim({begin, position()});
}

Value JsonCursor::value() {
  if (peek() == '"') return Value::untyped(text());
  const std::string_view bare = bare_text();
  if (bare.empty()) return {};
  return bare[0] == 't' || bare[0] == 'f' ? Value::boolean(bare[0] == 't') : written_number(bare);
}

std::string_view JsonCursor::peek_text() {
  if (peek() == '{' || peek() == '[') return {};
  const char* const backslash = next_backslash_;
  const std::string_view found = text();
  --token_;
  next_backslash_ = backslash;
  return found;
}

std::uint64_t JsonCursor::line_at(const char* at) {
  for (; next_break_ < at; ++line_) next_break_ = find_break(next_break_ + 1, end_);
  return line_;
}

JsonCursor::Mark JsonCursor::mark() {
  line();
  return {token_, next_backslash_, next_break_, line_};
}

JsonCursor::Mark JsonCursor::put_off() {
  const Mark here = mark();
  skip();
  return here;
}

void JsonCursor::seek(const Mark& mark) {
  token_ = mark.token;
  next_backslash_ = mark.next_backslash;
  next_break_ = mark.next_break;
  line_ = mark.line;
}

}  // namespace abide
