#include "syntax/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "base/text.h"

namespace abide::syntax {
namespace {

struct Symbol {
  std::string_view text;
  Op op;
  int level;  // a higher one binds tighter
};

// Longer symbols come before their prefixes. Bit operators bind tighter than comparisons, unlike C's.
constexpr std::array<Symbol, 16> kSymbols{{{"<<", Op::ShiftLeft, 3},
                                           {">>", Op::ShiftRight, 3},
                                           {"<=", Op::LessEqual, 0},
                                           {">=", Op::GreaterEqual, 0},
                                           {"!=", Op::NotEqual, 0},
                                           {"==", Op::Equal, 0},
                                           {"=", Op::Equal, 0},
                                           {"<", Op::Less, 0},
                                           {">", Op::Greater, 0},
                                           {"|", Op::BitOr, 1},
                                           {"&", Op::BitAnd, 2},
                                           {"+", Op::Add, 4},
                                           {"-", Op::Subtract, 4},
                                           {"*", Op::Multiply, 5},
                                           {"/", Op::Divide, 5},
                                           {"%", Op::Remainder, 5}}};

bool is_reserved(std::string_view word) {
  constexpr std::array<std::string_view, 13> kWords{"and",    "or",        "not",     "as",   "end",
                                                    "within", "aggregate", "per",     "true", "false",
                                                    "_",      "followed",  "preceded"};
  return std::ranges::find(kWords, lower(word)) != kWords.end();
}

class Parser {
 public:
  explicit Parser(Scanner& scanner) : in_(scanner) {}

  Node expression() {
    const Nesting nesting(*this);
    return connective(Op::Or);
  }

  Node attribute() {
    const std::uint32_t begin = in_.offset();
    if (in_.peek_word().empty()) in_.expected("an attribute or a label");
    Node node{.kind = Node::Kind::Attribute, .word = in_.take_word()};
    while (const auto part = in_.take_key_part()) node.key += (node.key.empty() ? "" : ".") + *part;
    node.span = in_.since(begin);
    return node;
  }

 private:
  class Nesting {
   public:
    explicit Nesting(Parser& parser) : depth_(parser.depth_) {
      if (depth_ == limits::kSpecDepth) {
        parser.fail(parser.in_.next_span(),
                    fmt::format("a pattern may nest at most {} deep", limits::kSpecDepth));
      }
      ++depth_;
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    int& depth_;
  };

  [[noreturn]] void fail(Span span, std::string message, std::string help = {}) const {
    in_.source().fail(span, std::move(message), std::move(help));
  }

  void count_term() {
    if (++terms_ <= limits::kPatternTerms) return;
    fail(in_.next_span(),
         fmt::format("a pattern may have at most {} operators and links", limits::kPatternTerms));
  }

  template <class... Nodes>
  Node combine(Op op, std::uint32_t begin, Nodes&&... operands) {
    count_term();
    Node node{.kind = Node::Kind::Operator, .span = in_.since(begin), .op = op};
    (node.operands.push_back(std::forward<Nodes>(operands)), ...);
    return node;
  }

  Node connective(Op op) {
    const std::uint32_t begin = in_.offset();
    const auto operand = [&] { return op == Op::Or ? connective(Op::And) : factor(); };
    const std::string_view keyword = op == Op::Or ? "or" : "and";
    Node first = operand();
    if (!in_.at_keyword(keyword)) return first;
    Node node = combine(op, begin, std::move(first));
    for (; in_.take_keyword(keyword); count_term()) node.operands.push_back(operand());
    node.span = in_.since(begin);
    return node;
  }

  Node factor() {
    const std::uint32_t begin = in_.offset();
    if (in_.take_keyword("not")) {
      const Nesting nesting(*this);
      return combine(Op::Not, begin, factor());
    }
    if (in_predicate_ && in_.at_selector()) fail(in_.next_span(), "a predicate cannot hold a selector");
    if (!in_predicate_ && (in_.at_selector() || at_linked_label() || at_predicate())) return chain();
    return operation(0);
  }

