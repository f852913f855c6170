// Rules and tests in the abstract syntax of RIF, which every format of exchange is read into and written
// from.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "abide/error.h"

namespace abide::logic {

struct Node {
  enum class Kind : std::uint8_t {
    Var,
    Const,
    List,
    Expr,
    Atom,
    External,
    Frame,
    Member,
    Equal,
    And,
    Or,
    Naf,
    Neg,
    Exists,
    Forall,
    Implies,
    Group
  };

  Kind kind = Kind::And;
  std::vector<Node> children;  // those of its roles, one after another
  std::string text;            // of a variable or a constant
  std::string type;            // of a constant, shortened
  std::uint32_t line = 0;

  bool operator==(const Node& other) const {
    return kind == other.kind && children == other.children && text == other.text && type == other.type;
  }
};

inline constexpr std::string_view kIriType = "rif:iri";
inline constexpr std::string_view kLocalType = "rif:local";
inline constexpr std::string_view kRifSpace = "http://www.w3.org/2007/rif#";
inline constexpr std::string_view kNameSpace = "urn:abide:name#";  // of the symbols of `.lp` files
inline constexpr std::string_view kTestSpace = "urn:abide:test#";
inline constexpr std::string_view kFrameName = "'rif:frame'";
inline constexpr std::string_view kMemberName = "'rif:member'";
inline constexpr std::size_t kNodeDepth = 250;

inline Node constant_node(std::string text, std::string_view type, std::uint32_t line = 0) {
  return {Node::Kind::Const, {}, std::move(text), std::string(type), line};
}
// For any text.
Node name_node(std::string_view text, std::uint32_t line = 0);
// The text again, if it is such a node.
std::optional<std::string> name_in(const Node& node);

using Prefixes = std::map<std::string, std::string>;

// `xs`, `rdf`, `rif`, `func` and `pred`.
const Prefixes& known_prefixes();
std::string shorten_iri(const std::string& iri);
std::string lengthen_iri(const std::string& shortened);

// How XML and RDF name the parts of a node. A node has at most one role that is not `One`.
struct NodeRole {
  enum class Count : std::uint8_t { One, Repeated, Listed, Pairs };

  const char* xml;
  const char* rdf;
  Count count = Count::One;
};

std::string_view to_string(Node::Kind kind);
// Throws for the name of anything that abide's rules cannot mean.
Node::Kind kind_named(const std::string& name, const Place& place);
std::vector<NodeRole> roles_of(Node::Kind kind);
std::span<const Node> children_in(const Node& node, std::size_t role);

struct ExchangedQuery {
  Node formula;
  bool some = false;
};

struct ExchangedExpectation {
  std::vector<std::string> labels;
  ExchangedQuery query;
  std::string answer;  // if it is empty, then one of these:
  std::optional<ExchangedQuery> same_as;
  std::vector<std::pair<Node, bool>> bindings;  // each an `And` of `Equal`s, and whether it is unknown
};

struct ExchangedTest {
  std::string name;
  std::vector<std::string> semantics;
  std::vector<Node> asserted;
  std::vector<Node> retracted;
  std::vector<ExchangedExpectation> expectations;
  std::uint32_t line = 0;
};

struct Exchange {
  std::string dialect;                                // none for Core
  std::optional<std::vector<std::string>> semantics;  // otherwise the dialect's
  bool closes_variables = false;                      // without a `Forall`
  std::vector<Node> sentences;
  std::vector<ExchangedTest> tests;
  std::vector<Node> queries;  // without expected answers. A bare formula is one
  Prefixes prefixes;
  std::uint32_t annotation_line = 0;  // of the first that is not abide's
  std::vector<Diagnostic> warnings;

  void note_annotation(std::uint32_t line) {
    annotation_line = annotation_line > 0 ? annotation_line : std::max(line, 1U);
  }
};

[[noreturn]] void refuse_import(const std::string& location, const std::string& profile, const Place& place);

}  // namespace abide::logic
