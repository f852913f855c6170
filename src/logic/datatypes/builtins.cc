// Guards, casts, numbers and booleans.
#include "logic/datatypes/builtins.h"

#include <cmath>

namespace abide::logic {
namespace {

void add_guards_and_casts(RifBuiltins& table) {
  for (const std::string& type : datatype_names()) {
    const std::string name = type.substr(type.find(':') + 1);
    table["pred:is-literal-" + name] = {1, 1, [type](Terms& terms, TupleView given) {
                                          return truth_value(terms, is_of_type(terms, given[0], type));
                                        }};
    table["pred:is-literal-not-" + name] = {
        1, 1, [type](Terms& terms, TupleView given) {
          return truth_value(terms, literal_of(terms, given[0]) && !is_of_type(terms, given[0], type));
        }};
    table[type] = {1, 1, [type](Terms& terms, TupleView given) { return cast_to(terms, type, given[0]); }};
  }
  table["pred:literal-not-identical"] = {2, 2, [](Terms& terms, TupleView given) {
                                           return truth_value(terms, literal_of(terms, given[0]) &&
                                                                         literal_of(terms, given[1]) &&
                                                                         given[0] != given[1]);
                                         }};
}

bool are_exact(const Terms& terms, Term a, Term b) {
  return terms.sort(a) == Sort::Number && terms.sort(b) == Sort::Number;
}

// Exact numbers stay exact. Otherwise the result is a double, or a float if no argument is a double.
template <class Exact, class Rounded>
RifBuiltin arithmetic(bool divides, Exact exact, Rounded rounded) {
  return {2, 2, [=](Terms& terms, TupleView given) {
            if (are_exact(terms, given[0], given[1])) {
              const Number second = terms.as_number(given[1]);
              return divides && second.sign() == 0 ? Term()
                                                   : terms.number(exact(terms.as_number(given[0]), second));
            }
            const auto a = float_of(terms, given[0]);
            const auto b = float_of(terms, given[1]);
            const bool single =
                !is_of_type(terms, given[0], "xs:double") && !is_of_type(terms, given[1], "xs:double");
            return a && b ? make_float(terms, rounded(*a, *b), single) : Term();
          }};
}

void add_numeric_builtins(RifBuiltins& table) {
  table["func:numeric-add"] = arithmetic(false, std::plus(), std::plus());
  table["func:numeric-subtract"] = arithmetic(false, std::minus(), std::minus());
  table["func:numeric-multiply"] = arithmetic(false, std::multiplies(), std::multiplies());
  table["func:numeric-divide"] = arithmetic(true, std::divides(), std::divides());
  const RifBuiltin whole_quotient = arithmetic(true, std::divides(), std::divides());
  table["func:numeric-integer-divide"] = {2, 2, [whole_quotient](Terms& terms, TupleView given) {
                                            const Term quotient = whole_quotient.apply(terms, given);
                                            return quotient ? cast_to(terms, "xs:integer", quotient) : Term();
                                          }};
  table["func:numeric-mod"] = table["func:numeric-integer-mod"] = arithmetic(
      true, [](const Number& a, const Number& b) { return a - (b * (a / b).truncated()); },
      [](double a, double b) { return std::fmod(a, b); });
  add_comparisons(table, "numeric", [](Terms& terms, Term a, Term b) -> std::optional<std::partial_ordering> {
    if (are_exact(terms, a, b)) return terms.order(a, b);
    auto first = float_of(terms, a);
    auto second = float_of(terms, b);
    if (!first || !second) return std::nullopt;
    if (is_of_type(terms, a, "xs:double") || is_of_type(terms, b, "xs:double")) return *first <=> *second;
    return static_cast<float>(*first) <=> static_cast<float>(*second);
  });
}

RifBuiltins all_rif_builtins() {
  RifBuiltins table;
  add_guards_and_casts(table);
  add_numeric_builtins(table);
  for (const char* type : {"xs:boolean", "rdf:XMLLiteral"}) {
    add_comparisons(table, std::string(type).substr(std::string_view(type).find(':') + 1),
                    [type](Terms& terms, Term a, Term b) {
                      return is_of_type(terms, a, type) && is_of_type(terms, b, type)
                                 ? std::optional<std::partial_ordering>(terms.order(a, b))
                                 : std::nullopt;
                    });
  }
  table["func:not"] = {1, 1, [](Terms& terms, TupleView given) {
                         return is_of_type(terms, given[0], "xs:boolean")
                                    ? truth_value(terms, given[0] == truth_value(terms, false))
                                    : Term();
                       }};
  add_text_builtins(table);
  add_time_builtins(table);
  add_list_builtins(table);
  return table;
}

}  // namespace

void add_comparisons(RifBuiltins& table, const std::string& stem,
                     const std::function<std::optional<std::partial_ordering>(Terms&, Term, Term)>& order) {
  using Test = bool (*)(std::partial_ordering);
  for (const auto& [suffix, test] : std::initializer_list<std::pair<const char*, Test>>{
           {"-equal", [](std::partial_ordering found) { return found == 0; }},
           {"-not-equal", [](std::partial_ordering found) { return found != 0; }},
           {"-less-than", [](std::partial_ordering found) { return found < 0; }},
           {"-greater-than", [](std::partial_ordering found) { return found > 0; }},
           {"-less-than-or-equal", [](std::partial_ordering found) { return found <= 0; }},
           {"-greater-than-or-equal", [](std::partial_ordering found) { return found >= 0; }}}) {
    table["pred:" + stem + suffix] = {2, 2, [order, holds = test](Terms& terms, TupleView given) {
                                        const auto found = order(terms, given[0], given[1]);
                                        return found ? truth_value(terms, holds(*found)) : Term();
                                      }};
  }
}

const RifBuiltins& rif_builtins() {
  static const RifBuiltins table = all_rif_builtins();
  return table;
}

}  // namespace abide::logic