  const Symbol* next_symbol() const {
    if (in_.at("&&") || in_.at("||")) in_.expected(in_.at("&") ? "`AND`" : "`OR`");
    if (in_.at("->")) return nullptr;
    const auto* found =
        std::ranges::find_if(kSymbols, [&](const Symbol& symbol) { return in_.at(symbol.text); });
    return found != kSymbols.end() ? found : nullptr;
  }

  Node operation(int level) {
    const std::uint32_t begin = in_.offset();
    Node left = unary();
    bool compared = false;
    for (const Symbol* symbol = next_symbol(); symbol != nullptr && symbol->level >= level;
         symbol = next_symbol()) {
      if (compared) fail(in_.next_span(), "comparisons cannot be chained", "join two of them with AND");
      compared = symbol->level == 0;
      in_.take(symbol->text);
      Node right = operation(symbol->level + 1);
      left = combine(symbol->op, begin, std::move(left), std::move(right));
    }
    return left;
  }

  Node unary() {
    const std::uint32_t begin = in_.offset();
    if (in_.at("->") || !in_.take("-")) return atom();
    const Nesting nesting(*this);
    return combine(Op::Negate, begin, unary());
  }

  Node atom() {
    const std::uint32_t begin = in_.offset();
    Node node;
    if (in_.take("(")) {
      node = expression();
      in_.expect(")");
    } else if (in_.at_number()) {
      node.constant = in_.take_number();
    } else if (in_.at_string()) {
      node = {.kind = Node::Kind::String, .word = in_.take_glob()};
    } else if (in_.at_keyword("true") || in_.at_keyword("false")) {
      node.constant = Value::boolean(lower(in_.take_word()) == "true");
    } else {
      node = attribute_or_call();
    }
    node.span = in_.since(begin);
    return node;
  }

  Node attribute_or_call() {
    const std::string_view word = in_.peek_word();
    if (word.empty() || (word != "_" && is_reserved(word)))
      in_.expected(in_predicate_ ? "a value" : "a selector or a value");
    Node node = attribute();
    if (node.key.empty() && in_.take("(")) return call(std::move(node.word));
    if (node.key.empty()) refuse_bare_word(node);
    if (node.word != "_") return node;
    if (!in_predicate_) {
      fail(node.span, "`_` means something only inside a selector's brackets",
           "label the event with `AS x`, and write `x." + node.key + "`");
    }
    if (depth_ == predicate_depth_) read_self_directly_ = true;
    read_self_ = true;
    return node;
  }

  [[noreturn]] void refuse_bare_word(const Node& node) const {
    const std::string& word = node.word;
    if (in_predicate_) {
      fail(node.span, fmt::format("`{}` is not a value", word),
           fmt::format(R"(write `_.{0}` for an attribute, or `"{0}"` for text)", word));
    }
    refuse_crossing();
    fail(node.span, fmt::format("`{}` is neither a selector nor a value", word),
         in_.at("-") && in_.gap().empty()
             ? R"(quote a name that has a hyphen: "user-login"@*)"
             : fmt::format("write `{0}@*` for an event, `{0} -> ...` to go on from a label, or `{0}.key`",
                           word));
  }

  Node call(std::string function) {
    Node node{.kind = Node::Kind::Call, .word = std::move(function)};
    for (bool more = !in_.at(")"); more; more = in_.take(",")) node.operands.push_back(expression());
    in_.expect(")");
    return node;
  }

  Node predicate() {
    in_predicate_ = true;
    predicate_depth_ = depth_ + 1;
    in_.expect("(");
    Node node = expression();
    in_.expect(")");
    in_predicate_ = false;
    return node;
  }

  // A bracket is a selector of its own if it reads `_`, and else only groups.
  bool at_predicate() {
    if (!in_.at("(")) return false;
    const Scanner::Mark start = in_.mark();
    const int terms = terms_;
    read_self_ = read_self_directly_ = false;
    try {
      predicate();
    } catch (const Error&) {
      if (read_self_directly_) throw;
      read_self_ = in_predicate_ = false;
    }
    in_.rewind(start);
    terms_ = terms;
    return read_self_;
  }

