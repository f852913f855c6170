#include "temporal/arithmetic.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/limits.h"
#include "temporal/convert.h"

namespace abide::temporal {
namespace {

using Kind = Datum::Kind;

[[noreturn]] void refuse_operands(Operator op, const Datum& a, const Datum& b) {
  constexpr std::array<std::string_view, 19> kSigns{"+",  "-", "*",  "/",  "%",     "**", "<<",
                                                    ">>", "&", "|",  "^",  "==",    "!=", "<",
                                                    "<=", ">", ">=", "in", "not in"};
  throw Fault{fmt::format("`{}` does not apply to {} and {}", kSigns[static_cast<std::size_t>(op)],
                          describe_kind(a), describe_kind(b))};
}

bool fits_word(Int128 number) { return static_cast<std::int64_t>(number) == number; }

// Nearly always one operand is a time and the other a whole number.
[[gnu::always_inline]] inline std::optional<Int128> billionths_of(const Datum& number) {
  if (number.is(Kind::Exact)) return number.billionths();
  const double real = number.real();
  if (std::abs(real) < 9e9 && static_cast<double>(static_cast<std::int64_t>(real)) == real)
    return static_cast<std::int64_t>(real) * kBillion;
  return in_billionths(number);
}

// It has the sign of the divisor.
template <class Number>
Number modulo(Number rest, Number divisor) {
  return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

// Nothing where the result is not whole, or too large.
[[gnu::always_inline]] inline std::optional<Int128> exactly(Operator op, Int128 a, Int128 b) {
  Int128 product = 0;
  switch (op) {
    case Operator::Add: return a + b;
    case Operator::Subtract: return a - b;
    case Operator::Multiply:
      return __builtin_mul_overflow(a, b, &product) ? std::nullopt : std::optional(product);
    case Operator::Modulo:
      return modulo<Int128>(fits_word(a) && fits_word(b) && b > 0
                                ? static_cast<std::int64_t>(a) % static_cast<std::int64_t>(b)
                                : a % b,
                            b);
    default: return std::nullopt;
  }
}

double roughly(Operator op, double a, double b) {
  switch (op) {
    case Operator::Add: return a + b;
    case Operator::Subtract: return a - b;
    case Operator::Multiply: return a * b;
    case Operator::Divide: return a / b;
    case Operator::Modulo: return modulo(std::fmod(a, b), b) + 0.0;
    default: break;
  }
  const double power = std::pow(a, b);
  if (!std::isfinite(power)) throw Fault{fmt::format("{} ** {} has no result", a, b)};
  return power;
}

Datum on_numbers(Operator op, const Datum& a, const Datum& b) {
  if ((op == Operator::Divide || op == Operator::Modulo) && !b.truth()) throw Fault{"division by zero"};
  if (a.is(Kind::Count) && b.is(Kind::Count)) {
    if (const auto result = exactly(op, a.count(), b.count()); result && fits_word(*result))
      return Datum::count(static_cast<std::int64_t>(*result));
  } else if (a.is(Kind::Exact) || b.is(Kind::Exact)) {
    const auto x = billionths_of(a);
    const auto y = billionths_of(b);
    const auto result = x && y ? exactly(op, *x, *y) : std::nullopt;
    if (result && op != Operator::Multiply) return Datum::exact(*result);
    if (result && *result % kBillion == 0) return Datum::exact(*result / kBillion);
  }
  return Datum::real(roughly(op, a.real(), b.real()));
}

Int128 as_bits(const Datum& number) {
  const auto billionths = in_billionths(number);
  if (!billionths || *billionths % kBillion != 0 || *billionths / kBillion > UINT64_MAX ||
      *billionths / kBillion < INT64_MIN)
    throw Fault{fmt::format("{} is not a whole number of 64 bits", number.real())};
  return *billionths / kBillion;
}

// The result is signed if an operand is negative.
Datum on_bits(Operator op, const Datum& a, const Datum& b) {
  const Int128 x = as_bits(a);
  const Int128 y = as_bits(b);
  if (op <= Operator::ShiftRight && y < 0) throw Fault{"a shift by a negative number"};
  Int128 bits = x ^ y;
  if (op == Operator::ShiftLeft) bits = y < 64 ? static_cast<std::uint64_t>(x) << y : 0;
  if (op == Operator::ShiftRight) bits = x >> std::min<Int128>(y, 64);
  if (op == Operator::BitAnd || op == Operator::BitOr) bits = op == Operator::BitAnd ? x & y : x | y;
  if (x < 0 || y < 0) bits = static_cast<std::int64_t>(bits);
  return a.is(Kind::Count) && b.is(Kind::Count) && fits_word(bits)
             ? Datum::count(static_cast<std::int64_t>(bits))
             : Datum::whole(bits);
}

// Tries again with a loose operand, or the text beside one, in its other form.
template <class Retry>
auto with_other_form(const Datum& a, const Datum& b, const Retry& retry)
    -> std::optional<decltype(retry(a, b))> {
  if (!a.is_loose() && !b.is_loose()) return std::nullopt;
  const Datum x = a.is_text() ? other_form(a) : a;
  const Datum y = b.is_text() ? other_form(b) : b;
  const bool changed = (a.is_text() || b.is_text()) && !x.is(Kind::Void) && !y.is(Kind::Void);
  return changed ? std::optional(retry(x, y)) : std::nullopt;
}

[[gnu::noinline]] Datum on_others(Operator op, const Datum& a, const Datum& b) {
  if (a.is(Kind::Void) || b.is(Kind::Void)) return {};
  const auto is_own_text = [](const Datum& value) { return value.is_text() && !value.is_loose(); };
  const bool joins = op == Operator::Add && (is_own_text(a) || is_own_text(b));
  if (auto result = joins ? std::nullopt : with_other_form(a, b, [&](const Datum& x, const Datum& y) {
        return calculate(op, x, y);
      }))
    return *result;
  const Datum x = !a.is_text() && a.is_loose() ? other_form(a) : a;
  const Datum y = !b.is_text() && b.is_loose() ? other_form(b) : b;
  if (op == Operator::Add && x.is_text() && y.is_text() && (a.is_text() || b.is_text()))
    return Datum::text(std::string(x.text()).append(y.text()));
  if (op == Operator::Add && a.is(Kind::List) && b.is(Kind::List)) {
    std::vector<Datum> both = a.list();
    both.insert(both.end(), b.list().begin(), b.list().end());
    return Datum::new_list(std::move(both));
  }
  if (op < Operator::BitAnd || !a.is(Kind::Boolean) || !b.is(Kind::Boolean)) refuse_operands(op, a, b);
  return Datum::boolean(on_bits(op, Datum::count(a.count()), Datum::count(b.count())).truth());
}

std::partial_ordering order_numbers(const Datum& a, const Datum& b) {
  if (a.is(Kind::Exact) || b.is(Kind::Exact)) {
    const auto x = billionths_of(a);
    const auto y = billionths_of(b);
    if (x && y) return *x <=> *y;
  }
  return a.real() <=> b.real();
}

[[gnu::noinline]] std::partial_ordering order_others(Operator op, const Datum& a, const Datum& b) {
  if (a.is(Kind::Void) || b.is(Kind::Void)) return std::partial_ordering::unordered;
  if (a.is_text() && b.is_text()) return a.text() <=> b.text();
  const auto numbers = with_other_form(a, b, [&](const Datum& x, const Datum& y) {
    if (!x.is_number() || !y.is_number()) refuse_operands(op, a, b);
    return order_numbers(x, y);
  });
  if (!numbers) refuse_operands(op, a, b);
  return *numbers;
}

bool contains(const Datum& container, const Datum& item) {
  if (container.is(Kind::Map)) return container.map().find(item) != nullptr;
  if (container.is(Kind::List))
    return std::ranges::any_of(container.list(), [&](const Datum& other) { return equal(item, other); });
  if (container.is(Kind::Void) || (container.is_text() && item.is(Kind::Void))) return false;
  if (!container.is_text() || !item.is_text()) refuse_operands(Operator::In, item, container);
  return container.text().contains(item.text());
}

bool equal_containers(const Datum& a, const Datum& b, int depth) {
  if (a.same_object(b)) return true;
  if (depth > limits::kJsonDepth)
    throw Fault{
        fmt::format("lists and maps that nest more than {} deep cannot be compared", limits::kJsonDepth)};
  if (a.is(Kind::List))
    return std::ranges::equal(a.list(), b.list(),
                              [&](const Datum& x, const Datum& y) { return equal(x, y, depth + 1); });
  bool same = a.is(Kind::Map) && a.map().size() == b.map().size();
  if (!same) return false;
  a.map().each([&](const Datum& key, const Datum& value) {
    const Datum* other = b.map().find(key);
    same = same && other != nullptr && equal(value, *other, depth + 1);
  });
  return same;
}

}  // namespace

std::optional<Int128> in_billionths(const Datum& number) {
  if (number.is(Kind::Exact)) return number.billionths();
  if (number.is(Kind::Count)) return Int128{number.count()} * kBillion;
  const double real = number.real();
  if (!(std::abs(real) < 0x1p63)) return std::nullopt;
  if (const auto whole = static_cast<std::int64_t>(real); static_cast<double>(whole) == real)
    return Int128{whole} * kBillion;
  if (std::abs(real) < 1e6) {
    const auto scaled = static_cast<std::int64_t>((real * kBillion) + (real < 0 ? -0.5 : 0.5));
    return static_cast<double>(scaled) / kBillion == real ? std::optional<Int128>(scaled) : std::nullopt;
  }
  const auto scaled = scale_decimal(fmt::format("{}", real), std::chrono::seconds(1));
  return scaled ? std::optional<Int128>(scaled->count()) : std::nullopt;
}

Datum other_form(const Datum& value) {
  if (value.is(Kind::Boolean)) return Datum::view(value.truth() ? "true" : "false");
  if (value.is_number())
    return Datum::text(value.is(Kind::Exact) ? exact_digits(value) : fmt::format("{}", value.real()));
  if (!value.is_text()) return {};
  const Value number = as_number(Value::text(value.text()));
  return from_value(number.defined() ? number : as_boolean(Value::text(value.text())), false);
}

Datum calculate(Operator op, const Datum& left, const Datum& right) {
  if (!left.is_number() || !right.is_number()) return on_others(op, left, right);
  return op >= Operator::ShiftLeft ? on_bits(op, left, right) : on_numbers(op, left, right);
}

bool equal(const Datum& a, const Datum& b, int depth) {
  if (a.is_number() && b.is_number()) return order_numbers(a, b) == 0;
  if (a.is_text() && b.is_text()) return same_text(a.text(), b.text());
  if (a.kind() != b.kind())
    return with_other_form(a, b, [](const Datum& x, const Datum& y) { return equal(x, y); }).value_or(false);
  return a.kind() <= Kind::Boolean ? a.truth() == b.truth() : equal_containers(a, b, depth);
}

bool relate(Operator op, const Datum& left, const Datum& right) {
  if (op <= Operator::NotEqual) return equal(left, right) == (op == Operator::Equal);
  if (op >= Operator::In) return contains(right, left) == (op == Operator::In);
  const std::partial_ordering order =
      left.is_number() && right.is_number() ? order_numbers(left, right) : order_others(op, left, right);
  if (op <= Operator::LessEqual) return op == Operator::Less ? order < 0 : order <= 0;
  return op == Operator::Greater ? order > 0 : order >= 0;
}

}  // namespace abide::temporal
