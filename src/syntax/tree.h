// The syntax tree of SpeQTr's patterns and expressions, which share one grammar.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/source.h"
#include "expr/operators.h"

namespace abide::syntax {

struct Term;

struct Node {
  enum class Kind : std::uint8_t { Constant, String, Attribute, Call, Operator, Chain };

  Kind kind = Kind::Constant;
  Span span;
  Op op = Op::Constant;
  Value constant;
  std::string word;  // a string as a glob, an attribute's label or `_`, or a function's name
  std::string key;   // an attribute's parts, joined by dots; empty for a bare label
  std::vector<Node> operands;
  std::vector<Term> terms;  // of a chain

  bool is(Op wanted) const { return kind == Kind::Operator && op == wanted; }
};

enum class Direction : std::uint8_t { Forward, Backward };

struct Link {
  Direction direction = Direction::Forward;
  bool negated = false;
  std::optional<Duration> within;
};

// A selector or a label in a chain, with the link that leads to it.
struct Term {
  Link link;         // meaningless in the first term
  Span span;         // from the link on
  Span target_span;  // without the link and the label that it declares
  Span names_span;
  bool is_label = false;
  std::string name = "*";
  std::string timeline = "*";
  std::vector<Node> predicate;  // none or one
  std::string label;            // the one that it is, or that it declares
  Span label_span;
};

// The operands of a conjunction, nested ones included, or else the node itself.
std::vector<const Node*> conjuncts(const Node& node);
bool has_chain(const Node& node);
// Labels that the node uses without declaring them.
std::vector<std::string> free_labels(const Node& node);

}  // namespace abide::syntax
