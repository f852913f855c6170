// A pattern whose matches are listed or aggregated, and not judged.
#pragma once

#include <functional>
#include <memory>

#include "behavior/behaviors.h"

namespace abide {

class Query {
 public:
  explicit Query(Source source);
  ~Query();

  const Needs& needs() const { return needs_; }

  // A sink that answers for one region. It lists the first `options.max_findings` matches, and counts all.
  std::unique_ptr<Sink> answer(const Region& region, const TraceFacts& trace, const JudgingOptions& options,
                               std::function<void(QueryAnswer, std::vector<Diagnostic>)> done) const;

 private:
  Source source_;
  Needs needs_;
  std::unique_ptr<Plan> plan_;
};

}  // namespace abide
