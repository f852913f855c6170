// The part of `RuleParser` that reads terms.
#include <fmt/core.h>

#include "base/limits.h"
#include "base/text.h"
#include "logic/datatypes/builtins.h"
#include "logic/language/printer.h"
#include "logic/language/rule_parser.h"

namespace abide::logic {
namespace {

Expression apply_to(Operation operation, Span span, Expression first, std::optional<Expression> second = {}) {
  Expression made{.kind = Expression::Kind::Operation, .operation = operation, .span = span};
  made.operands.push_back(std::move(first));
  if (second) made.operands.push_back(std::move(*second));
  return made;
}

bool names_rif_builtin(const Terms& terms, const Expression& call) {
  const Expression& name = call.operands[0];
  if (name.kind != Expression::Kind::Constant || terms.sort(name.value) != Sort::String) return false;
  const auto known = rif_builtins().find(terms.text(name.value));
  return known != rif_builtins().end() && call.operands.size() > known->second.fewest &&
         call.operands.size() <= known->second.most + 1;
}

}  // namespace

bool RuleParser::at_expression() const {
  if (lexer_.at(Token::Kind::Mark)) return lexer_.at("(") || lexer_.at("-") || lexer_.at("|");
  return lexer_.at(Token::Kind::Directive) ? lexer_.at("#inf") || lexer_.at("#sup")
                                           : !lexer_.at(Token::Kind::End);
}

void RuleParser::descend() {
  if (++depth_ > limits::kWrittenDepth)
    lexer_.source().fail(lexer_.token().span, fmt::format("a term may nest {} deep", limits::kWrittenDepth));
}

Expression RuleParser::expression() {
  const std::uint32_t begin = lexer_.offset();
  Expression first = chain(kInfixes[0].level);
  if (lexer_.at("&") || lexer_.at("^") || lexer_.at("?")) {
    if (lexer_.source().line(lexer_.offset()) == lexer_.source().line(begin))
      lexer_.refuse("bitwise operators", lexer_.at("^") ? "a power is written `**`" : "");
  }
  if (!lexer_.take("..")) return first;
  Expression interval = apply_to({}, {}, std::move(first), chain(kInfixes[0].level));
  interval.kind = Expression::Kind::Interval;
  interval.span = lexer_.since(begin);
  return interval;
}

Expression RuleParser::chain(int level) {
  const int depth = depth_;
  const std::uint32_t begin = lexer_.offset();
  descend();
  Expression left = unary();
  while (lexer_.at(Token::Kind::Mark)) {
    const auto infix = std::ranges::find(kInfixes, lexer_.text(), &Infix::mark);
    if (infix == kInfixes.end() || infix->level < level) break;
    if (lexer_.rest().starts_with("\\=")) lexer_.expected("a comparison", "write `!=` for `\\=`");
    lexer_.advance();
    descend();
    Expression right = chain(infix->level + (infix->operation == Operation::Power ? 0 : 1));
    left = apply_to(infix->operation, lexer_.since(begin), std::move(left), std::move(right));
  }
  depth_ = depth;
  return left;
}

Expression RuleParser::unary() {
  const std::uint32_t begin = lexer_.offset();
  if (lexer_.at("~")) lexer_.refuse("bitwise operators", "negation is written `not`");
  if (!lexer_.take("-")) return primary();
  descend();
  Expression operand = unary();
  if (operand.kind == Expression::Kind::Constant && terms_.sort(operand.value) == Sort::Number)
    return {.value = terms_.number(-terms_.as_number(operand.value)), .span = lexer_.since(begin)};
  return apply_to(Operation::Negate, lexer_.since(begin), std::move(operand));
}

// No value if the next token is none of these.
Term RuleParser::plain_value() {
  if (lexer_.at(Token::Kind::Name) && !lexer_.at("not")) return terms_.symbol(lexer_.take());
  if (lexer_.at(Token::Kind::String)) {
    if (lexer_.text().contains('\\')) return terms_.string(lexer_.take_string());
    const std::string_view quoted = lexer_.take();
    return terms_.string(quoted.substr(1, quoted.size() - 2));
  }
  if (!lexer_.at(Token::Kind::Number)) return {};
  const Term number = terms_.parse_number(lexer_.text());
  if (!number)
    lexer_.source().fail(lexer_.token().span,
                         fmt::format("a number may have {} digits", grouped(limits::kNumberDigits)));
  lexer_.advance();
  return number;
}

Expression RuleParser::primary() {
  const Span span = lexer_.token().span;
  if (lexer_.take("_")) return {.kind = Expression::Kind::Anonymous, .span = span};
  if (lexer_.at(Token::Kind::Variable)) {
    Expression variable{
        .kind = Expression::Kind::Variable, .value = terms_.symbol(lexer_.take()), .span = span};
    if (lexer_.at("("))
      lexer_.source().fail(span, "this is a variable", "a predicate's name starts in lower case");
    return variable;
  }
  if ((lexer_.at(Token::Kind::Name) && !lexer_.at("not")) || lexer_.at(Token::Kind::Builtin)) return call();
  if (const Term value = plain_value()) return {.value = value, .span = span};
  if (lexer_.take("#inf")) return {.value = Terms::least(), .span = span};
  if (lexer_.take("#sup")) return {.value = Terms::greatest(), .span = span};
  if (lexer_.take("|")) {
    Expression inner = expression();
    lexer_.expect("|");
    return apply_to(Operation::Absolute, lexer_.since(span.begin), std::move(inner));
  }
  if (!lexer_.at("(")) lexer_.expected("a term");
  std::vector<Expression> members = arguments();
  const bool bare = members.size() == 1 && !Lexer(lexer_.source(), members[0].span.end).at(",");
  Expression made = bare ? std::move(members[0])
                         : Expression{.kind = Expression::Kind::Compound,
                                      .value = terms_.symbol(""),
                                      .operands = std::move(members)};
  made.span = lexer_.since(span.begin);
  return made;
}

Expression RuleParser::call() {
  const Span span = lexer_.token().span;
  const std::string_view name = lexer_.take();
  Expression made{.value = terms_.symbol(name)};
  if (lexer_.at("(")) made.operands = arguments();
  made.span = lexer_.since(span.begin);
  if (!made.operands.empty()) made.kind = Expression::Kind::Compound;
  const auto builtin = std::ranges::find(builtins(), name, &Builtin::name);
  const bool known = builtin != builtins().end();
  if (known && made.operands.size() >= builtin->fewest && made.operands.size() <= builtin->most) {
    made.kind = Expression::Kind::Operation;
    made.operation = builtin->operation;
    if (made.operation == Operation::Rif && !names_rif_builtin(terms_, made))
      lexer_.source().fail(made.span, "RIF has no such built-in, or it takes another number of arguments",
                           "write @rif(\"func:concat\", A, B)");
  } else if (known && name.starts_with('@')) {
    lexer_.source().fail(made.span, fmt::format("`{}` takes {}", name, counted(builtin->fewest, "argument")));
  } else if (name.starts_with('@')) {
    std::vector<std::string> names;
    for (const Builtin& other : builtins()) names.emplace_back(other.name);
    lexer_.source().fail(
        span, fmt::format("abide's rules have no external functions, and `{}` is not built in", name),
        suggest(name, names, "built in are"));
  }
  return made;
}

std::vector<Expression> RuleParser::arguments() {
  std::vector<Expression> given;
  lexer_.expect("(");
  while (!lexer_.at(")")) {
    given.push_back(expression());
    if (!lexer_.take(",")) break;
  }
  if (lexer_.at(";")) lexer_.refuse("pools", "for `p(a; b).`, write `p(a). p(b).`");
  if (!lexer_.take(")")) lexer_.expected("`,` or `)`");
  return given;
}

}  // namespace abide::logic
