#include "logic/language/rule_parser.h"

#include <fmt/core.h>

#include "base/limits.h"

namespace abide::logic {

Statement RuleParser::statement() {
  Statement statement{.source = &lexer_.source()};
  const std::uint32_t begin = lexer_.offset();
  if (lexer_.at(":~")) lexer_.refuse("weak constraints");
  if (lexer_.at("&")) lexer_.refuse("theory atoms");
  if (!lexer_.at(":-") && !lexer_.take("#false")) statement.head = head();
  if (lexer_.take(":-") && !lexer_.at(".")) statement.body = body();
  if (!lexer_.take(".")) {
    const bool new_line =
        lexer_.source().line(lexer_.offset()) > lexer_.source().line(lexer_.token().last_end);
    lexer_.expected(statement.body.empty() ? "`:-` or `.`" : "`,` or `.`",
                    new_line ? "the line before may lack its full stop" : "");
  }
  statement.span = lexer_.since(begin);
  return statement;
}

bool RuleParser::plain_fact() {
  if (!lexer_.at(Token::Kind::Name) || lexer_.at("not")) return false;
  const Token start = lexer_.token();
  const std::string_view name = lexer_.take();
  fact_.clear();
  bool plain = true;
  if (lexer_.take("(")) {
    do {
      fact_.push_back(plain_value());
    } while (fact_.back() && lexer_.take(","));
    plain = fact_.back() && lexer_.take(")");
  }
  if (!plain || !lexer_.take(".")) {
    lexer_.rewind(start);
    return false;
  }
  program_.facts(program_.predicate(terms_.symbol(name), fact_.size()))
      .add(fact_, {&lexer_.source(), start.span.begin});
  return true;
}

std::vector<Condition> RuleParser::body() {
  std::vector<Condition> conditions;
  do {
    if (conditions.size() == limits::kConditions)
      lexer_.source().fail(lexer_.token().span,
                           fmt::format("a rule may have at most {} conditions", limits::kConditions));
    conditions.push_back(condition(false));
    if (lexer_.at(":"))
      lexer_.refuse("conditional literals", "for `a(X) : b(X)`, write `#count { X : b(X), not a(X) } = 0`");
  } while (lexer_.take(",") || lexer_.take(";"));
  return conditions;
}

Query RuleParser::query() {
  Query query;
  // A predicate may be named `some`.
  const Token start = lexer_.token();
  if (lexer_.take("some")) query.some = (at_expression() && !lexer_.at("(")) || at_aggregate();
  if (!query.some) lexer_.rewind(start);
  query.goal.source = &lexer_.source();
  query.goal.body = body();
  query.goal.span = lexer_.since(start.span.begin);
  for (const Condition& condition : query.goal.body) {
    // Elsewhere `;` joins conditions, but here it would be taken for "or".
    const Lexer after(lexer_.source(), condition.span.end);
    if (after.at(";"))
      after.refuse("disjunction", "a query joins its conditions with `,`, and all must hold");
  }
  return query;
}

Condition RuleParser::head() {
  const Token start = lexer_.token();
  if (lexer_.at("not")) lexer_.refuse("`not` in a head", "write a constraint, or the classical `-p`");
  std::optional<Expression> first;
  if (!at_aggregate()) first = expression();
  if (lexer_.rest().starts_with("<-")) lexer_.expected("`:-`");
  const auto comparison = take_comparison();
  if (at_aggregate()) {
    if (!lexer_.at("{")) lexer_.refuse("aggregates in a head", "write a choice `{ ... }` and a constraint");
    Condition choice =
        aggregate(std::move(first), comparison.value_or(Comparison::LessEqual), start.span.begin);
    for (const Element& element : choice.elements) {
      if (element.conditions[0].negated)
        lexer_.source().fail(element.conditions[0].span, "a choice is among atoms");
    }
    return choice;
  }
  if (comparison) {
    lexer_.rewind(start);
    lexer_.refuse("comparisons in a head", "write a constraint with the opposite comparison");
  }
  if (lexer_.at(";") || lexer_.at("|") || lexer_.at(","))
    lexer_.refuse("disjunction in a head", "for exactly one of them, write `{ a; b } = 1`");
  if (lexer_.at(":")) lexer_.refuse("conditional literals", "`:-` starts a body");
  return atom(std::move(*first));
}

Condition RuleParser::condition(bool in_aggregate) {
  const std::uint32_t begin = lexer_.offset();
  const bool negated = lexer_.take("not");
  if (lexer_.at("not")) lexer_.refuse("double negation", "define a predicate for the inner `not`");
  if (lexer_.at("&")) lexer_.refuse("theory atoms");
  Condition made{.kind = Condition::Kind::Comparison};
  if (lexer_.at("#true") || lexer_.at("#false")) {
    made.comparisons[0] = lexer_.at("#true") ? Comparison::Equal : Comparison::NotEqual;
    made.terms.assign(2, {.value = terms_.whole(0), .span = lexer_.token().span});
    lexer_.advance();
  } else {
    std::optional<Expression> first;
    if (!at_aggregate()) first = expression();
    const auto comparison = take_comparison();
    if (at_aggregate()) {
      if (in_aggregate) lexer_.refuse("aggregates inside aggregates");
      made = aggregate(std::move(first), comparison.value_or(Comparison::LessEqual), begin);
    } else if (comparison) {
      made.comparisons[0] = *comparison;
      made.terms.push_back(std::move(*first));
      made.terms.push_back(expression());
      if (const Token next = lexer_.token(); take_comparison()) {
        lexer_.rewind(next);
        lexer_.refuse("chains of comparisons", "for `1 < X < 9`, write `1 < X, X < 9`");
      }
    } else {
      made = atom(std::move(*first));
    }
  }
  made.negated = negated;
  made.span = lexer_.since(begin);
  return made;
}

Condition RuleParser::atom(Expression written) {
  const Span span = written.span;
  const bool classical =
      written.kind == Expression::Kind::Operation && written.operation == Operation::Negate;
  Expression& named = classical ? written.operands[0] : written;
  const bool has_name = named.value && named.kind != Expression::Kind::Variable &&
                        terms_.sort(named.value) == Sort::Symbol && !terms_.text(named.value).empty() &&
                        !terms_.text(named.value).starts_with('@');
  if (!has_name) {
    if (lexer_.at("is")) lexer_.expected("a comparison");
    lexer_.source().fail(
        span, "expected an atom or a comparison",
        named.kind == Expression::Kind::Variable ? "a predicate's name starts in lower case" : "");
  }
  const Term name = classical ? terms_.symbol("-" + std::string(terms_.text(named.value))) : named.value;
  return {.predicate = program_.predicate(name, named.operands.size()),
          .span = span,
          .terms = std::move(named.operands)};
}

bool RuleParser::at_aggregate() const {
  return lexer_.at("{") ||
         (lexer_.at(Token::Kind::Directive) && choice_named<Function>(kFunctionNames, lexer_.text()));
}

std::optional<Comparison> RuleParser::take_comparison() {
  using enum Comparison;
  if (!lexer_.at(Token::Kind::Mark)) return std::nullopt;
  if (lexer_.rest().starts_with("=<")) lexer_.expected("a comparison", "write `<=` for `=<`");
  constexpr std::array<std::pair<std::string_view, Comparison>, 8> kMarks{{{"=", Equal},
                                                                           {"==", Equal},
                                                                           {"!=", NotEqual},
                                                                           {"<>", NotEqual},
                                                                           {"<", Less},
                                                                           {"<=", LessEqual},
                                                                           {">", Greater},
                                                                           {">=", GreaterEqual}}};
  for (const auto& [mark, comparison] : kMarks) {
    if (lexer_.take(mark)) return comparison;
  }
  return std::nullopt;
}

Condition RuleParser::aggregate(std::optional<Expression> bound, Comparison before, std::uint32_t begin) {
  Condition made{.kind = Condition::Kind::Aggregate};
  const auto add_bound = [&](Comparison comparison, Expression value) {
    made.comparisons[made.terms.size()] = comparison;
    made.terms.push_back(std::move(value));
  };
  if (bound) add_bound(mirror(before), std::move(*bound));
  const bool has_tuples = !lexer_.at("{");
  if (has_tuples) made.function = *choice_named<Function>(kFunctionNames, lexer_.take());
  lexer_.expect("{");
  if (!lexer_.at("}")) {
    do {
      made.elements.push_back(element(has_tuples));
    } while (lexer_.take(";"));
  }
  if (!lexer_.take("}")) lexer_.expected("`;` or `}`", "`;` separates the elements");
  for (const Element& element : made.elements) {
    if (made.function != Function::Count && element.tuple->empty())
      lexer_.source().fail(lexer_.since(begin),
                           "each element of this aggregate needs a value before its `:`");
  }
  const auto after = take_comparison();
  if (after || at_expression()) add_bound(after.value_or(Comparison::LessEqual), expression());
  made.span = lexer_.since(begin);
  return made;
}

Element RuleParser::element(bool has_tuple) {
  Element made;
  if (has_tuple) {
    made.tuple.emplace();
    while (made.tuple->empty() ? !lexer_.at(":") : lexer_.take(",")) made.tuple->push_back(expression());
  } else {
    made.conditions.push_back(condition(true));
    if (made.conditions[0].kind != Condition::Kind::Atom)
      lexer_.source().fail(made.conditions[0].span, "expected an atom", "comparisons go after a `:`");
  }
  if (lexer_.take(":") && !lexer_.at(";") && !lexer_.at("}")) {
    do {
      made.conditions.push_back(condition(true));
    } while (lexer_.take(","));
  }
  return made;
}

}  // namespace abide::logic
