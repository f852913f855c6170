#include "syntax/tree.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace abide::syntax {
namespace {

void collect_labels(const Node& node, std::set<std::string>& used, std::set<std::string>& declared) {
  if (node.kind == Node::Kind::Attribute && node.word != "_") used.insert(node.word);
  for (const Node& operand : node.operands) collect_labels(operand, used, declared);
  for (const Term& term : node.terms) {
    if (!term.label.empty()) (term.is_label ? used : declared).insert(term.label);
    for (const Node& predicate : term.predicate) collect_labels(predicate, used, declared);
  }
}

}  // namespace

std::vector<const Node*> conjuncts(const Node& node) {
  if (!node.is(Op::And)) return {&node};
  std::vector<const Node*> all;
  for (const Node& operand : node.operands) std::ranges::copy(conjuncts(operand), std::back_inserter(all));
  return all;
}

bool has_chain(const Node& node) {
  return node.kind == Node::Kind::Chain || std::ranges::any_of(node.operands, has_chain);
}

std::vector<std::string> free_labels(const Node& node) {
  std::set<std::string> used;
  std::set<std::string> declared;
  collect_labels(node, used, declared);
  std::vector<std::string> labels;
  std::ranges::set_difference(used, declared, std::back_inserter(labels));
  return labels;
}

}  // namespace abide::syntax
