#include "trace/formats/lines.h"

#include <charconv>
#include <optional>

#include "io/text_file.h"
#include "trace/batch.h"

namespace abide {
namespace {

std::size_t escape_sequence_length(std::string_view text) {
  if (!text.starts_with("\x1B[")) return text.starts_with("\x1B(B") ? 3 : 1;
  std::size_t length = 2;
  while (length < text.size() && text[length] >= ' ' && text[length] < '@') ++length;
  return std::min(length + 1, text.size());
}

// The number after an escape such as `\u`.
std::optional<std::uint32_t> take_hex(std::string_view& text, std::string_view escape, std::size_t digits) {
  if (!text.starts_with(escape) || text.size() < escape.size() + digits) return std::nullopt;
  const char* begin = text.data() + escape.size();
  std::uint32_t number = 0;
  if (std::from_chars(begin, begin + digits, number, 16).ptr != begin + digits) return std::nullopt;
  text.remove_prefix(escape.size() + digits);
  return number;
}

// JavaScript writes half a surrogate pair where it cuts a string, which becomes the replacement character.
std::uint32_t join_surrogates(std::uint32_t first, std::string_view& text) {
  if (first < 0xD800 || first > 0xDFFF) return first;
  std::string_view ahead = text;
  const std::uint32_t second = take_hex(ahead, "\\u", 4).value_or(0);
  if (first > 0xDBFF || second < 0xDC00 || second > 0xDFFF) return 0xFFFD;
  text = ahead;
  return 0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00);
}

char* put_utf8(std::uint32_t code, char* out) {
  const int tail = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  *out++ = static_cast<char>((tail == 0 ? 0 : 0xFF80U >> tail) | (code >> (6 * tail)));
  for (int i = tail - 1; i >= 0; --i) *out++ = static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
  return out;
}

}  // namespace

std::string_view trim_record(const Line& line) {
  std::string_view record = trim(line.text);
  // Files that were joined keep their byte order marks.
  if (record.starts_with("\xEF\xBB\xBF")) record = trim(record.substr(3));
  if (record.ends_with('\0')) malformed("the line ends in zero bytes", !line.terminated());
  return record.starts_with('#') ? std::string_view() : record;
}

void require_utf8(std::string_view record, bool terminated) {
  if (is_utf8(record)) return;
  const std::size_t lead = record.size() - 1;
  std::size_t whole = lead;
  while (whole > 0 && lead - whole < 3 && is_continuation_byte(record[whole])) --whole;
  malformed("the record is not UTF-8", !terminated && is_utf8(record.substr(0, whole)),
            "save the file as UTF-8, or convert it, as in `iconv -f WINDOWS-1252 -t UTF-8`");
}

std::string_view without_colours(std::string_view text, Arena& arena) {
  if (!text.contains('\x1B')) return text;
  char* const plain = static_cast<char*>(arena.allocate(text.size()));
  char* out = plain;
  while (!text.empty()) {
    const std::size_t kept = text.copy(out, text.find('\x1B'));
    out += kept;
    text.remove_prefix(kept);
    if (!text.empty()) text.remove_prefix(escape_sequence_length(text));
  }
  return {plain, out};
}

std::string_view unescape(std::string_view text, Arena& arena) {
  constexpr std::string_view kLetters = "\"\\/bfnrt";
  constexpr std::string_view kMeanings = "\"\\/\b\f\n\r\t";
  char* const plain = static_cast<char*>(arena.allocate(text.size()));
  char* out = plain;
  while (!text.empty()) {
    const std::size_t kept = text.copy(out, text.find('\\'));
    out += kept;
    text.remove_prefix(kept);
    if (text.empty()) break;
    if (const auto code = take_hex(text, "\\u", 4)) {
      out = put_utf8(join_surrogates(*code, text), out);
    } else if (const auto byte = take_hex(text, "\\x", 2)) {
      *out++ = static_cast<char>(*byte);
    } else {
      const std::size_t letter = text.size() > 1 ? kLetters.find(text[1]) : std::string_view::npos;
      *out++ = letter != std::string_view::npos ? kMeanings[letter] : '\\';
      text.remove_prefix(letter != std::string_view::npos ? 2 : 1);
    }
  }
  return {plain, out};
}

}  // namespace abide
