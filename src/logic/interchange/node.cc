#include "logic/interchange/node.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "logic/values/names.h"

namespace abide::logic {
namespace {

constexpr std::array<std::string_view, 17> kNodeNames{
    "Var", "Const", "List", "Expr", "Atom",   "External", "Frame",   "Member", "Equal",
    "And", "Or",    "Naf",  "Neg",  "Exists", "Forall",   "Implies", "Group"};

}  // namespace

Node name_node(std::string_view text, std::uint32_t line) {
  return constant_node(
      std::string(kNameSpace) + percent_encode(text, [](char c) { return c == '_' || c == '-'; }), kIriType,
      line);
}

std::optional<std::string> name_in(const Node& node) {
  if (node.type != kIriType || !node.text.starts_with(kNameSpace)) return std::nullopt;
  return percent_decode(std::string_view(node.text).substr(kNameSpace.size()));
}

const Prefixes& known_prefixes() {
  static const Prefixes prefixes{{"xs", "http://www.w3.org/2001/XMLSchema#"},
                                 {"rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"},
                                 {"rif", std::string(kRifSpace)},
                                 {"func", "http://www.w3.org/2007/rif-builtin-function#"},
                                 {"pred", "http://www.w3.org/2007/rif-builtin-predicate#"}};
  return prefixes;
}

std::string shorten_iri(const std::string& iri) {
  for (const auto& [prefix, space] : known_prefixes()) {
    if (iri.starts_with(space)) return prefix + ":" + iri.substr(space.size());
  }
  return iri;
}

std::string lengthen_iri(const std::string& shortened) {
  const auto known = known_prefixes().find(shortened.substr(0, shortened.find(':')));
  return known != known_prefixes().end() && shortened.contains(':')
             ? known->second + shortened.substr(known->first.size() + 1)
             : shortened;
}

std::string_view to_string(Node::Kind kind) { return kNodeNames[static_cast<std::size_t>(kind)]; }

Node::Kind kind_named(const std::string& name, const Place& place) {
  const auto found = std::ranges::find(kNodeNames, name);
  if (found != kNodeNames.end()) return static_cast<Node::Kind>(found - kNodeNames.begin());
  throw Error(fmt::format("abide's rules have no `{}`", name), place,
              "it reads RIF's Core, CASPD and CLPWD, without subclasses and actions");
}

std::vector<NodeRole> roles_of(Node::Kind kind) {
  using enum NodeRole::Count;
  switch (kind) {
    case Node::Kind::List: return {{"items", "items", Listed}};
    case Node::Kind::Expr:
    case Node::Kind::Atom: return {{"op", "op"}, {"args", "args", Listed}};
    case Node::Kind::External: return {{"content", "content"}};
    case Node::Kind::Frame: return {{"object", "object"}, {"slot", "slots", Pairs}};
    case Node::Kind::Member: return {{"instance", "instance"}, {"class", "class"}};
    case Node::Kind::Equal: return {{"left", "left"}, {"right", "right"}};
    case Node::Kind::And:
    case Node::Kind::Or: return {{"formula", "formulas", Repeated}};
    case Node::Kind::Naf:
    case Node::Kind::Neg: return {{"formula", "formula"}};
    case Node::Kind::Exists:
    case Node::Kind::Forall: return {{"declare", "vars", Repeated}, {"formula", "formula"}};
    case Node::Kind::Implies: return {{"if", "if"}, {"then", "then"}};
    case Node::Kind::Group: return {{"sentence", "sentences", Repeated}};
    default: return {};
  }
}

std::span<const Node> children_in(const Node& node, std::size_t role) {
  const std::vector<NodeRole> roles = roles_of(node.kind);
  const auto count = [&](std::size_t i) {
    return roles[i].count == NodeRole::Count::One ? 1 : node.children.size() + 1 - roles.size();
  };
  return std::span(node.children).subspan(role == 0 ? 0 : count(0), count(role));
}

void refuse_import(const std::string& location, const std::string& profile, const Place& place) {
  if (profile.empty())
    throw Error(fmt::format("abide fetches no imports, and this document imports {}", location), place,
                "remove the import, and name that file on the command line too");
  throw Error(fmt::format("abide reads no imports of RDF or OWL, and this one has the profile {}", profile),
              place);
}

}  // namespace abide::logic
