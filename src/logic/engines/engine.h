// Other engines, which answer a test's queries as real programs.
#pragma once

#include "logic/reason/answers.h"
#include "logic/reason/reasoner.h"

namespace abide::logic {

// Why an engine gave no answers: "missing", "timeout", "unsupported" or "failed".
class EngineFailure : public Error {
 public:
  EngineFailure(std::string why, Diagnostic diagnostic)
      : Error(std::move(diagnostic)), outcome(std::move(why)) {}

  std::string outcome;
};

using EngineAnswers = absl::flat_hash_map<const Query*, Answers>;

inline Semantics semantics_of(const std::string& engine) {
  return engine == "clingo" ? Semantics::Stable : Semantics::WellFounded;
}

// For the queries of the expectations that apply. abide runs the case too, to see whether it needs what the
// engine would get wrong in silence.
EngineAnswers ask_engine(const std::string& engine, Reasoner& reasoner, const Case& written);

// For the two engines. Each fills in `truths` and `cells`, or else the answer `inconsistent`.
struct EngineJob {
  Program& program;
  const Edit& edit;
  std::vector<const Query*> queries;
  double timeout;
  EngineAnswers answers;  // with their variables

  // The program's output. The text is given to it as a file, after the other words.
  std::string run(std::vector<std::string> words, const std::string& text,
                  std::initializer_list<int> good_statuses) const;
  void add(std::size_t query, TupleView binding, Truth truth);
  void set_inconsistent();
};

void ask_clingo(EngineJob& job);
void ask_swipl(EngineJob& job);

}  // namespace abide::logic
