// The order in which a rule's literals run, chosen from the sizes of relations and not from how it is
// written.
#pragma once

#include <vector>

#include "logic/evaluate/store.h"

namespace abide::logic {

// Leaves out `done`, and whatever never gets the values that it needs. A plan that starts from given values
// will run many times, so the indexes that it needs cost it nothing.
std::vector<const Literal*> plan(const Store& store, const Rule& rule, const Bound& bound,
                                 const Literal* done, bool seeded);

ColumnList bound_columns(const Literal& atom, const Bound& bound);

}  // namespace abide::logic
