#include "trace/formats/can_frame.h"

#include <algorithm>

#include "base/digits.h"
#include "base/hex.h"

namespace abide {
namespace {

constexpr std::uint32_t kErrorFlag = 1U << 29;

std::string_view take_word(std::string_view& text) {
  const char* end = std::find_if(text.begin(), text.end(), is_blank);
  const std::string_view word(text.begin(), end);
  text = trim({end, text.end()});
  return word;
}

// What lies between the brackets, if the text starts with them.
std::string_view take_bracketed(std::string_view& text, char opener, char closer) {
  const std::size_t end = text.starts_with(opener) ? text.find(closer) : std::string_view::npos;
  if (end == std::string_view::npos) return {};
  const std::string_view inside = trim(text.substr(1, end - 1));
  text = trim(text.substr(end + 1));
  return inside;
}

bool set_id(std::string_view digits, CanFrame& frame) {
  const auto id = parse_hex(digits);
  if (!id || digits.empty() || digits.size() > 8) return false;
  frame.id_digits = digits;
  frame.error = (*id & kErrorFlag) != 0;
  frame.id = static_cast<std::uint32_t>(*id) & (kErrorFlag - 1);
  frame.extended = (digits.size() > 3 || frame.id > 0x7FF) && !frame.error;
  return true;
}

bool take_byte(std::string_view& text, CanFrame& frame) {
  if (text.size() < 2 || !is_hex(text[0]) || !is_hex(text[1]) || frame.length == frame.bytes.size())
    return false;
  frame.bytes[frame.length++] = static_cast<std::uint8_t>(*parse_hex(text.substr(0, 2)));
  text.remove_prefix(2);
  return true;
}

// After the `#`: "DEADBEEF", "R", "R4", or for CAN FD another `#` and a digit of flags first.
bool parse_log_data(std::string_view text, CanFrame& frame) {
  frame.fd = text.starts_with('#');
  if (frame.fd && (text.size() < 2 || !is_hex(text[1]))) return false;
  text.remove_prefix(frame.fd ? 2 : 0);
  frame.remote = !frame.fd && (text.starts_with('R') || text.starts_with('r'));
  if (frame.remote) {
    frame.length = text.size() > 1 && is_digit(text[1]) ? static_cast<std::size_t>(text[1] - '0') : 0;
    text.remove_prefix(text.size() > 1 && is_digit(text[1]) ? 2 : 1);
  }
  while (!frame.remote && take_byte(text, frame)) text.remove_prefix(text.starts_with('.') ? 1 : 0);
  // A length code above 8 follows after `_`, and the direction after a blank.
  if (text.size() >= 2 && text[0] == '_') text.remove_prefix(2);
  return (text.empty() || trim(text) == "R" || trim(text) == "T") && (frame.fd || frame.length <= 8);
}

// "[4] DE AD BE EF", which the bytes as text may follow.
bool parse_screen_data(std::string_view text, CanFrame& frame) {
  const std::string_view digits = take_bracketed(text, '[', ']');
  const std::uint64_t length = parse_digits(digits);
  frame.fd = digits.size() == 2;
  frame.remote = text.starts_with("remote request");
  if (frame.remote) frame.length = length;
  while (frame.length < length && take_byte(text, frame)) text = trim(text);
  return length <= frame.bytes.size() && frame.length == length &&
         (text.empty() || frame.remote || text.starts_with('\'') || text.starts_with("ERRORFRAME"));
}

}  // namespace

bool parse_can_frame(std::string_view line, CanFrame& frame) {
  frame.length = 0;
  frame.interface = {};
  frame.time = take_bracketed(line, '(', ')');
  if (const std::string_view id = take_bracketed(line, '<', '>'); id.starts_with("0x"))
    return set_id(id.substr(2), frame) && parse_screen_data(line, frame);
  frame.interface = take_word(line);
  // With -x, the direction and two flags.
  if (line.starts_with("RX ") || line.starts_with("TX ")) {
    for (int i = 0; i < 3; ++i) take_word(line);
  }
  const char* id_end = std::find_if_not(line.begin(), line.end(), is_hex);
  const std::string_view rest(id_end, line.end());
  if (!set_id({line.begin(), id_end}, frame)) return false;
  return rest.starts_with('#') ? parse_log_data(rest.substr(1), frame) : parse_screen_data(trim(rest), frame);
}

}  // namespace abide
