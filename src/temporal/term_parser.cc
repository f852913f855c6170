// The operators, from the loosest to the tightest.
#include "temporal/term_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "trace/formats/hwut_tokens.h"

namespace abide::temporal {
namespace {

using TermKind = Term::Kind;

struct Sign {
  std::string_view text;
  Operator op;
  std::size_t level;
};

constexpr std::size_t kLevels = 6;
constexpr std::array<Sign, 10> kBinarySigns{{{"|", Operator::BitOr, 0},
                                             {"^", Operator::BitXor, 1},
                                             {"&", Operator::BitAnd, 2},
                                             {"<<", Operator::ShiftLeft, 3},
                                             {">>", Operator::ShiftRight, 3},
                                             {"+", Operator::Add, 4},
                                             {"-", Operator::Subtract, 4},
                                             {"*", Operator::Multiply, 5},
                                             {"/", Operator::Divide, 5},
                                             {"%", Operator::Modulo, 5}}};

template <class... Terms>
std::vector<Term> terms_of(Terms... terms) {
  std::vector<Term> all;
  (all.push_back(std::move(terms)), ...);
  return all;
}

// A list that is only searched need not be made anew each time.
void fold_list(Term& list) {
  const auto is_constant = [](const Term& item) { return item.kind == TermKind::Constant; };
  if (list.kind != TermKind::NewList || !std::ranges::all_of(list.operands, is_constant)) return;
  list.constant = Datum::new_list();
  for (const Term& item : std::exchange(list.operands, {})) list.constant.list().push_back(item.constant);
  list.kind = TermKind::Constant;
}

}  // namespace

bool is_reserved(std::string_view word) {
  constexpr std::array<std::string_view, 24> kReserved{
      "if",     "else",     "from",    "to",    "not",      "and",           "or",   "on",
      "freeze", "unfreeze", "shallow", "space", "import",   "once",          "elif", "for",
      "in",     "switch",   "send",    "print", "function", "state_machine", "as",   "true"};
  return word == "false" || std::ranges::count(kReserved, word) > 0;
}

TermParser::Nesting::Nesting(TermParser& parser) : parser_(parser) {
  if (++parser.depth_ > limits::kSpecDepth)
    parser.in_.source().fail(parser.in_.next_span(),
                             fmt::format("rules may nest at most {} deep", limits::kSpecDepth));
}

bool TermParser::take_word(std::string_view word) { return in_.peek_word() == word && in_.take(word); }

std::string TermParser::take_identifier(std::string_view what) {
  if (in_.peek_word().empty()) in_.expected(what);
  return in_.take_word();
}

bool TermParser::at_event_name() const {
  const std::string_view word = in_.peek_word();
  return !word.empty() && word[0] >= 'A' && word[0] <= 'Z';
}

std::string TermParser::take_event_name() {
  if (!at_event_name()) in_.expected("an event's name, which starts with a capital");
  return in_.take_word();
}

std::string TermParser::take_string() {
  if (!in_.at("\"")) in_.expected("a string in double quotes");
  const std::string_view quoted = in_.rest().substr(0, hwut::string_length(in_.rest()));
  if (quoted.empty()) in_.source().fail({in_.offset(), UINT32_MAX}, "this string is never closed");
  in_.take(quoted);
  Arena arena;
  return std::string(hwut::string_value(quoted, arena));
}

Term TermParser::make(TermKind kind, std::uint32_t begin, std::vector<Term> operands, Operator op) {
  const bool chains = !operands.empty() && kind != TermKind::NewList && kind != TermKind::NewMap;
  if (chains && ++terms_ > limits::kPatternTerms)
    since(begin).fail(fmt::format("an expression may have at most {} operators", limits::kPatternTerms));
  return {.kind = kind, .op = op, .operands = std::move(operands), .site = since(begin)};
}

void TermParser::note_assigned(const Term& target) {
  if (target.kind == TermKind::Variable) {
    Variable& variable = program_.variables[target.index];
    variable.assigned = true;
    variable.assigned_after_init = variable.assigned_after_init || !initializes_;
    return;
  }
  const Term* root = &target;
  while (root->kind == TermKind::Item) root = root->operands.data();
  if (root->kind != TermKind::Variable && root->kind != TermKind::Parameter)
    target.site.fail("only a variable, or an item of one, can be assigned to",
                     "a variable starts with a small letter; to compare, write `==`");
}

Term TermParser::expression() {
  if (in_expression_ == 0) terms_ = 0;
  const Nesting nesting(*this);
  ++in_expression_;
  Term term = junction(true);
  --in_expression_;
  return term;
}

Term TermParser::junction(bool is_or) {
  const std::uint32_t begin = in_.offset();
  std::vector<Term> operands;
  do operands.push_back(is_or ? junction(false) : negation());
  while (take_word(is_or ? "or" : "and"));
  if (in_.at("&&") || in_.at("||")) in_.expected("an operator", "write `and` and `or`");
  return operands.size() == 1 ? std::move(operands[0])
                              : make(is_or ? TermKind::Or : TermKind::And, begin, std::move(operands));
}

std::optional<Operator> TermParser::take_relation() {
  using enum Operator;
  if (in_.at("<<") || in_.at(">>")) return std::nullopt;
  for (const auto& [text, op] : {std::pair{"==", Equal},
                                 {"!=", NotEqual},
                                 {"<=", LessEqual},
                                 {">=", GreaterEqual},
                                 {"<", Less},
                                 {">", Greater}}) {
    if (in_.take(text)) return op;
  }
  if (take_word("in")) return In;
  if (!take_word("not")) return std::nullopt;
  if (!take_word("in")) in_.expected("`in`", "is a `;` missing before `not`?");
  return NotIn;
}

Term TermParser::negation() {
  const std::uint32_t begin = in_.offset();
  if (take_word("not")) {
    const Nesting nesting(*this);
    return make(TermKind::Not, begin, terms_of(negation()));
  }
  Term left = binary(0);
  const auto op = take_relation();
  if (!op) return left;
  Term right = binary(0);
  if (*op >= Operator::In) fold_list(right);
  if (take_relation()) since(begin).fail("comparisons do not chain", "write `a < b and b < c`");
  return make(TermKind::Relation, begin, terms_of(std::move(left), std::move(right)), *op);
}

Term TermParser::binary(std::size_t level) {
  if (level == kLevels) return unary();
  const std::uint32_t begin = in_.offset();
  Term left = binary(level + 1);
  while (true) {
    const auto* sign = std::ranges::find_if(
        kBinarySigns, [&](const Sign& known) { return known.level == level && in_.at(known.text); });
    if (sign == kBinarySigns.end() || in_.at(std::string(sign->text) + "=") || in_.at("&&") || in_.at("||"))
      return left;
    if (in_.at("->"))
      in_.expected("an operator",
                   "`->` stands between two states of a machine; for an implication, write `if a: b;`");
    in_.take(sign->text);
    Term right = binary(level + 1);
    left = make(TermKind::Arithmetic, begin, terms_of(std::move(left), std::move(right)), sign->op);
  }
}

Term TermParser::unary() {
  const std::uint32_t begin = in_.offset();
  if (in_.at("-") || in_.at("+")) {
    const Nesting nesting(*this);
    const Operator op = in_.at("+") ? Operator::Add : Operator::Subtract;
    const bool steps = in_.take("++") || in_.take("--");
    if (!steps) in_.take(op == Operator::Add ? "+" : "-");
    Term term = make(steps ? TermKind::Step : TermKind::Negate, begin, terms_of(unary()), op);
    const Term& operand = term.operands[0];
    if (steps) note_assigned(operand);
    if (steps || operand.kind != TermKind::Constant || !operand.constant.is_number()) return term;
    return {.constant =
                calculate(Operator::Multiply, operand.constant, Datum::count(op == Operator::Add ? 1 : -1)),
            .site = term.site};
  }
  Term base = postfix(atom(), begin);
  if (!in_.take("**")) return base;
  const Nesting nesting(*this);
  Term exponent = unary();
  return make(TermKind::Arithmetic, begin, terms_of(std::move(base), std::move(exponent)), Operator::Power);
}

std::vector<Term> TermParser::arguments() {
  std::vector<Term> given;
  in_.expect("(");
  while (!in_.take(")")) {
    if (!given.empty() && !in_.take(",")) in_.expected("`,` or `)`");
    given.push_back(expression());
  }
  return given;
}

Term TermParser::builtin(const Builtin& called, std::vector<Term> arguments, std::uint32_t begin,
                         bool is_method) {
  if (arguments.size() < called.least || arguments.size() > called.most)
    since(begin).fail(
        fmt::format("`{}` takes {}", called.name, counted(called.least - (is_method ? 1 : 0), "argument")));
  Term term = make(TermKind::Builtin, begin, std::move(arguments));
  term.builtin = &called;
  return term;
}

Term TermParser::indexed(Term container, std::uint32_t begin) {
  const auto constant = [&](double number) {
    return Term{.constant = Datum::real(number), .site = since(begin)};
  };
  std::vector<Term> operands = terms_of(std::move(container));
  operands.push_back(in_.at(":") ? constant(0) : expression());
  const bool slices = in_.take(":");
  if (slices) operands.push_back(in_.at("]") ? constant(1e15) : expression());
  in_.expect("]");
  return make(slices ? TermKind::Slice : TermKind::Item, begin, std::move(operands));
}

Term TermParser::postfix(Term term, std::uint32_t begin) {
  while (in_.at("[") || in_.at("(") || in_.at(".")) {
    if (in_.take("[")) {
      term = indexed(std::move(term), begin);
      continue;
    }
    const Builtin* method = nullptr;
    if (in_.take(".")) {
      const Span span = in_.next_span();
      const std::string name = take_identifier("a method");
      std::vector<std::string> known;
      for (const Builtin& any : methods()) {
        if (known.emplace_back(any.name) == name) method = &any;
      }
      if (method == nullptr)
        in_.source().fail(span, fmt::format("there is no method `{}`", name),
                          suggest(name, known, "there are"));
    }
    std::vector<Term> given = arguments();
    given.insert(given.begin(), std::move(term));
    term = method != nullptr ? builtin(*method, std::move(given), begin, true)
                             : make(TermKind::Call, begin, std::move(given));
  }
  const bool is_target =
      term.kind == TermKind::Variable || term.kind == TermKind::Parameter || term.kind == TermKind::Item;
  const Operator op = in_.at("++") ? Operator::Add : Operator::Subtract;
  if (!is_target || (!in_.take("++") && !in_.take("--"))) return term;
  note_assigned(term);
  Term step = make(TermKind::Step, begin, terms_of(std::move(term)), op);
  step.index = 1;
  return step;
}

}  // namespace abide::temporal
