// The texts of a transaction, read into one program.
#pragma once

#include "abide/transaction.h"
#include "logic/testing/ledger.h"

namespace abide::logic {

struct Request {
  Edit edit;
  Test expecting;  // one case, with the expectations
  std::vector<Semantics> semantics;

  std::vector<Run> runs() const { return runs_of(expecting, semantics); }
};

class RequestTexts {
 public:
  // Reads its files.
  explicit RequestTexts(const Transaction& transaction);

  // The texts become sources of the program.
  Request read_into(Program& program, const Options& options) const;

 private:
  enum class Part : std::uint8_t { Assertions, Retractions, Expectations, All };

  std::vector<std::pair<Part, Source>> texts_;
};

}  // namespace abide::logic
