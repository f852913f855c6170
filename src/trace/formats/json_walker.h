// Walks the tokens of JSON records. It checks all of the grammar, and decodes only the wanted values.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "trace/builder.h"
#include "trace/formats/json_index.h"

namespace abide {

class JsonWalker {
 public:
  explicit JsonWalker(EventBuilder& builder) : builder_(builder) {}

  // Adds the members of the one object that `record` holds. The byte after it must start no token.
  // If it `may_be_cut`, an object that only ends early throws CutShort.
  void read_record(std::string_view record, bool may_be_cut);

  // For many records at once, which is faster. False if the text has a fault, without saying where.
  bool load(std::string_view text);
  const char* next_token() const { return text_ + *token_; }
  const char* last_token() const { return text_ + token_[-1]; }

  // Adds the members of the object at the next token. False if it is malformed.
  bool try_object();

 protected:
  struct Fault {
    std::string_view expected;
    const char* at;
  };
  using Token = const std::uint32_t*;

  // Of `true` or `false` there, or 0. Signals flip at random, so telling the two apart takes no branch.
  [[gnu::always_inline]] static std::size_t boolean_length(const char* at) {
    const auto word = [](const char* text) { return load_word<std::uint32_t>(text); };
    const std::size_t skip = *at == 'f' ? 1 : 0;
    return word(at + skip) == word(&"truealse"[4 * skip]) ? 4 + skip : 0;
  }

  void start(std::string_view text);
  // For a value or an object that is part of something else.
  Token pass(Token token, const Key* key, std::string_view name);
  Token pass_members(Token token) { return object(token, 0, true, 1); }
  // `prefix` is the length of the keys above in `path_`, and `listen` says whether any key here is wanted.
  Token object(Token token, std::size_t prefix, bool listen, int depth);
  Token array(Token token, std::size_t prefix, bool listen, int depth);
  Token value(Token token, const Key* key, std::size_t prefix, std::string_view name, int depth);
  Token container(Token token, const Key* key, std::size_t prefix, std::string_view name, int depth);
  const Key* find(std::size_t prefix, std::string_view name);
  [[gnu::always_inline]] std::string_view string(Token token, bool decode) {
    const char* begin = text_ + token[0] + 1;
    const char* end = text_ + token[1] - 1;
    while (*end != '"') --end;
    return next_backslash_ < end ? escaped_string({begin, end}, decode) : std::string_view(begin, end);
  }
  std::string_view escaped_string(std::string_view raw, bool decode);
  const Key* find_nested(std::size_t prefix, std::string_view name);
  // Any value but a string, a container or a short whole number, with the blanks after it.
  void scalar(std::string_view text, const Key* key);
  void word(std::string_view text, const Key* key);
  [[noreturn]] void fail(std::string_view expected, Token token) const;

  EventBuilder& builder_;
  JsonIndex index_;
  const char* text_ = nullptr;
  const char* end_ = nullptr;
  const char* next_backslash_ = nullptr;
  Token token_ = nullptr;
  std::string path_;
};

}  // namespace abide
