// From an expression's syntax tree to its compiled form. Unknown labels and functions are refused here.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "expr/aggregate.h"
#include "syntax/tree.h"

namespace abide::syntax {

using Labels = std::map<std::string, Slot>;

class Lowering {
 public:
  // The attributes that expressions read are added to `fields`.
  Lowering(const Source& source, Fields& fields, const Labels& labels)
      : source_(source), fields_(fields), labels_(labels) {}

  Expr value(const Node& node);
  // Refuses what can never be true, such as a sum.
  Expr condition(const Node& node);
  // Lets the expressions that follow call aggregates, which are added to `aggregates`.
  void collect_into(std::vector<Aggregate>& aggregates) { aggregates_ = &aggregates; }
  Slot slot(const std::string& label, Span span) const;

 private:
  Expr make(Op op, Span span, std::vector<Expr> operands = {}) const;
  Expr attribute(const Node& node);
  Expr operation(const Node& node);
  Expr call(const Node& node);
  Expr aggregate(const Node& node, Aggregate::Function function);
  void expect_operands(const Node& call, std::size_t count) const;

  const Source& source_;
  Fields& fields_;
  const Labels& labels_;
  std::vector<Aggregate>* aggregates_ = nullptr;
};

// An attribute of `_` as a spec must write it to read the record's key.
std::string spell_key(std::string_view key);

}  // namespace abide::syntax
