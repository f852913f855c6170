// RIF's presentation syntax. Blanks separate arguments, and `(* ... *)` annotates what follows it.
#include <absl/strings/escaping.h>
#include <fmt/core.h>

#include "base/text.h"
#include "logic/interchange/syntaxes.h"

namespace abide::logic {
namespace {

class PresentationReader {
  using Kind = Node::Kind;

 public:
  PresentationReader(const Source& source, const Prefixes& inherited)
      : source_(source), text_(source.text()) {
    exchange_.prefixes = inherited;
  }

  Exchange read() {
    const std::optional<Node> annotation = take_annotation();
    if (take_call("Document")) {
      exchange_.prefixes.clear();
      while (directive()) {
      }
      // Its prefixes are declared after it.
      if (annotation) read_annotation(reread_annotation(), source_.name(), exchange_);
      while (!take(")")) exchange_.sentences.push_back(sentence());
    } else {
      Node bare = sentence();
      (bare.kind >= Kind::Forall ? exchange_.sentences : exchange_.queries).push_back(std::move(bare));
    }
    if (!rest().empty()) expected("the end of the text");
    return std::move(exchange_);
  }

 private:
  std::string_view rest() {
    while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
    return text_.substr(at_);
  }

  [[noreturn]] void fail(std::string message) const { source_.fail({at_, at_ + 1}, std::move(message)); }

  [[noreturn]] void expected(std::string_view what) {
    const std::string_view found = rest().substr(0, rest().find_first_of(" \t\r\n"));
    fail(fmt::format("expected {}, found {}", what,
                     found.empty() ? "the end of the text" : "`" + shorten(found, 30) + "`"));
  }

  bool take(std::string_view mark) {
    const bool found = rest().starts_with(mark);
    at_ += found ? static_cast<std::uint32_t>(mark.size()) : 0;
    return found;
  }

  void expect(std::string_view mark) {
    if (!take(mark)) expected(fmt::format("`{}`", mark));
  }

  // A name may have hyphens, and `->` or `:-` may follow it at once.
  std::string_view word() {
    const std::string_view all = rest();
    std::size_t end = 0;
    while (end < all.size() &&
           (is_letter(all[end]) || is_digit(all[end]) || (all[end] & 0x80) != 0 ||
            std::string_view("_-.:%+").contains(all[end])) &&
           !all.substr(end).starts_with("->") && !all.substr(end).starts_with(":-"))
      ++end;
    return all.substr(0, end);
  }

  bool take_word(std::string_view keyword) { return word() == keyword && take(keyword); }

  bool take_call(std::string_view keyword) {
    const bool found = take_word(keyword);
    if (found) expect("(");
    return found;
  }

  std::string take_name() {
    std::string name(word());
    if (name.empty()) expected("a name");
    take(name);
    return name;
  }

  std::string take_string() {
    expect("\"");
    const std::uint32_t begin = at_;
    while (at_ < text_.size() && text_[at_] != '"') at_ += text_[at_] == '\\' ? 2 : 1;
    std::string plain;
    if (at_ >= text_.size()) source_.fail({begin - 1, begin}, "this string is not closed");
    if (!absl::CUnescape(std::string(text_.substr(begin, at_ - begin)), &plain))
      source_.fail({begin - 1, at_}, "this string has an escape that is none");
    ++at_;
    return plain;
  }

  std::string take_iri() {
    if (take("<")) {
      const std::string iri(text_.substr(at_, text_.find_first_of(">\n", at_) - at_));
      at_ += static_cast<std::uint32_t>(iri.size());
      expect(">");
      return iri.contains(':') ? iri : base_ + iri;
    }
    const std::string_view name = word();
    const std::string prefix(name.substr(0, name.find(':')));
    if (!name.contains(':'))
      name.empty() || !is_letter(name[0]) ? expected("a term")
                                          : fail(fmt::format("abide's rules have no `{}`", name));
    const auto own = exchange_.prefixes.find(prefix);
    if (own == exchange_.prefixes.end() && !known_prefixes().contains(prefix) && !in_annotation_)
      fail(fmt::format("the prefix `{}` is not declared", prefix));
    take(name);
    return own != exchange_.prefixes.end() ? own->second + std::string(name.substr(prefix.size() + 1))
                                           : lengthen_iri(std::string(name));
  }

  bool directive() {
    take_annotation();
    const std::uint32_t line = start(Kind::And).line;
    if (take_call("Prefix")) {
      const std::string prefix = take_name();
      exchange_.prefixes[prefix] = take_iri();
    } else if (take_call("Base")) {
      base_ = take_iri();
    } else if (take_call("Dialect")) {
      exchange_.dialect = rest().starts_with('"') ? take_string() : take_name();
    } else if (take_call("Import")) {
      const std::string location = take_iri();
      refuse_import(location, rest().starts_with(')') ? "" : take_iri(), {source_.name(), line});
    } else {
      return false;
    }
    expect(")");
    return true;
  }

  std::optional<Node> take_annotation() {
    if (!rest().starts_with("(*")) return std::nullopt;
    Node all = start(Kind::And);
    if (text_.find_first_not_of(" \t\r\n") != at_) exchange_.note_annotation(all.line);
    take("(*");
    const bool was_inside = std::exchange(in_annotation_, true);
    while (!take("*)")) all.children.push_back(formula());
    in_annotation_ = was_inside;
    return all;
  }

  Node reread_annotation() {
    const std::uint32_t resume = std::exchange(at_, 0);
    Node annotation = *take_annotation();
    at_ = resume;
    return annotation;
  }

  Node start(Kind kind) {
    rest();
    return {.kind = kind, .line = static_cast<std::uint32_t>(source_.line(at_))};
  }

