// RIF in RDF: a node is a resource with its kind as type, and a repeated role is a list.
#include <absl/container/node_hash_map.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include "base/grouping.h"
#include "io/turtle.h"
#include "logic/interchange/syntaxes.h"

namespace abide::logic {
namespace {

class RifTurtleReader {
 public:
  explicit RifTurtleReader(const Source& source)
      : file_(source.name()),
        graph_(parse_turtle(source.text(), file_)),
        about_(graph_.texts.size(), [&](const auto& give) {
          for (const Triple& triple : graph_.triples) give(triple.subject, &triple);
        }) {}

  Exchange read() {
    bool found = false;
    for (const Triple& triple : graph_.triples) {
      if (shortened(triple.predicate) != "rdf:type" || shortened(triple.object) != "rif:Document") continue;
      found = true;
      const Triple document{.object = triple.subject, .line = triple.line};
      for (const Triple* import : list(property(document, "rif:directives")))
        refuse_import(text(*import, "rif:location"), text(*import, "rif:profile"), {file_, import->line});
      exchange_.dialect = text(document, "rif:dialect");
      if (const Triple* meta = property(document, "rif:meta"))
        read_annotation(node(*meta, 0), file_, exchange_);
      if (const Triple* payload = property(document, "rif:payload"))
        exchange_.sentences.push_back(node(*payload, 0));
    }
    if (!found)
      throw Error("this Turtle has no `rif:Document`", {file_}, "abide reads RIF in RDF, and no other RDF");
    return std::move(exchange_);
  }

 private:
  const std::string& shortened(std::uint32_t iri) {
    const auto [entry, added] = shortened_.try_emplace(iri);
    if (added) entry->second = shorten_iri(graph_.texts[iri]);
    return entry->second;
  }

  const std::string& object(const Triple& triple) const { return graph_.texts[triple.object]; }

  // A resource is given by a triple that has it as object.
  const Triple* property(const Triple& resource, std::string_view name) {
    const Triple* found = nullptr;
    for (const Triple* triple : about_[resource.object]) {
      if (shortened(triple->predicate) != name) continue;
      if (found != nullptr && found->object != triple->object)
        throw Error(fmt::format("this has more than one `{}`", name), {file_, triple->line});
      found = triple;
    }
    return found;
  }

  std::string text(const Triple& resource, std::string_view name) {
    const Triple* found = property(resource, name);
    return found != nullptr ? object(*found) : "";
  }

  const Triple& required(const Triple& resource, std::string_view name) {
    const Triple* found = property(resource, name);
    if (found == nullptr) throw Error(fmt::format("this needs a `{}`", name), {file_, resource.line});
    return *found;
  }

  // Resources may be shared, or lead in a circle.
  void spend(const Triple& at, std::size_t depth) {
    constexpr std::size_t kUsesOfATriple = 100;
    if (depth > kNodeDepth || ++steps_ > kUsesOfATriple * graph_.triples.size())
      throw Error("these resources nest too deep, or hold themselves", {file_, at.line});
  }

  std::vector<const Triple*> list(const Triple* cell) {
    static const std::string kNil = lengthen_iri("rdf:nil");
    std::vector<const Triple*> items;
    for (; cell != nullptr && object(*cell) != kNil; cell = &required(*cell, "rdf:rest")) {
      spend(*cell, 0);
      items.push_back(&required(*cell, "rdf:first"));
    }
    return items;
  }

  Node constant(const Triple& resource) {
    if (const Triple* iri = property(resource, "rif:constIRI"))
      return constant_node(object(*iri), kIriType, iri->line);
    if (const Triple* name = property(resource, "rif:constname"))
      return constant_node(object(*name), kLocalType, name->line);
    const Triple& value = required(resource, "rif:value");
    if (value.language != 0)
      return constant_node(object(value) + "@" + graph_.texts[value.language], "rdf:PlainLiteral",
                           value.line);
    if (value.datatype != 0) return constant_node(object(value), shortened(value.datatype), value.line);
    return constant_node(object(value), value.is_literal ? "xs:string" : kIriType, value.line);
  }

