#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include "base/text.h"
#include "logic/interchange/syntaxes.h"

namespace abide::logic {
namespace {

std::string presented_string(const std::string& text) {
  return "\"" + absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}, {"\r", "\\r"}}) +
         "\"";
}

bool is_simple_name(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) && text[0] != '-' && text.back() != '-' &&
         std::ranges::all_of(text,
                             [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; });
}

std::string presented_iri(const std::string& iri, const Prefixes& prefixes) {
  for (const auto& [prefix, space] : prefixes) {
    if (iri.starts_with(space) && is_simple_name(iri.substr(space.size())))
      return prefix + ":" + iri.substr(space.size());
  }
  return "<" + iri + ">";
}

std::string presented_constant(const Node& node, const Prefixes& prefixes) {
  if (node.type == kIriType && node.text.contains(':') &&
      node.text.find_first_of("> \n") == std::string::npos)
    return presented_iri(node.text, prefixes);
  if (node.type == kLocalType && is_simple_name(node.text)) return "_" + node.text;
  if (node.type == "xs:integer" || node.type == "xs:decimal") return node.text;
  return presented_string(node.text) +
         (node.type == "xs:string" ? "" : "^^" + presented_iri(lengthen_iri(node.type), prefixes));
}

}  // namespace

std::string present(const Node& node, const Prefixes& prefixes) {
  using Kind = Node::Kind;
  std::vector<std::string> parts;
  parts.reserve(node.children.size());
  for (const Node& child : node.children) parts.push_back(present(child, prefixes));
  const std::span<const std::string> all = parts;
  switch (node.kind) {
    case Kind::Var: return "?" + (is_simple_name(node.text) ? node.text : presented_string(node.text));
    case Kind::Const: return presented_constant(node, prefixes);
    case Kind::Expr:
    case Kind::Atom: return fmt::format("{}({})", parts[0], join(all.subspan(1), " "));
    case Kind::Frame:
      for (std::size_t i = 1; i < parts.size(); i += 2) parts[i] += " ->";
      return fmt::format("{}[{}]", parts[0], join(all.subspan(1), " "));
    case Kind::Member: return join(parts, " # ");
    case Kind::Equal: return join(parts, " = ");
    case Kind::Naf:
    case Kind::Neg: return fmt::format("{} {}", to_string(node.kind), parts[0]);
    case Kind::Exists:
    case Kind::Forall:
      return fmt::format("{} {} ({})", to_string(node.kind), join(all.first(all.size() - 1), " "),
                         parts.back());
    case Kind::Implies: return fmt::format("{} :- {}", parts[1], parts[0]);
    default: return fmt::format("{}({})", to_string(node.kind), join(parts, " "));
  }
}

std::string write_presentation(const Exchange& exchange) {
  Prefixes prefixes = known_prefixes();
  prefixes["r"] = kNameSpace;
  prefixes["test"] = kTestSpace;
  std::string text = "(* And(\n";
  for (const Node& frame : annotation_for(exchange).children) text += "  " + present(frame, prefixes) + "\n";
  text += ") *)\nDocument(\n";
  if (!exchange.dialect.empty()) text += "  Dialect(" + presented_string(exchange.dialect) + ")\n";
  for (const auto& [prefix, space] : prefixes) text += fmt::format("  Prefix({} <{}>)\n", prefix, space);
  text += "  Group(\n";
  for (const Node& sentence : exchange.sentences) text += "    " + present(sentence, prefixes) + "\n";
  return text + "  )\n)\n";
}

}  // namespace abide::logic
