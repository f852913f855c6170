// What the values in each column are like, as far as the rules, the facts and the tests show it.
//
// Columns that share a variable or a comparison in some rule have one domain.
#pragma once

#include <random>

#include "logic/compile/rule_set.h"

namespace abide::logic {

class Dice {
 public:
  std::size_t below(std::size_t limit) { return engine_() % limit; }
  bool chance(double share) { return static_cast<double>(below(1000)) < 1000 * share; }
  template <class Range>
  auto one_of(const Range& range) {
    return *(std::begin(range) + static_cast<std::ptrdiff_t>(below(std::size(range))));
  }

 private:
  std::mt19937 engine_{1};  // NOLINT(cert-msc51-cpp): suggestions must be repeatable
};

struct Domain {
  bool measured = false;  // it is ordered, or computed with
  bool dated = false;
  bool has_negatives = false;
  bool is_subject = false;  // most rules are about these, as about customers
  unsigned sorts = 0;       // a bit for each that it is known to have
  int places = 0;
  std::int64_t greatest = 0;
  std::vector<Term> named;  // by rules
  std::vector<Term> samples;
};

class Domains {
 public:
  explicit Domains(const RuleSet& rules);

  const Domain& of(const Rule& rule, Slot slot) const { return domains_[root(slots_.at(&rule) + slot)]; }
  // Whether its facts look like a table that rules consult, and not like the data of cases.
  bool is_reference(PredicateId predicate) const;
  bool is_stated_by_tests(PredicateId predicate) const { return stated_by_tests_[predicate]; }

  Term usual_value(const Domain& domain, Dice& dice) const;
  // The one with this number among those that the program does not have.
  Term new_value(const Domain& domain, Term name, std::size_t number);
  bool is_new(const Domain& domain, Term value) const {
    return value.is_small() ? !domain.measured && value.is_small_whole() && value.whole() > domain.greatest
                            : value.index() >= own_terms_;
  }
  // One in its last place. A `fine` one has cents even if the program has only whole numbers there.
  Term step(const Domain& domain, bool fine) const;

 private:
  std::size_t root(std::size_t node) const;
  std::size_t column(PredicateId predicate, std::size_t number) const { return columns_[predicate] + number; }
  void connect(const Rule& rule);
  void describe(const Rule& rule);
  void take_samples();
  void note(std::size_t node, Term value, bool as_sample);
  void find_subject();
  void forget_secrets();

  const RuleSet& rules_;
  Terms& terms_;
  std::size_t own_terms_;             // those interned before any was made up
  std::vector<std::size_t> columns_;  // the first node of each predicate
  absl::flat_hash_map<const Rule*, std::size_t> slots_;
  mutable std::vector<std::size_t> parents_;
  std::vector<Domain> domains_;
  std::vector<bool> stated_by_tests_;
  absl::flat_hash_map<std::string, std::vector<std::string>> new_names_;  // by stem
};

}  // namespace abide::logic