  bool at_linked_label() {
    if (in_.peek_word().empty() || is_reserved(in_.peek_word())) return false;
    const Scanner::Mark start = in_.mark();
    in_.take_word();
    const bool linked = link().has_value();
    in_.rewind(start);
    return linked;
  }

  std::optional<Link> arrow() {
    if (in_.take("->")) return Link{Direction::Forward, false};
    if (in_.take("!->")) return Link{Direction::Forward, true};
    if (in_.take("<-!")) return Link{Direction::Backward, true};
    if (in_.take("<-")) return Link{Direction::Backward, false};
    const bool negated = in_.take_keyword("not");
    const bool forward = in_.take_keyword("followed");
    if (!forward && !in_.take_keyword("preceded")) {
      if (negated) in_.expected("`FOLLOWED BY` or `PRECEDED BY`", "to add a condition, write `AND NOT`");
      return std::nullopt;
    }
    in_.expect("BY");
    return Link{forward ? Direction::Forward : Direction::Backward, negated};
  }

  std::optional<Link> link() {
    std::optional<Link> link = arrow();
    if (!link || !in_.take_keyword("within")) return link;
    const std::uint32_t begin = in_.offset();
    if (!in_.at_number()) in_.expected("a duration such as `100ms`");
    const Value bound = in_.take_number();
    if (!bound.is_time())
      fail(in_.since(begin), "this duration has no unit", "write ns, us, ms, s, min, h or d after it");
    link->within = Duration(static_cast<Duration::rep>(bound.whole()));
    return link;
  }

  void refuse_crossing() const {
    if (!in_.at_keyword("crossing")) return;
    fail(in_.next_span(), "CROSSING is not supported: its meaning is not published",
         "links already cross timelines, so leave it out");
  }

  void label(Term& term, std::string_view what) {
    if (in_.peek_word().empty() || is_reserved(in_.peek_word())) in_.expected(what);
    term.label_span = in_.next_span();
    term.label = in_.take_word();
  }

  Term term() {
    refuse_crossing();
    const std::uint32_t begin = in_.offset();
    Term term;
    if (in_.at_selector()) {
      term.name = in_.take_name("an event's name");
      in_.expect("@");
      term.timeline = in_.take_name("a timeline's name");
      term.names_span = in_.since(begin);
      if (in_.gap().empty() && in_.at("-") && !in_.at("->")) {
        fail(in_.next_span(), "a name with a hyphen needs quotes", R"(as in start@"api-gateway")");
      }
    } else if (!in_.at("(")) {
      term.is_label = true;
      label(term, "a selector such as `name@timeline`, or a label");
      if (in_.gap().empty() && in_.at("-") && !in_.at("->"))
        refuse_bare_word({.span = term.label_span, .word = term.label});
    }
    if (!term.is_label && in_.at("(")) term.predicate.push_back(predicate());
    term.target_span = in_.since(begin);
    if (!term.is_label && in_.take_keyword("as")) label(term, "a label");
    term.span = in_.since(begin);
    return term;
  }

  Node chain() {
    const std::uint32_t begin = in_.offset();
    Node node{.kind = Node::Kind::Chain};
    node.terms.push_back(term());
    for (std::uint32_t at = in_.offset(); const auto next = link(); at = in_.offset()) {
      count_term();
      node.terms.push_back(term());
      node.terms.back().link = *next;
      node.terms.back().span.begin = at;
    }
    refuse_crossing();
    if (in_.at_keyword("within")) {
      fail(in_.next_span(), "WITHIN belongs right after the link", "as in `a -> WITHIN 100ms b@*`");
    }
    node.span = in_.since(begin);
    return node;
  }

  Scanner& in_;
  int depth_ = 0;
  int terms_ = 0;
  int predicate_depth_ = 0;
  bool in_predicate_ = false;
  bool read_self_ = false;
  bool read_self_directly_ = false;  // and not in a bracket of its own
};

}  // namespace

Node parse_pattern(Scanner& scanner) { return Parser(scanner).expression(); }

Node parse_key(Scanner& scanner) { return Parser(scanner).attribute(); }

}  // namespace abide::syntax
