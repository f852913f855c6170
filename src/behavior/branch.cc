#include "behavior/branch.h"

#include <fmt/core.h>

#include <algorithm>

namespace abide {
namespace {

using syntax::Node;

// The pattern up to the last of the labels, if it declares them all.
std::optional<Node> prefix(const Node& pattern, std::vector<std::string> labels) {
  Node kept{.kind = Node::Kind::Operator, .span = pattern.span, .op = Op::And};
  for (const Node* conjunct : conjuncts(pattern)) {
    Node& part = kept.operands.emplace_back(*conjunct);
    for (std::size_t i = 0; i < part.terms.size(); ++i) {
      if (!part.terms[i].is_label) std::erase(labels, part.terms[i].label);
      if (!labels.empty()) continue;
      part.terms.resize(i + 1);
      kept.span.end = part.terms[i].span.end;
      return kept;
    }
  }
  return std::nullopt;
}

}  // namespace

Node with_nominal_prefix(const syntax::Case& recovery, const syntax::Behavior& behavior,
                         const syntax::Labels& known, const Source& source) {
  std::vector<std::string> labels = free_labels(recovery.pattern);
  std::erase_if(labels, [&](const std::string& label) { return known.contains(label); });
  std::optional<Node> found;
  for (const syntax::Case& nominal : behavior.cases) {
    if (nominal.kind != CaseKind::Nominal || labels.empty()) continue;
    std::optional<Node> candidate = prefix(nominal.pattern, labels);
    if (found && candidate && source.quote(found->span) != source.quote(candidate->span)) {
      source.fail(recovery.pattern.span,
                  fmt::format("two nominal cases declare `{}`, in different ways", labels[0]),
                  "rename it in one of them, to say which one this case branches off");
    }
    if (!found) found = std::move(candidate);
  }
  if (!found) return recovery.pattern;
  found->operands.push_back(recovery.pattern);
  return *found;
}

}  // namespace abide