  Node node(const Triple& resource, std::size_t depth) {
    spend(resource, depth);
    const Triple& type = required(resource, "rdf:type");
    const std::string& name = shortened(type.object);
    Node made{.kind = kind_named(name.starts_with("rif:") ? name.substr(4) : name, {file_, type.line}),
              .line = type.line};
    if (made.kind == Node::Kind::Const) return constant(resource);
    if (made.kind == Node::Kind::Var)
      return {made.kind, {}, object(required(resource, "rif:varname")), "", type.line};
    const std::vector<NodeRole> roles = roles_of(made.kind);
    for (const Triple* triple : about_[resource.object]) {
      const std::string_view key = shortened(triple->predicate);
      if (key == "rif:meta") {
        exchange_.note_annotation(triple->line);
      } else if (key.starts_with("rif:") && std::ranges::none_of(roles, [&](const NodeRole& role) {
                   return key.substr(4) == role.rdf;
                 })) {
        throw Error(fmt::format("abide's rules have no `{}` in `{}`", key, name), {file_, triple->line});
      }
    }
    for (const NodeRole& role : roles) {
      const std::string key = std::string("rif:") + role.rdf;
      for (const Triple* item : role.count == NodeRole::Count::One ? std::vector{&required(resource, key)}
                                                                   : list(property(resource, key))) {
        const bool is_slot = role.count == NodeRole::Count::Pairs;
        made.children.push_back(node(is_slot ? required(*item, "rif:slotkey") : *item, depth + 1));
        if (is_slot) made.children.push_back(node(required(*item, "rif:slotvalue"), depth + 1));
      }
    }
    return made;
  }

  const std::string& file_;
  RdfGraph graph_;
  Grouping<const Triple*> about_;
  absl::node_hash_map<std::uint32_t, std::string> shortened_;
  Exchange exchange_;
  std::size_t steps_ = 0;
};

std::string turtle_string(const std::string& text) {
  return "\"" + absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}, {"\r", "\\r"}}) +
         "\"";
}

std::string turtle_leaf(const Node& node) {
  if (node.kind == Node::Kind::Var) return "rif:varname " + turtle_string(node.text);
  if (node.type == kIriType) return "rif:constIRI " + turtle_string(node.text) + "^^xs:anyURI";
  if (node.type == kLocalType) return "rif:constname " + turtle_string(node.text);
  if (const std::size_t at = node.text.rfind('@');
      node.type == "rdf:PlainLiteral" && at + 1 < node.text.size() && at != std::string::npos)
    return "rif:value " + turtle_string(node.text.substr(0, at)) + node.text.substr(at);
  return fmt::format("rif:value {}^^{}", turtle_string(node.text),
                     node.type.starts_with("xs:") ? node.type : "<" + lengthen_iri(node.type) + ">");
}

void write_resource(const Node& node, std::size_t indent, std::string& text) {
  text.append("[ a rif:").append(to_string(node.kind));
  if (node.kind <= Node::Kind::Const) text.append(" ; ").append(turtle_leaf(node));
  const std::vector<NodeRole> roles = roles_of(node.kind);
  for (std::size_t role = 0; role < roles.size(); ++role) {
    const bool is_list = roles[role].count != NodeRole::Count::One;
    const bool in_pairs = roles[role].count == NodeRole::Count::Pairs;
    text.append(" ;\n")
        .append(indent + 2, ' ')
        .append("rif:")
        .append(roles[role].rdf)
        .append(is_list ? " (" : " ");
    const std::span<const Node> children = children_in(node, role);
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (is_list) text.append("\n").append(indent + 4, ' ');
      if (in_pairs) text += i % 2 == 0 ? "[ a rif:Slot ; rif:slotkey " : "  rif:slotvalue ";
      write_resource(children[i], indent + (is_list ? 4 : 2), text);
      if (in_pairs) text += i % 2 == 0 ? " ;" : " ]";
    }
    if (is_list) text += " )";
  }
  text += " ]";
}

}  // namespace

Exchange read_rif_turtle(const Source& source) { return RifTurtleReader(source).read(); }

std::string write_rif_turtle(const Exchange& exchange) {
  std::string text;
  for (const char* prefix : {"rif", "xs"})
    text += fmt::format("@prefix {}: <{}> .\n", prefix, known_prefixes().at(prefix));
  text += "\n[] a rif:Document ;\n";
  if (!exchange.dialect.empty()) text += "  rif:dialect " + turtle_string(exchange.dialect) + " ;\n";
  write_resource(annotation_for(exchange), 2, text += "  rif:meta ");
  write_resource({Node::Kind::Group, exchange.sentences}, 2, text += " ;\n  rif:payload ");
  return text + " .\n";
}

}  // namespace abide::logic
