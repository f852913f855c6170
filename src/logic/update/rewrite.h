// Which statements of the first file an edit takes out and puts in.
#pragma once

#include "logic/update/draft.h"
#include "logic/update/stated_facts.h"

namespace abide::logic {

struct Rewrite {
  std::vector<Statement> removed;       // as they stand in the file
  std::vector<const Statement*> added;  // of the edit
  bool changes_rules = false;
  FactChange facts;    // a fact is here once for each added statement that states it
  FactChange inverse;  // for the reasoner
  std::vector<Diagnostic> warnings;
};

// What is there already is not added again. Throws for a retraction that this file alone cannot satisfy.
Rewrite plan_rewrite(Program& program, StatedFacts& stated, const Draft& draft, const Edit& edit);

}  // namespace abide::logic
