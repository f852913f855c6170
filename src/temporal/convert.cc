#include "temporal/convert.h"

#include <fmt/core.h>

#include <cmath>

#include "base/limits.h"
#include "base/secrets.h"
#include "temporal/arithmetic.h"
#include "trace/formats/hwut_tokens.h"

namespace abide::temporal {
namespace {

using Kind = Datum::Kind;

Datum read_literal(hwut::Cursor& in) {
  if (in.peek() != '[' && in.peek() != '{') return Datum::lasting(from_value(in.scalar(), false));
  Datum container = in.peek() == '[' ? Datum::new_list() : Datum::new_map();
  in.items([&](Value key) {
    Datum item = read_literal(in);
    (container.is(Kind::List) ? container.list().emplace_back()
                              : container.map().insert(from_value(key, false))) = std::move(item);
  });
  return container;
}

// Only JSON's NaN and Infinity can be at fault, as readers have checked the rest.
Datum from_structure(std::string_view text, bool is_json) {
  Arena arena;
  hwut::Cursor in(text, arena);
  in.reads_json = is_json;
  try {
    return read_literal(in);
  } catch (const hwut::Cursor::Fault&) {
    return Datum::view(text);
  }
}

// An id such as "007" or "1e5" stays text until it meets a number.
Datum from_loose_text(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  const bool plain =
      !digits.empty() && is_digit(digits[0]) &&
      (digits.contains('.') || digits == "0" || (digits[0] != '0' && leading_digits(digits) == digits));
  const Value other = plain ? exact_number(text) : as_boolean(Value::text(text));
  return (other.defined() ? from_value(other, false) : Datum::view(text)).loose();
}

// Twelve digits, and an exponent from 1e11 up and below 1e-4.
std::string display_real(double number) {
  if (!std::isfinite(number)) return fmt::format("{}", number);
  const std::string scientific = fmt::format("{:.11e}", number);
  const std::size_t mark = scientific.find('e');
  if (const int exponent = std::stoi(scientific.substr(mark + 1)); exponent >= -4 && exponent < 11) {
    const std::string plain = fmt::format("{:.12g}", number);
    return plain.contains('.') ? plain : plain + ".0";
  }
  std::string digits = scientific.substr(0, scientific.find_last_not_of('0', mark - 1) + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return digits + scientific.substr(mark);
}

void append(std::string& text, const Datum& value, int depth) {
  check_size(text.size());
  if (depth > limits::kJsonDepth)
    throw Fault{
        fmt::format("lists and maps that nest more than {} deep cannot be shown", limits::kJsonDepth)};
  const char* separator = "";
  const auto append_item = [&](const Datum* key, const Datum& item) {
    text += std::exchange(separator, ", ");
    if (key != nullptr) text.append(display(*key)).append(": ");
    append(text, item, depth + 1);
  };
  switch (value.kind()) {
    case Kind::Void: text += "None"; break;
    case Kind::Boolean: text += value.truth() ? "True" : "False"; break;
    case Kind::Count: text += std::to_string(value.count()); break;
    case Kind::Function: text += "function"; break;
    case Kind::List:
      text += '[';
      for (const Datum& item : value.list()) append_item(nullptr, item);
      text += ']';
      break;
    case Kind::Map:
      text += '{';
      value.map().each([&](const Datum& key, const Datum& item) { append_item(&key, item); });
      text += '}';
      break;
    default: value.is_text() ? text += value.text() : text += display_real(value.real());
  }
}

}  // namespace

Datum from_value(Value value, bool loose) {
  switch (value.kind()) {
    case Value::Kind::Undefined: return {};
    case Value::Kind::Boolean: return Datum::boolean(value.is_true());
    case Value::Kind::Real: return Datum::real(value.real());
    case Value::Kind::Integer: return Datum::whole(value.whole());
    case Value::Kind::Numeral: return Datum::whole(value.whole()).loose();
    case Value::Kind::Time: return Datum::exact(value.whole());
    case Value::Kind::Structure: return from_structure(value.text(), loose);
    default: return loose ? from_loose_text(value.text()) : Datum::view(value.text());
  }
}

std::vector<Argument> parse_arguments(std::string_view text) {
  std::vector<Argument> arguments;
  Arena arena;
  for (hwut::Cursor in(text, arena); !in.done(); in.take(',')) {
    const std::string_view name = in.argument_name();
    arguments.push_back({name, read_literal(in)});
  }
  return arguments;
}

std::string display(const Datum& value) {
  std::string text;
  append(text, value, 0);
  return text;
}

std::string exact_digits(const Datum& number) {
  const Int128 size = number.billionths() < 0 ? -number.billionths() : number.billionths();
  std::string digits =
      fmt::format("{}{}.{:09}", number.billionths() < 0 ? "-" : "", size / kBillion, size % kBillion);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return digits;
}

std::string show(std::string_view name, const Datum& value) {
  if (value.is(Kind::Void)) return "void";
  if (is_secret_key(name)) return std::string(kMask);
  if (value.is_text()) return '"' + shorten(excerpt(value.text()), 80) + '"';
  if (value.is_number() || value.is(Kind::Boolean)) return std::string(other_form(value).text());
  return shorten(excerpt(display(value)), 120);
}

}  // namespace abide::temporal
