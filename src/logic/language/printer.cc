#include "logic/language/printer.h"

#include <fmt/core.h>

namespace abide::logic {

std::string_view to_string(Comparison comparison) {
  constexpr std::array<std::string_view, 7> kMarks{"", "<", "=", "<=", ">", "!=", ">="};
  return kMarks[static_cast<std::size_t>(comparison)];
}

std::string Printer::print(const Expression& expression, int level) const {
  using Kind = Expression::Kind;
  constexpr int kTightest = 4;
  if (std::string filled = filler_ ? filler_(expression) : ""; !filled.empty()) return filled;
  const std::span<const Expression> operands = expression.operands;
  const auto bracketed = [&](int own, const std::string& text) {
    return own < level ? "(" + text + ")" : text;
  };
  if (expression.kind == Kind::Interval)
    return bracketed(0, print(operands[0], 1) + ".." + print(operands[1], 1));
  if (expression.kind == Kind::Operation && !expression.value) {
    if (expression.operation == Operation::Negate) return "-" + print(operands[0], kTightest);
    if (expression.operation == Operation::Absolute) return "|" + print(operands[0], 0) + "|";
    const Infix& infix = *std::ranges::find(kInfixes, expression.operation, &Infix::operation);
    const int right_first = infix.operation == Operation::Power ? 1 : 0;
    return bracketed(infix.level, fmt::format("{} {} {}", print(operands[0], infix.level + right_first),
                                              infix.mark, print(operands[1], infix.level + 1 - right_first)));
  }
  std::string name = program_.terms.spell(expression.value);
  if (expression.kind != Kind::Compound && expression.kind != Kind::Operation)
    return name.contains('/') && name.find_first_of("\"'") == std::string::npos ? bracketed(1, name) : name;
  return fmt::format("{}({}{})", name, list(operands), name.empty() && operands.size() == 1 ? "," : "");
}

std::string Printer::operator()(const Element& element) const {
  const std::span<const Condition> conditions = std::span(element.conditions).subspan(element.tuple ? 0 : 1);
  const std::string first = element.tuple ? list<Expression>(*element.tuple) : (*this)(element.conditions[0]);
  return conditions.empty() && !first.empty() ? first : first + " : " + list(conditions);
}

std::string Printer::operator()(const Condition& condition) const {
  std::string text = condition.negated ? "not " : "";
  const std::span<const Expression> terms = condition.terms;
  if (condition.kind == Condition::Kind::Atom) {
    text += program_.name(condition.predicate);
    return terms.empty() ? text : text + "(" + list(terms) + ")";
  }
  if (condition.kind == Condition::Kind::Comparison)
    return text + list(terms, fmt::format(" {} ", to_string(condition.comparisons[0])));
  // An assignment reads best from the left.
  const bool leading =
      terms.size() == 2 || (terms.size() == 1 && terms[0].span.begin <= condition.span.begin + text.size());
  if (leading) text += fmt::format("{} {} ", (*this)(terms[0]), to_string(mirror(condition.comparisons[0])));
  if (condition.function != Function::Count || (!condition.elements.empty() && condition.elements[0].tuple))
    text.append(kFunctionNames[static_cast<std::size_t>(condition.function)]) += ' ';
  text += "{ " + list<Element>(condition.elements, "; ") + " }";
  if (terms.size() > (leading ? 1 : 0))
    text += fmt::format(" {} {}", to_string(condition.comparisons[terms.size() - 1]), (*this)(terms.back()));
  return text;
}

std::string Printer::operator()(const Statement& statement) const {
  const std::string head = statement.head ? (*this)(*statement.head) : "";
  if (statement.head && statement.body.empty()) return head + ".";
  return fmt::format("{}{}:- {}.", head, head.empty() ? "" : " ", list<Condition>(statement.body));
}

std::string Printer::operator()(const Query& query) const {
  return (query.some ? "some " : "") + list<Condition>(query.goal.body);
}

std::string canonical_text(const Program& program, const Statement& statement) {
  absl::flat_hash_map<Term, std::size_t> numbers;
  each_part(statement, [&](const Expression& part) {
    if (part.kind == Expression::Kind::Variable) numbers.try_emplace(part.value, numbers.size());
  });
  return Printer(program, [&](const Expression& part) {
    if (part.kind == Expression::Kind::Constant) return fmt::format("#{}", part.value.bits());
    return part.kind == Expression::Kind::Variable ? fmt::format("V{}", numbers[part.value]) : "";
  })(statement);
}

}  // namespace abide::logic
