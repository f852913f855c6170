#include "logic/values/calculator.h"

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "logic/datatypes/builtins.h"
#include "logic/values/dates.h"

namespace abide::logic {
namespace {

constexpr std::string_view kTooLong = "the number has more than 10,000 digits";
static_assert(limits::kNumberDigits == 10'000);

bool is_end(Term term) { return term == Terms::least() || term == Terms::greatest(); }

// No value where the general way is needed.
Term on_small(Operation operation, Term a, Term b) {
  if (operation == Operation::Add) return Term::small(a.hundredths() + b.hundredths());
  if (operation == Operation::Subtract) return Term::small(a.hundredths() - b.hundredths());
  const bool whole = a.is_small_whole() && b.is_small_whole();
  if (operation == Operation::Multiply) {
    if (whole) return Term::small_whole(a.whole() * b.whole());
    std::int64_t product = 0;
    const bool overflows = __builtin_mul_overflow(a.hundredths(), b.hundredths(), &product);
    return !overflows && product % 100 == 0 ? Term::small(product / 100) : Term();
  }
  if (!whole || b.whole() == 0) return {};
  if (operation == Operation::Modulo) return Term::small_whole(a.whole() % b.whole());
  return operation == Operation::Divide && a.whole() % b.whole() == 0
             ? Term::small_whole(a.whole() / b.whole())
             : Term();
}

}  // namespace

std::span<const Builtin> builtins() {
  static constexpr std::array<Builtin, 12> kAll{{{"@rif", Operation::Rif, 1, kAnyNumber + 1},
                                                 {"round", Operation::Round, 1, 3},
                                                 {"floor", Operation::Floor, 1, 1},
                                                 {"ceil", Operation::Ceil, 1, 1},
                                                 {"@year", Operation::Year, 1, 1},
                                                 {"@month", Operation::Month, 1, 1},
                                                 {"@day", Operation::Day, 1, 1},
                                                 {"@weekday", Operation::Weekday, 1, 1},
                                                 {"@date", Operation::MakeDate, 3, 3},
                                                 {"@add_months", Operation::AddMonths, 2, 2},
                                                 {"@months_between", Operation::MonthsBetween, 2, 2},
                                                 {"@years_between", Operation::YearsBetween, 2, 2}}};
  return kAll;
}

Term Calculator::fail(std::string_view cause, std::string_view help) {
  fault_ = {cause, help};
  return {};
}

Term Calculator::apply(Operation operation, TupleView operands) {
  if (operands.size() == 2 && operands[0].is_small() && operands[1].is_small()) {
    if (const Term result = on_small(operation, operands[0], operands[1])) return result;
  }
  if (operation == Operation::Rif) return by_rif(operands);
  if (std::ranges::any_of(operands, is_end)) {
    fault_ = {.cause = "`#inf` and `#sup` have no arithmetic", .harmless = true};
    return {};
  }
  const auto is_string = [&](Term term) { return terms_.sort(term) == Sort::String; };
  if (operation >= Operation::Year ||
      (operation <= Operation::Subtract && std::ranges::any_of(operands, is_string)))
    return on_dates(operation, operands);
  for (const Term operand : operands.first(std::min<std::size_t>(operands.size(), 2))) {
    if (terms_.sort(operand) != Sort::Number) return fail("arithmetic needs numbers");
  }
  return on_numbers(operation, operands);
}

Term Calculator::solve(Operation operation, TupleView operands, std::size_t missing, Term result) {
  if (operation == Operation::Negate) return apply(operation, {&result, 1});
  const Term known = operands[1 - missing];
  if (operation == Operation::Add) return apply(Operation::Subtract, std::array{result, known});
  return apply(missing == 0 ? Operation::Add : Operation::Subtract, std::array{known, result});
}

Term Calculator::compound(TupleView parts) {
  static_assert(limits::kTermDepth == 5000);
  const Term built = terms_.compound(parts);
  return built ? built : fail("a term would nest more than 5,000 deep", "bound the recursion that builds it");
}

std::optional<std::pair<std::int64_t, std::int64_t>> Calculator::interval(Term first, Term last) {
  const auto whole = [&](Term end) {
    return terms_.sort(end) == Sort::Number ? terms_.as_number(end).whole() : std::nullopt;
  };
  if (whole(first) && whole(last).value_or(INT64_MAX) < INT64_MAX)
    return std::pair{*whole(first), *whole(last)};
  fail("the ends of an interval must be whole numbers of up to 18 digits");
  return std::nullopt;
}

Term Calculator::by_rif(TupleView operands) {
  const std::string_view name = terms_.text(operands[0]);
  const Term result = rif_builtins().find(name)->second.apply(terms_, operands.subspan(1));
  if (result && terms_.sort(result) == Sort::String && terms_.text(result).size() > limits::kSpecBytes)
    return fail("the string has more than 16 MiB");
  if (result) return terms_.sort(result) == Sort::Number ? keep(terms_.as_number(result)) : result;
  fault_ = {"this built-in has no value for these arguments",
            "add a guard, such as `pred:is-literal-integer`", name == kIriToString || name == kStringToIri};
  return {};
}

Term Calculator::keep(const Number& number) {
  beyond.wide = beyond.wide || !fits_in_32_bits(number);
  return number.digits() > limits::kNumberDigits ? fail(kTooLong) : terms_.number(number);
}

Term Calculator::on_numbers(Operation operation, TupleView operands) {
  const Number a = terms_.as_number(operands[0]);
  const Number b = operands.size() > 1 ? terms_.as_number(operands[1]) : Number();
  const bool divides = operation == Operation::Divide || operation == Operation::Modulo;
  if ((divides && b.sign() == 0) || (operation == Operation::Power && a.sign() == 0 && b.sign() < 0))
    return fail("division by zero", "add a condition that rules it out");
  switch (operation) {
    case Operation::Add: return keep(a + b);
    case Operation::Subtract: return keep(a - b);
    case Operation::Multiply: return keep(a * b);
    case Operation::Divide: return divide(a, b);
    case Operation::Modulo: return keep(a - (b * (a / b).truncated()));
    case Operation::Negate: return keep(-a);
    case Operation::Absolute: return keep(a.sign() < 0 ? -a : a);
    case Operation::Floor: return keep(a.floor());
    case Operation::Ceil: return keep(a.ceil());
    case Operation::Round: return round(a, operands);
    default: break;
  }
  if (!b.is_whole()) return fail("an exponent must be a whole number");
  const auto exponent = static_cast<std::size_t>(std::abs(b.whole().value_or(INT64_MAX)));
  if (exponent > 4 * limits::kNumberDigits / a.digits()) return fail(kTooLong);
  return b.sign() < 0 ? divide(Number(1), a.power(-*b.whole())) : keep(a.power(*b.whole()));
}

Term Calculator::divide(const Number& dividend, const Number& divisor) {
  const Number quotient = dividend / divisor;
  if (division_ == Division::Unstated && dividend.is_whole() && divisor.is_whole() && !quotient.is_whole()) {
    return fail(
        "this division of whole numbers leaves a remainder",
        "say what is meant: `#division exact.` keeps the fraction, and `#division integer.` drops it as "
        "clingo does");
  }
  return keep(division_ == Division::Integer ? quotient.truncated() : quotient);
}

Term Calculator::round(const Number& value, TupleView operands) {
  const Term places = operands.size() > 1 ? operands[1] : Term::small_whole(0);
  if (!places.is_small_whole() || std::abs(places.whole()) > 1000)
    return fail("the places of `round` must be a whole number of up to 1,000");
  const bool named = operands.size() > 2 && terms_.sort(operands[2]) == Sort::Symbol;
  const std::string_view mode = named ? terms_.text(operands[2]) : "";
  if (operands.size() > 2 && mode != "half_up" && mode != "half_even")
    return fail("the last argument of `round` must be `half_up` or `half_even`");
  const Number scale = Number(10).power(places.whole());
  return keep((value * scale).rounded(mode == "half_even") / scale);
}

Term Calculator::on_dates(Operation operation, TupleView operands) {
  beyond.dates = true;
  const auto date = [&](Term term) {
    return terms_.sort(term) == Sort::String ? read_date(terms_.text(term)) : std::nullopt;
  };
  const auto give = [&](Date day) {
    const auto text = write_date(day);
    return text ? terms_.string(*text) : fail("the date lies outside the years 1 to 9999");
  };
  if (operation == Operation::MakeDate) {
    if (!std::ranges::all_of(operands, &Term::is_small_whole)) return fail("`@date` needs whole numbers");
    const Date day(operands[0].whole(), operands[1].whole(), operands[2].whole());
    return day.month() == operands[1].whole() && day.day() == operands[2].whole()
               ? give(day)
               : fail("there is no such date");
  }
  const bool swapped = operation == Operation::Add && operands[0].is_small_whole();
  const Term second = swapped ? operands[0] : operands.back();
  const auto from = date(operands[swapped ? 1 : 0]);
  const auto to = date(second);
  if (from && to) {
    if (operation == Operation::Year) return terms_.whole(from->year());
    if (operation == Operation::Month) return terms_.whole(from->month());
    if (operation == Operation::Day) return terms_.whole(from->day());
    if (operation == Operation::Weekday) return terms_.whole(static_cast<int>(absl::GetWeekday(*from)) + 1);
    if (operation == Operation::Subtract) return terms_.whole(*from - *to);
    if (operation == Operation::MonthsBetween) return terms_.whole(months_between(*from, *to));
    if (operation == Operation::YearsBetween) return terms_.whole(months_between(*from, *to) / 12);
  } else if (from && second.is_small_whole()) {
    if (operation == Operation::Add) return give(*from + second.whole());
    if (operation == Operation::Subtract) return give(*from - second.whole());
    if (operation == Operation::AddMonths) return give(add_months(*from, second.whole()));
  }
  return fail(operation <= Operation::Subtract ? "arithmetic needs numbers, or a date and whole days"
                                               : "these arguments do not fit the function",
              "a date is a string such as \"2026-03-31\"");
}

bool Calculator::can_order_interned(Term a, Term b) {
  const auto is_dated = [&](Term term) {
    return terms_.sort(term) == Sort::String && starts_like_date(terms_.text(term)) &&
           read_date(terms_.text(term).substr(0, 10));
  };
  if (is_end(a) || is_end(b)) return true;
  if ((terms_.sort(a) == Sort::Number) != (terms_.sort(b) == Sort::Number)) {
    fail("a number cannot be ordered against text");
    return false;
  }
  if (is_dated(a) == is_dated(b)) return true;
  fail("a date cannot be ordered against other text", "a date is a string such as \"2026-03-31\"");
  return false;
}

}  // namespace abide::logic
