// Whether a changed rule base may stay: it is consistent, and its tests and the update's expectations pass.
#pragma once

#include "abide/transaction.h"
#include "logic/testing/ledger.h"

namespace abide::logic {

// The same expectations in the same order.
struct Ledgers {
  const Ledger& before;
  const Ledger& after;
};

// Fills in the verdict and the answers.
void guard(Reasoner& changed, Ledgers tests, Ledgers expected, const Transaction& transaction,
           UpdateResult& result);

}  // namespace abide::logic
