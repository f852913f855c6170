// The part of the interpreter that says why a check failed, by the values that it read.
#include <fmt/core.h>

#include <algorithm>

#include "temporal/interpreter.h"

namespace abide::temporal {

// A part is evaluated again only if that changes nothing. One that the check had skipped may have no value.
void Interpreter::list_values(const Term& term, bool is_whole, Failure& failure,
                              std::vector<std::string>& parts) {
  using enum Term::Kind;
  const auto is_constant = [](const Term& part) { return part.kind == Constant || part.kind >= Not; };
  if (!term.any([&](const Term& part) { return !is_constant(part); })) return;
  if (term.reads_symbol() && std::ranges::count(failure.symbols, term.index) == 0)
    failure.symbols.push_back(term.index);
  const bool is_condition = term.kind >= Not && term.kind <= Relation;
  const std::string name = shorten(term.site.quote(), 80);
  try {
    if (!is_condition && !is_whole && !term.any([](const Term& part) { return part.has_effect(); })) {
      const Datum value = evaluate(term);
      std::string part = fmt::format("{} is {}", name, show(name, value));
      if (term.kind == Occurs || term.kind == Transition)
        part = name + (value.truth() ? " occurs" : " does not occur");
      if (std::ranges::count(parts, part) == 0) parts.push_back(part);
    }
  } catch (const RunError&) {
    return;
  } catch (const Fault&) {
    return;
  }
  if (term.kind == Argument) return;
  for (const Term& operand : term.kind == Past ? program_.past[term.index].conditions : term.operands)
    list_values(operand, false, failure, parts);
}

std::string Interpreter::explain(const Term& check, Failure& failure) {
  constexpr std::size_t kShown = 8;
  std::vector<std::string> parts;
  list_values(check, check.kind == Term::Kind::Past, failure, parts);
  parts.resize(std::min(parts.size(), kShown));
  return fmt::format("`{}` does not hold{}{}", shorten(check.site.quote(), 160), parts.empty() ? "" : ": ",
                     join(parts, ", "));
}

}  // namespace abide::temporal
