#include "trace/formats/json_flat.h"

#include <bit>

namespace abide {
namespace {

// The first quote, backslash, control character or byte beyond ASCII. The 0 that ends a chunk is one.
[[gnu::always_inline]] inline const char* end_of_plain(const char* at) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  for (;; at += 8) {
    const std::uint64_t word = load_word(at);
    const std::uint64_t marks = (word | (word - (0x20 * kOnes)) | ((word ^ ('"' * kOnes)) - kOnes) |
                                 ((word ^ ('\\' * kOnes)) - kOnes)) &
                                (0x80 * kOnes);
    if (marks != 0) return at + (std::countr_zero(marks) / 8);
  }
}

const char* past_spaces(const char* at) {
  while (*at == ' ') ++at;
  return at;
}

}  // namespace

[[gnu::always_inline]] inline bool FlatJson::Gap::fits(const char* at) const {
  const auto differs = [&](std::size_t i) { return (load_word(at + (8 * i)) & mask[i]) ^ bytes[i]; };
  std::uint64_t any = differs(0) | differs(1);
  for (std::size_t i = 2; 8 * i < size; ++i) any |= differs(i);
  return any == 0;
}

[[gnu::noinline]] bool FlatJson::learn(Gap& gap, const char* at, bool is_first) {
  Gap made{.bytes{}};
  const char* end = past_spaces(at);
  if (*end == '}' && !is_first) {
    end = past_spaces(end + 1);
    made.line_break = *end == '\r' ? 2 : 1;
    end += made.line_break;
    if (end[-1] != '\n') return false;
  } else {
    if (*end != (is_first ? '{' : ',')) return false;
    const char* const quote = past_spaces(end + 1);
    if (*quote != '"') return false;
    end = end_of_plain(quote + 1);
    if (*end != '"' || *past_spaces(end + 1) != ':') return false;
    made.key = builder_.find({quote + 1, end});
    end = past_spaces(past_spaces(end + 1) + 1);
  }
  made.size = static_cast<std::uint32_t>(end - at);
  if (made.size > sizeof made.bytes) return false;
  for (std::uint32_t i = 0; i < made.size; ++i) {
    made.bytes[i / 8] |= std::uint64_t{static_cast<unsigned char>(at[i])} << (8 * (i % 8));
    made.mask[i / 8] |= std::uint64_t{0xFF} << (8 * (i % 8));
  }
  gap = made;
  ++learned_;
  return true;
}

// Returns its end, or null. The gap after it shows whether that is the end of a token.
[[gnu::always_inline]] inline const char* FlatJson::read_value(const char* at, const Key* key) {
  if (*at == '"') {
    const char* const end = end_of_plain(at + 1);
    if (*end != '"') return nullptr;
    if (key != nullptr) builder_.add(*key, {at + 1, end});
    return end + 1;
  }
  if (const std::size_t length = boolean_length(at); length != 0) {
    if (key != nullptr) builder_.add(*key, Value::boolean(length == 4));
    return at + length;
  }
  const char* end = leading_digits({at, Chunk::kPadding / 2}).end();
  if (end != at && (*at != '0' || end == at + 1) && *end != '.' && !is_letter(*end)) {
    if (key != nullptr) builder_.add(*key, {at, end}, EventBuilder::Token::Number);
    return end;
  }
  while (is_digit(*end) || is_letter(*end) || *end == '.' || *end == '-' || *end == '+') ++end;
  if (end == at) return nullptr;
  scalar({at, end}, key);
  return end;
}

[[gnu::always_inline]] inline const char* FlatJson::read_line(const char* line) {
  const char* at = line;
  for (Gap& gap : gaps_) {
    if (!gap.fits(at) && !learn(gap, at, at == line)) return nullptr;
    at += gap.size;
    if (gap.line_break != 0) {
      builder_.end({line, at - gap.line_break});
      return at;
    }
    at = read_value(at, gap.key);
    if (at == nullptr) return nullptr;
  }
  return nullptr;
}

const char* FlatJson::read(const Chunk& chunk, std::uint64_t& lines) {
  const char* line = chunk.text().begin();
  learned_ = 0;
  try {
    for (; learned_ < lines + gaps_.size(); ++lines) {
      builder_.begin(lines + 1);
      const char* const next = read_line(line);
      if (next == nullptr) break;
      line = next;
    }
  } catch (const Fault&) {
    return line;
  }
  return line;
}

}  // namespace abide
