#include <fmt/core.h>

#include "base/text.h"
#include "io/xml.h"
#include "logic/interchange/syntaxes.h"

namespace abide::logic {
namespace {

class RifXmlReader {
 public:
  explicit RifXmlReader(const std::string& file) : file_(file) {}

  Exchange read(const XmlElement& root) {
    if (root.space != kRifSpace)
      fail(root, fmt::format("this is not RIF: `{}` is not in the namespace {}", root.name, kRifSpace));
    if (root.name != "Document") {
      Node bare = node(root);
      (bare.kind >= Node::Kind::Forall ? exchange_.sentences : exchange_.queries).push_back(std::move(bare));
      return std::move(exchange_);
    }
    exchange_.dialect = root.attribute("dialect");
    for (const XmlElement& part : root.children) {
      if (part.name == "directive") refuse_directive(only_child(part));
      if (part.name == "meta") {
        read_annotation(node(only_child(part)), file_, exchange_);
      } else if (part.name == "payload") {
        exchange_.sentences.push_back(node(only_child(part)));
      } else if (part.name != "id") {
        fail(part, fmt::format("a `Document` has no `{}`", part.name));
      }
    }
    return std::move(exchange_);
  }

 private:
  [[noreturn]] void fail(const XmlElement& at, std::string message) const {
    throw Error(std::move(message), {file_, at.line});
  }

  const XmlElement& only_child(const XmlElement& role) const {
    if (role.children.size() != 1) fail(role, fmt::format("`{}` must hold one element", role.name));
    return role.children[0];
  }

  [[noreturn]] void refuse_directive(const XmlElement& import) const {
    std::map<std::string, std::string> parts;
    for (const XmlElement& part : import.children)
      parts[part.name] = trim(part.children.empty() ? part.text : part.children[0].text);
    refuse_import(parts["location"], parts["profile"], {file_, import.line});
  }

  Node leaf(const XmlElement& element, Node::Kind kind) const {
    Node made{kind, {}, element.text, shorten_iri(element.attribute("type")), element.line};
    if (kind == Node::Kind::Const && made.type.empty()) fail(element, "a `Const` needs a `type`");
    if (kind == Node::Kind::Var || made.type == kIriType) made.text = trim(element.text);
    if (const std::string language = element.attribute("lang");
        !language.empty() && !made.text.ends_with("@" + language))
      made = constant_node(made.text + "@" + language, "rdf:PlainLiteral", element.line);
    return made;
  }

  void add_role(const XmlElement& element, const NodeRole& role, Node& made) {
    std::size_t count = 0;
    for (const XmlElement& part : element.children) {
      if (part.name != role.xml) continue;
      ++count;
      if (role.count == NodeRole::Count::Pairs && part.children.size() != 2)
        fail(part, "a `slot` holds a key and a value");
      if (role.count <= NodeRole::Count::Repeated) only_child(part);
      for (const XmlElement& child : part.children) made.children.push_back(node(child));
    }
    if (role.count == NodeRole::Count::One && count != 1)
      fail(element, fmt::format("`{}` needs one `{}`", element.name, role.xml));
  }

  Node node(const XmlElement& element) {
    Node made{.kind = kind_named(element.name, {file_, element.line}), .line = element.line};
    const std::vector<NodeRole> roles = roles_of(made.kind);
    for (const XmlElement& part : element.children) {
      if (part.name == "id" || part.name == "meta") {
        exchange_.note_annotation(part.line);
      } else if (std::ranges::none_of(roles, [&](const NodeRole& role) { return part.name == role.xml; })) {
        fail(part, fmt::format("abide's rules have no `{}` in `{}`", part.name, element.name));
      }
    }
    if (made.kind <= Node::Kind::Const) return leaf(element, made.kind);
    for (const NodeRole& role : roles) add_role(element, role, made);
    return made;
  }

  const std::string& file_;
  Exchange exchange_;
};

XmlElement rif_element(const Node& node) {
  XmlElement element{std::string(to_string(node.kind)), node.text};
  if (node.kind == Node::Kind::Const) element.attributes["type"] = lengthen_iri(node.type);
  const std::vector<NodeRole> roles = roles_of(node.kind);
  for (std::size_t role = 0; role < roles.size(); ++role) {
    const std::span<const Node> children = children_in(node, role);
    const NodeRole::Count count = roles[role].count;
    if (children.empty() && node.kind == Node::Kind::List)
      element.children.push_back({.name = roles[role].xml, .attributes = {{"ordered", "yes"}}});
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (count <= NodeRole::Count::Repeated || i == 0 || (count == NodeRole::Count::Pairs && i % 2 == 0))
        element.children.push_back({roles[role].xml});
      if (count > NodeRole::Count::Repeated) element.children.back().attributes["ordered"] = "yes";
      element.children.back().children.push_back(rif_element(children[i]));
    }
  }
  return element;
}

}  // namespace

Exchange read_rif_xml(std::string_view bytes, const std::string& file) {
  return RifXmlReader(file).read(parse_xml(bytes, file));
}

std::string write_rif_xml(const Exchange& exchange) {
  XmlElement document{.name = "Document",
                      .children = {{"meta"}, {"payload"}},
                      .attributes = {{"xmlns", std::string(kRifSpace)}}};
  if (!exchange.dialect.empty()) document.attributes["dialect"] = exchange.dialect;
  document.children[0].children.push_back(rif_element(annotation_for(exchange)));
  document.children[1].children.push_back(rif_element({Node::Kind::Group, exchange.sentences}));
  return write_xml(document);
}

}  // namespace abide::logic
