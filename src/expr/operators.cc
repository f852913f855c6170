#include "expr/operators.h"

#include <cmath>

namespace abide {
namespace {

constexpr int kBits = 127;

Value finite(long double number, bool is_time) {
  if (is_time)
    return std::abs(number) < 0x1p119L ? Value::time(static_cast<Int128>(std::round(number))) : Value();
  const auto real = static_cast<double>(number);
  return std::isfinite(real) ? Value::real(real) : Value();
}

bool gives_time(Op op, Value a, Value b) {
  if (op == Op::Multiply) return a.is_time() != b.is_time();
  if (op == Op::Divide) return a.is_time() && !b.is_time();
  return a.is_time() || b.is_time();
}

// Nothing where the result is not whole, or too large.
std::optional<Int128> exactly(Op op, Int128 a, Int128 b) {
  Int128 result = 0;
  bool fits = true;
  switch (op) {
    case Op::Add: fits = !__builtin_add_overflow(a, b, &result); break;
    case Op::Subtract: fits = !__builtin_sub_overflow(a, b, &result); break;
    case Op::Multiply: fits = !__builtin_mul_overflow(a, b, &result); break;
    case Op::Divide: return b > 0 && a % b == 0 ? std::optional(a / b) : std::nullopt;
    case Op::Remainder: return b == 0 ? std::nullopt : std::optional(b == -1 ? 0 : a % b);
    case Op::BitAnd: return a & b;
    case Op::BitOr: return a | b;
    case Op::ShiftLeft:
      fits = b >= 0 && b < kBits && !__builtin_mul_overflow(a, Int128{1} << b, &result);
      break;
    default: return b < 0 ? std::nullopt : std::optional(a >> (b < kBits ? b : kBits));
  }
  return fits ? std::optional(result) : std::nullopt;
}

// Plain numbers round as doubles do, and times need the 64 bits of a long double.
template <class Real>
Real roughly(Op op, Value left, Value right) {
  const auto real = [](Value x) { return x.is_whole() ? static_cast<Real>(x.whole()) : Real{x.real()}; };
  switch (op) {
    case Op::Add: return real(left) + real(right);
    case Op::Subtract: return real(left) - real(right);
    case Op::Multiply: return real(left) * real(right);
    default: return real(left) / real(right);
  }
}

// Spreadsheets write whole numbers as "12.0".
Value as_whole(Value number) {
  if (number.is_whole()) return number;
  const double real = number.real();
  return real == std::trunc(real) && std::abs(real) < 0x1p119 ? Value::integer(static_cast<Int128>(real))
                                                              : Value();
}

}  // namespace

Value apply(Op op, Value left, Value right) {
  Value a = as_number(left);
  Value b = as_number(right);
  if (!a.defined() || !b.defined()) return {};
  const bool needs_whole = op >= Op::Remainder;
  if (needs_whole) {
    a = as_whole(a);
    b = as_whole(b);
  }
  const bool is_time = gives_time(op, a, b);
  if (a.is_whole() && b.is_whole()) {
    if (const auto result = exactly(op, a.whole(), b.whole()); result && Value::fits(*result)) {
      return is_time ? Value::time(*result) : Value::integer(*result);
    }
  }
  if (needs_whole) return {};
  return finite(is_time ? roughly<long double>(op, a, b) : roughly<double>(op, a, b), is_time);
}

Value apply(Op op, Value operand) {
  const Value number = as_number(operand);
  if (!number.defined()) return {};
  switch (op) {
    case Op::Square: return apply(Op::Multiply, number, number);
    case Op::Sqrt: return finite(std::sqrt(number.real()), false);
    default:
      return op == Op::Abs && number.real() >= 0 ? number : apply(Op::Subtract, Value::integer(0), number);
  }
}

std::partial_ordering order(Value left, Value right) {
  const Value a = as_number(left);
  const Value b = as_number(right);
  if (a.defined() && b.defined()) return compare_numbers(a, b);
  if (left.is_text() && right.is_text()) return left.text() <=> right.text();
  const auto is_text = [](Value value) { return value.is_text() || value.kind() == Value::Kind::Numeral; };
  if (is_text(left) && is_text(right)) return to_string(left) <=> to_string(right);
  return std::partial_ordering::unordered;
}

bool mixes_units(Value left, Value right) {
  if (!left.is_number() || !right.is_number() || left.is_time() == right.is_time()) return false;
  return (left.is_time() ? right : left).real() != 0;
}

}  // namespace abide