  template <class Read>
  void until(std::string_view close, Node& node, const Read& read) {
    while (!take(close)) node.children.push_back(read());
  }

  template <class Read>
  Node nested(const Read& read) {
    if (++depth_ > kNodeDepth) fail(fmt::format("a formula may nest {} deep", kNodeDepth));
    take_annotation();
    Node node = read();
    --depth_;
    return node;
  }

  Node quantified(Node node, Node (PresentationReader::*body)()) {
    while (rest().starts_with('?')) node.children.push_back(leaf());
    if (word() == "such") fail("abide's rules have no `such that`");
    expect("(");
    node.children.push_back((this->*body)());
    expect(")");
    return node;
  }

  Node sentence() {
    return nested([&] {
      Node node = start(Kind::Implies);
      if (take_call("Group")) {
        node.kind = Kind::Group;
        until(")", node, [&] { return sentence(); });
      } else if (take_word("Forall")) {
        node.kind = Kind::Forall;
        return quantified(node, &PresentationReader::sentence);
      } else if (take_word("If")) {
        node.children.push_back(formula());
        expect("Then");
        node.children.push_back(formula());
      } else {
        Node head = rest().starts_with(":-") ? start(Kind::Or) : formula();
        if (!take(":-")) return head;
        node.children.push_back(formula());
        node.children.push_back(std::move(head));
      }
      return node;
    });
  }

  Node formula() {
    return nested([&] {
      for (const Kind kind : {Kind::And, Kind::Or, Kind::Naf, Kind::Neg, Kind::Exists}) {
        Node node = start(kind);
        if (!take_word(to_string(kind))) continue;
        if (kind == Kind::Exists) return quantified(node, &PresentationReader::formula);
        const bool bracketed = !rest().starts_with("(*") && take("(");
        if (kind <= Kind::Or && !bracketed) expected("`(`");
        bracketed ? until(")", node, [&] { return formula(); }) : node.children.push_back(formula());
        if (kind > Kind::Or && node.children.size() != 1) fail("a negation holds one formula");
        return node;
      }
      return atomic();
    });
  }

  Node atomic() {
    Node first = term();
    Node node{Kind::Frame, {}, "", "", first.line};
    if (rest().starts_with("##")) fail("abide's rules have no subclasses");
    if (take("[")) {
      node.children.push_back(std::move(first));
      while (!take("]")) {
        node.children.push_back(term());
        expect("->");
        node.children.push_back(term());
      }
    } else if (const bool equal = take("="); equal || take("#")) {
      node.kind = equal ? Kind::Equal : Kind::Member;
      node.children.push_back(std::move(first));
      node.children.push_back(term());
    } else if (first.kind == Kind::Const) {
      node = {Kind::Atom, {std::move(first)}, "", "", node.line};
    } else {
      Node& call = first.kind == Kind::External ? first.children[0] : first;
      if (call.kind != Kind::Expr) expected("`=`, `#` or `[`");
      call.kind = Kind::Atom;
      return first;
    }
    return node;
  }

  Node term() {
    return nested([&] {
      Node node = start(Kind::List);
      if (take_call("External")) {
        node = {Kind::External, {term()}, "", "", node.line};
        expect(")");
        return node;
      }
      if (!take_call("List")) {
        Node first = leaf();
        if (first.kind == Kind::Var || rest().starts_with("(*") || !take("(")) return first;
        node = {Kind::Expr, {std::move(first)}, "", "", node.line};
      }
      until(")", node, [&] {
        if (rest().starts_with("->") || rest().starts_with('|'))
          fail("abide's rules have no named arguments and no open lists");
        return term();
      });
      return node;
    });
  }

  Node leaf() {
    const std::uint32_t line = start(Kind::Const).line;
    if (take("?")) return {Kind::Var, {}, rest().starts_with('"') ? take_string() : take_name(), "", line};
    if (take("_")) return constant_node(take_name(), kLocalType, line);
    if (rest().starts_with('"')) {
      std::string text = take_string();
      if (take("@")) return constant_node(text + "@" + take_name(), "rdf:PlainLiteral", line);
      return constant_node(std::move(text), take("^^") ? shorten_iri(take_iri()) : "xs:string", line);
    }
    const std::string_view number = word();
    if (number.empty() || (!is_digit(number[0]) && !std::string_view("+-.").contains(number[0])))
      return constant_node(take_iri(), kIriType, line);
    return constant_node(take_name(),
                         number.find_first_of("eE") != std::string_view::npos
                             ? "xs:double"
                             : (number.contains('.') ? "xs:decimal" : "xs:integer"),
                         line);
  }

  const Source& source_;
  std::string_view text_;
  std::uint32_t at_ = 0;
  std::size_t depth_ = 0;
  bool in_annotation_ = false;
  std::string base_;
  Exchange exchange_;
};

void move_to_line(Node& node, std::uint32_t line) {
  node.line = line;
  for (Node& child : node.children) move_to_line(child, line);
}

}  // namespace

Exchange read_presentation(const Source& source, const Prefixes& inherited) {
  return PresentationReader(source, inherited).read();
}

Node read_presented(const std::string& text, const Place& place) {
  try {
    const Exchange read = read_presentation(Source("", text), {});
    if (read.queries.size() + read.sentences.size() != 1) throw Error("expected one formula");
    Node node = read.queries.empty() ? read.sentences[0] : read.queries[0];
    move_to_line(node, static_cast<std::uint32_t>(place.line));
    return node;
  } catch (const Error& error) {
    throw Error(std::string("in this formula of a test: ") + error.what(), place);
  }
}

}  // namespace abide::logic
