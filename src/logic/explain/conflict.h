// A minimal set of rules that leave no model, among the atoms that the store leaves unknown.
//
// Simply deleting a rule makes its heads false, which can cause a conflict that the whole rule base does not
// have. So a rule that is left out lets its heads be anything, and fewer rules then never have fewer models.
#pragma once

#include <vector>

#include "logic/explain/reading.h"

namespace abide::logic {

struct ConflictingRule {
  const Statement* statement = nullptr;
  std::vector<Instance> instances;  // a minimal set too, or none if they are too many to search
};

// With a query, the models are those in which it has an instance that fits the pattern.
std::vector<ConflictingRule> find_conflict(Store& store, const Rule* query = nullptr, TupleView pattern = {});

// The literal that says so.
int goal_literal(Store& store, Residual& residual, const Rule& query, TupleView pattern);

}  // namespace abide::logic
