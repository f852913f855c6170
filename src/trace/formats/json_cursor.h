// Steps through the JSON of a chunk for formats that know its structure. Whatever is skipped is still
// checked.
#pragma once

#include <cstdint>
#include <string_view>

#include "trace/formats/json_walker.h"

namespace abide {

class JsonCursor : JsonWalker {
 public:
  struct Mark {
    Token token = nullptr;
    const char* next_backslash = nullptr;
    const char* next_break = nullptr;
    std::uint64_t line = 0;
  };

  using JsonWalker::JsonWalker;

  // Runs `read` from the chunk's start, and returns the number of line breaks. A fault becomes an error with
  // its line and byte, and text that only ends early becomes CutShort.
  template <class Read>
  std::uint64_t run(const Chunk& chunk, const Read& read) {
    load(chunk);
    try {
      read();
      if (!flaw_.empty()) expected("more");
    } catch (const Fault& fault) {
      refuse(fault, chunk);
    }
    return line_at(end_) - 1;
  }

  bool at_end() const { return position() == end_; }
  char peek() const { return *position(); }
  const char* position() const { return next_token(); }
  // The text from there to the last token that was passed, which must be a bracket.
  std::string_view since(const char* begin) const { return {begin, last_token() + 1}; }
  // In the chunk, from 1.
  std::uint64_t line() { return line_at(position()); }
  [[noreturn]] void expected(std::string_view what) const { fail(what, token_); }

  // Likewise for the value that was just taken.
  [[noreturn]] void reject(std::string_view wanted) const { fail(wanted, token_ - 1); }

  // These take one token, or one value with all that is in it. To them, null is empty.
  void step() { ++token_; }
  void skip() { token_ = pass(token_, nullptr, {}); }
  // Gives the builder the value, under this key and those below it.
  void add(std::string_view key) { token_ = pass(token_, builder_.find(key), key); }
  // Likewise for all members of an object, under their own keys.
  void add_members() { token_ = pass_members(token_); }
  // A string's content, or a number or a boolean as it is written.
  [[gnu::always_inline]] std::string_view text() {
    return peek() == '"' ? string(token_++, true) : bare_text();
  }
  // A number or a boolean keeps its type.
  Value value();

  // `visit` gets each key, and must take its value.
  template <class Visit>
  [[gnu::always_inline]] void members(const Visit& visit) {
    if (!enter('{', '}', "an object")) return;
    do visit(key());
    while (goes_on('}'));
  }
  template <class Visit>
  [[gnu::always_inline]] void elements(const Visit& visit) {
    if (!enter('[', ']', "an array")) return;
    do visit();
    while (goes_on(']'));
  }
  // The steps of those two. This one says whether there is anything inside.
  [[gnu::always_inline]] bool enter(char opener, char closer, std::string_view what) {
    if (peek() != opener) {
      if (peek() != 'n') expected(what);
      skip();
      return false;
    }
    step();
    if (peek() != closer) return true;
    step();
    return false;
  }
  [[gnu::always_inline]] std::string_view key() {
    if (peek() != '"') expected("a key in double quotes");
    if (text_[token_[1]] != ':') fail("`:`", token_ + 1);
    token_ += 2;
    return string(token_ - 2, true);
  }
  [[gnu::always_inline]] bool goes_on(char closer) {
    const char next = peek();
    if (next != ',' && next != closer) expected(closer == '}' ? "`,` or `}`" : "`,` or `]`");
    step();
    return next == ',';
  }

  // The next value as `text` gives it, without taking it.
  std::string_view peek_text();
  Mark mark();
  // Skips a value that can be understood only after what follows it.
  Mark put_off();
  template <class Read>
  void revisit(const Mark& earlier, const Read& read) {
    const Mark here = mark();
    seek(earlier);
    read();
    seek(here);
  }

 private:
  void load(const Chunk& chunk);
  std::string_view sound_part(std::string_view text);
  [[noreturn]] void refuse(const Fault& fault, const Chunk& chunk);
  std::string_view bare_text();
  std::uint64_t line_at(const char* at);
  void seek(const Mark& mark);

  const char* next_break_ = nullptr;
  std::uint64_t line_ = 1;
  std::uint32_t only_token_ = 0;
  // Of a text that could not be indexed whole: what is wrong after the part that could, and where.
  std::string_view flaw_;
  std::size_t flaw_offset_ = 0;
  bool flaw_is_cut_ = false;
};

}  // namespace abide
