#include <fmt/core.h>

#include "logic/datatypes/builtins.h"
#include "logic/datatypes/moments.h"

namespace abide::logic {
namespace {

// The kind is a type without its prefix, or `duration` for either.
std::optional<Moment> moment_of(const Terms& terms, Term term, const std::string& kind) {
  const auto literal = literal_of(terms, term);
  if (!literal || !is_temporal_type(literal->type) ||
      (kind == "duration" ? !literal->type.ends_with("Duration") : literal->type != "xs:" + kind))
    return std::nullopt;
  return read_moment(literal->type, literal->text);
}

Term term_of(Terms& terms, const Moment& moment) {
  constexpr std::int64_t kMostSeconds = 1'000'000'000'000'000;
  return moment.amount < Number(kMostSeconds) && moment.amount > Number(-kMostSeconds)
             ? make_literal(terms, moment.type, write_moment(moment))
             : Term();
}

template <class Apply>
RifBuiltin on_moment(const std::string& kind, Apply apply) {
  return {1, 1, [=](Terms& terms, TupleView given) {
            const auto moment = moment_of(terms, given[0], kind);
            return moment ? apply(terms, *moment) : Term();
          }};
}

template <class Apply>
RifBuiltin on_moments(const std::string& first, const std::string& second, Apply apply) {
  return {2, 2, [=](Terms& terms, TupleView given) {
            const auto a = moment_of(terms, given[0], first);
            const auto b = moment_of(terms, given[1], second);
            return a && b ? apply(terms, *a, *b) : Term();
          }};
}

struct TimeUnit {
  const char* name;
  std::int64_t size;
  std::int64_t next;  // the size of the unit above it, if any

  Number in(Number amount) const {
    if (next > 0) amount = amount - (Number(next) * (amount / Number(next)).truncated());
    return size == 1 ? amount : (amount / Number(size)).truncated();
  }
};

constexpr std::array<TimeUnit, 6> kTimeUnits{{{"years", 12, 0},
                                              {"months", 1, 12},
                                              {"days", kSecondsADay, 0},
                                              {"hours", 3600, kSecondsADay},
                                              {"minutes", 60, 3600},
                                              {"seconds", 1, 60}}};

void add_components(RifBuiltins& table) {
  for (std::size_t i = 0; i < kTimeUnits.size(); ++i) {
    const TimeUnit unit = kTimeUnits[i];
    table[fmt::format("func:{}-from-duration", unit.name)] =
        on_moment("duration", [=](Terms& terms, const Moment& length) {
          return terms.number((i < 2) == (length.type == "xs:yearMonthDuration") ? unit.in(length.amount)
                                                                                 : Number());
        });
    for (const char* kind : {"dateTime", "time"}) {
      if (i > 2)
        table[fmt::format("func:{}-from-{}", unit.name, kind)] = on_moment(
            kind,
            [=](Terms& terms, const Moment& moment) { return terms.number(unit.in(moment.time_of_day())); });
    }
  }
  for (const std::string kind : {"dateTime", "date"}) {
    table["func:year-from-" + kind] =
        on_moment(kind, [](Terms& terms, const Moment& moment) { return terms.whole(moment.day().year()); });
    table["func:month-from-" + kind] =
        on_moment(kind, [](Terms& terms, const Moment& moment) { return terms.whole(moment.day().month()); });
    table["func:day-from-" + kind] =
        on_moment(kind, [](Terms& terms, const Moment& moment) { return terms.whole(moment.day().day()); });
  }
}

Moment shifted(Moment moment, const Moment& length, int sign) {
  const Number amount = length.amount * Number(sign);
  const bool by_months = length.type == "xs:yearMonthDuration" && moment.type != length.type;
  moment.amount =
      by_months ? seconds_until(add_months(moment.day(), amount.whole().value_or(0))) + moment.time_of_day()
                : moment.amount + amount;
  return moment;
}

void add_arithmetic_of(RifBuiltins& table, const std::string& length) {
  for (const int sign : {1, -1}) {
    const auto shift = [sign](Terms& terms, const Moment& a, const Moment& b) {
      return term_of(terms, shifted(a, b, sign));
    };
    const char* const verb = sign > 0 ? "add" : "subtract";
    table[fmt::format("func:{}-{}s", verb, length)] = on_moments(length, length, shift);
    for (const std::string kind : {"dateTime", "date", "time"}) {
      if (kind != "time" || length == "dayTimeDuration")
        table[fmt::format("func:{}-{}-{}-{}", verb, length, sign > 0 ? "to" : "from", kind)] =
            on_moments(kind, length, shift);
    }
    table[fmt::format("func:{}-{}", sign > 0 ? "multiply" : "divide", length)] = {
        2, 2, [=](Terms& terms, TupleView given) {
          auto moment = moment_of(terms, given[0], length);
          const Term factor = float_of(terms, given[1]) ? cast_to(terms, "xs:decimal", given[1]) : Term();
          if (!moment || !factor || (sign < 0 && terms.as_number(factor).sign() == 0)) return Term();
          moment->amount =
              sign > 0 ? moment->amount * terms.as_number(factor) : moment->amount / terms.as_number(factor);
          if (length == "yearMonthDuration") moment->amount = (moment->amount + Number(1, 2)).floor();
          return term_of(terms, *moment);
        }};
  }
  table[fmt::format("func:divide-{0}-by-{0}", length)] =
      on_moments(length, length, [](Terms& terms, const Moment& a, const Moment& b) {
        return b.amount.sign() != 0 ? terms.number(a.amount / b.amount) : Term();
      });
}

}  // namespace

void add_time_builtins(RifBuiltins& table) {
  add_components(table);
  for (const std::string kind : {"dateTime", "date", "time"}) {
    table["func:timezone-from-" + kind] = on_moment(kind, [](Terms& terms, const Moment& moment) {
      return moment.zone ? term_of(terms, {"xs:dayTimeDuration", Number(std::int64_t{60} * *moment.zone)})
                         : Term();
    });
    table[fmt::format("func:subtract-{}s", kind)] =
        on_moments(kind, kind, [](Terms& terms, const Moment& a, const Moment& b) {
          return term_of(terms, {"xs:dayTimeDuration", a.instant() - b.instant()});
        });
  }
  add_arithmetic_of(table, "yearMonthDuration");
  add_arithmetic_of(table, "dayTimeDuration");
  for (const std::string kind :
       {"dateTime", "date", "time", "duration", "yearMonthDuration", "dayTimeDuration"}) {
    add_comparisons(table, kind,
                    [kind](Terms& terms, Term first, Term second) -> std::optional<std::partial_ordering> {
                      const auto a = moment_of(terms, first, kind);
                      const auto b = moment_of(terms, second, kind);
                      if (!a || !b) return std::nullopt;
                      // Months and seconds are equal only if both are none.
                      if (a->type != b->type && (a->amount.sign() != 0 || b->amount.sign() != 0))
                        return std::partial_ordering::unordered;
                      return a->instant() <=> b->instant();
                    });
  }
}

}  // namespace abide::logic
