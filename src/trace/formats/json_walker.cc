#include "trace/formats/json_walker.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/digits.h"
#include "base/limits.h"
#include "trace/formats/lines.h"

namespace abide {
namespace {

const char* find_backslash(const char* from, const char* end) {
  const void* found = std::memchr(from, '\\', static_cast<std::size_t>(end - from));
  return found != nullptr ? static_cast<const char*>(found) : end;
}

const char* skip_digits(const char* at, const char* end) { return leading_digits({at, end}).end(); }

bool is_number(std::string_view text) {
  const char* end = text.end();
  const char* first = text.begin() + (text[0] == '-' ? 1 : 0);
  const char* at = skip_digits(first, end);
  if (at == first || (*first == '0' && at != first + 1)) return false;
  if (at != end && *at == '.') {
    first = at + 1;
    at = skip_digits(first, end);
    if (at == first) return false;
  }
  if (at == end) return true;
  if ((*at | 0x20) != 'e' || at + 1 == end) return false;
  ++at;
  first = at + (*at == '+' || *at == '-' ? 1 : 0);
  return first != end && skip_digits(first, end) == end;
}

// journald writes a message that holds control characters as an array of its bytes.
std::string_view as_bytes(std::string_view array, Arena& arena) {
  std::string bytes;
  for (const std::string_view element : split(array.substr(1, array.size() - 2), ',')) {
    const Value byte = parse_number(trim(element));
    if (!byte.is_whole() || byte.whole() < 0 || byte.whole() > UINT8_MAX) return array;
    bytes += static_cast<char>(byte.whole());
  }
  return without_colours(arena.copy(bytes), arena);
}

}  // namespace

void JsonWalker::start(std::string_view text) {
  text_ = text.data();
  end_ = text.end();
  next_backslash_ = find_backslash(text_, end_);
  token_ = index_.tokens();
}

bool JsonWalker::load(std::string_view text) {
  if (index_.build(text) != JsonIndex::Fault::None) return false;
  start(text);
  return true;
}

bool JsonWalker::try_object() {
  try {
    if (*next_token() != '{') return false;
    token_ = object(token_, 0, true, 1);
    return true;
  } catch (const Fault&) {
    return false;
  }
}

void JsonWalker::read_record(std::string_view record, bool may_be_cut) {
  switch (index_.build(record)) {
    case JsonIndex::Fault::None: break;
    case JsonIndex::Fault::NotUtf8: require_utf8(record, true); break;
    case JsonIndex::Fault::ControlCharacter:
      throw Error("a JSON string holds a raw control character or line break");
    default: malformed("the record ends inside a JSON string", may_be_cut);
  }
  start(record);
  try {
    token_ = object(token_, 0, true, 1);
    if (next_token() != end_) throw Fault{"the end of the record", next_token()};
  } catch (const Fault& fault) {
    if (fault.at >= end_) malformed("the record ends before its JSON object does", may_be_cut);
    throw Error(fmt::format("malformed JSON at byte {} of the record: expected {}", fault.at - text_ + 1,
                            fault.expected));
  }
}

void JsonWalker::fail(std::string_view expected, Token token) const { throw Fault{expected, text_ + *token}; }

[[gnu::noinline]] std::string_view JsonWalker::escaped_string(std::string_view raw, bool decode) {
  for (const char* at = next_backslash_; at < raw.end();
       at = next_backslash_ = find_backslash(at + 2, end_)) {
    const bool hex = at[1] == 'u' && raw.end() - at >= 6 &&
                     std::all_of(at + 2, at + 6, [](unsigned char c) { return std::isxdigit(c) != 0; });
    if (!hex && !std::string_view("\"\\/bfnrt").contains(at[1])) throw Fault{"a valid escape", at};
  }
  return decode ? unescape(raw, builder_.arena()) : raw;
}

[[gnu::always_inline]] inline const Key* JsonWalker::find(std::size_t prefix, std::string_view name) {
  return prefix == 0 ? builder_.find(name) : find_nested(prefix, name);
}

[[gnu::noinline]] const Key* JsonWalker::find_nested(std::size_t prefix, std::string_view name) {
  path_.resize(prefix);
  return builder_.find(path_.append(name));
}

void JsonWalker::word(std::string_view text, const Key* key) {
  const bool boolean = same_text(text, "true") || same_text(text, "false");
  // Python's json module writes these three.
  if (boolean || text == "NaN" || text == "Infinity" || text == "-Infinity") {
    if (key != nullptr)
      builder_.add(*key, text, boolean ? EventBuilder::Token::Boolean : EventBuilder::Token::Number);
  } else if (text != "null") {
    throw Fault{"a value", text.end() == end_ ? end_ : text.begin()};
  }
}

[[gnu::always_inline]] inline JsonWalker::Token JsonWalker::value(Token token, const Key* key,
                                                                  std::size_t prefix, std::string_view name,
                                                                  int depth) {
  const char* begin = text_ + *token;
  if (*begin == '"') {
    if (key != nullptr) {
      builder_.add(*key, string(token, true));
    } else if (next_backslash_ < text_ + token[1]) {
      string(token, false);
    }
    return token + 1;
  }
  if (*begin == '{' || *begin == '[') return container(token, key, prefix, name, depth);
  if (begin == end_) fail("a value", token);
  const char* end = text_ + token[1];
  if (const auto size = static_cast<std::size_t>(end - begin);
      *begin > '9' && size >= 4 && boolean_length(begin) == size) {
    if (key != nullptr) builder_.add(*key, Value::boolean(size == 4));
    return token + 1;
  }
  if (*begin != '0' && all_digits({begin, end})) {
    if (key != nullptr) builder_.add(*key, {begin, end}, EventBuilder::Token::Number);
    return token + 1;
  }
  scalar({begin, end}, key);
  return token + 1;
}

JsonWalker::Token JsonWalker::pass(Token token, const Key* key, std::string_view name) {
  return value(token, key, 0, name, 1);
}

[[gnu::noinline]] void JsonWalker::scalar(std::string_view text, const Key* key) {
  text = trim(text);
  if (is_letter(text[0]) || !is_number(text)) {
    word(text, key);
  } else if (key != nullptr) {
    builder_.add(*key, text, EventBuilder::Token::Number);
  }
}

JsonWalker::Token JsonWalker::container(Token token, const Key* key, std::size_t prefix,
                                        std::string_view name, int depth) {
  if (depth >= limits::kJsonDepth)
    throw Error(fmt::format("JSON may nest at most {} deep", limits::kJsonDepth));
  const bool listen = key != nullptr && key->is_parent;
  if (listen) {
    path_.resize(prefix);
    path_.append(name).push_back('.');
  }
  const char* begin = text_ + *token;
  const Token next = *begin == '{' ? object(token, path_.size(), listen, depth + 1)
                                   : array(token, path_.size(), listen, depth + 1);
  const std::string_view text(begin, text_ + next[-1] + 1);
  if (key == nullptr) return next;
  if (*begin == '[' && name == "MESSAGE") {
    builder_.add(*key, as_bytes(text, builder_.arena()));
  } else if (!builder_.wants_every_key()) {
    builder_.add_structure(*key, text);
  }
  return next;
}

JsonWalker::Token JsonWalker::object(Token token, std::size_t prefix, bool listen, int depth) {
  const char* const text = text_;
  if (text[*++token] == '}') return token + 1;
  while (true) {
    if (text[*token] != '"') fail("a key in double quotes", token);
    if (text[token[1]] != ':') fail("`:`", token + 1);
    const std::string_view name = string(token, listen);
    token = value(token + 2, listen ? find(prefix, name) : nullptr, prefix, name, depth);
    if (text[*token] == '}') return token + 1;
    if (text[*token] != ',') fail("`,` or `}`", token);
    ++token;
  }
}

JsonWalker::Token JsonWalker::array(Token token, std::size_t prefix, bool listen, int depth) {
  if (text_[*++token] == ']') return token + 1;
  for (std::size_t index = 0;; ++index) {
    const std::string name = listen ? std::to_string(index) : std::string();
    token = value(token, listen ? find(prefix, name) : nullptr, prefix, name, depth);
    if (text_[*token] == ']') return token + 1;
    if (text_[*token] != ',') fail("`,` or `]`", token);
    ++token;
  }
}

}  // namespace abide
