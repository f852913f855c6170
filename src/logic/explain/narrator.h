// Tells why atoms are true or false in one reading, as trees of a bounded size.
#pragma once

#include <absl/container/flat_hash_set.h>

#include "abide/explanation.h"
#include "logic/explain/reading.h"

namespace abide::logic {

class Narrator {
 public:
  // It goes no deeper once it has written about so many lines.
  Narrator(Reading reading, std::size_t lines) : reading_(std::move(reading)), lines_(lines) {}

  Reading& reading() { return reading_; }

  // One line for each condition of an instance, with what is behind it.
  Explanations conditions(const Instance& instance);
  // Where a rule stops, for heads that fit the pattern. Nothing if it has no such heads.
  Explanations blocked(const Rule& rule, TupleView pattern);

  // A line that points at the statement.
  static Explanation about(const Statement& statement, const std::string& text, Explanations because = {});
  static Explanation line(const std::string& text, Explanations because = {});

 private:
  Explanation why_true(AtomId atom);
  Explanation why_false(PredicateId predicate, const Tuple& pattern);
  Explanation condition(const Instance& instance, std::size_t number, bool holds);
  Explanation atom_condition(const Instance& instance, const Literal& literal, bool holds);
  Explanation total_condition(const Instance& instance, const Literal& literal, bool holds);
  Explanation all_held(const Instance& instance);
  Explanations near_facts(PredicateId predicate, const Tuple& pattern);
  // Gives the claim its reasons, unless they were given before or there is no room.
  Explanation expand(Explanation claim, absl::FunctionRef<Explanations()> reasons);

  Reading reading_;
  std::size_t lines_;
  std::size_t written_ = 0;
  bool brief_ = false;
  std::vector<std::string> path_;
  absl::flat_hash_set<std::string> told_;
};

}  // namespace abide::logic
