// Everything that the files of one call say: rules, facts, tests and settings.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "logic/language/tree.h"

namespace abide::logic {

struct Predicate {
  Term name;  // with its `-`, if it is a classical negation
  std::uint32_t arity = 0;
};

// Where a fact was stated: a byte of a rule file, or a line of a table, whose source has no text.
struct Origin {
  const Source* source = nullptr;
  std::uint32_t spot = 0;

  std::uint64_t line() const { return source->text().empty() ? spot : source->line(spot); }
};

// The facts of one predicate, as they were stated.
class Facts {
 public:
  void add(TupleView tuple, Origin origin) {
    if (runs_.empty() || runs_.back().source != origin.source) runs_.push_back({size(), origin.source});
    for (const Term term : tuple) cells_.push_back(term);
    spots_.push_back(origin.spot);
  }
  std::size_t size() const { return spots_.size(); }
  TupleView operator[](std::size_t fact) const {
    const std::size_t arity = cells_.size() / size();
    return cells().subspan(fact * arity, arity);
  }
  TupleView cells() const { return cells_; }
  std::span<Term> cells() { return cells_; }
  Origin origin(std::size_t fact) const;

 private:
  struct Run {
    std::size_t first;
    const Source* source;
  };

  LargeVector<Term> cells_;
  LargeVector<std::uint32_t> spots_;
  std::vector<Run> runs_;
};

// A file that a rule file or an option names.
struct Reference {
  std::string path;
  Place from;
  std::string predicate;             // for a table of facts
  std::vector<std::string> columns;  // to take from it; otherwise all
};

class Program {
 public:
  Terms terms;
  std::deque<Source> sources;
  std::deque<Statement> rules;
  std::deque<Test> tests;

  std::vector<Semantics> semantics;
  Division division = Division::Unstated;
  absl::flat_hash_map<Term, Statement> definitions;  // by `#const`: a head with one term
  absl::flat_hash_map<Term, Term> constants;         // their values
  std::optional<std::vector<PredicateId>> shown;
  std::vector<PredicateId> declared;                        // by `#defined`, or by a table
  std::vector<std::pair<PredicateId, std::string>> tabled;  // each table's predicate and path
  std::vector<Reference> includes;
  std::vector<Reference> tables;
  std::vector<Diagnostic> warnings;
  // From formats of exchange:
  std::map<std::string, std::string> prefixes;
  std::vector<Diagnostic> passed_over;
  std::vector<Place> annotations;  // the first of each file

  PredicateId predicate(Term name, std::size_t arity);
  std::optional<PredicateId> find_predicate(std::string_view name, std::size_t arity) const;
  std::span<const Predicate> predicates() const { return predicates_; }
  Facts& facts(PredicateId predicate) { return facts_[predicate]; }
  const Facts& facts(PredicateId predicate) const { return facts_[predicate]; }

  std::string_view name(PredicateId predicate) const { return terms.text(predicates_[predicate].name); }
  // "spent/2".
  std::string signature(PredicateId predicate) const;
  // "spent(ann, 1200)".
  std::string spell(PredicateId predicate, TupleView tuple) const;

 private:
  std::vector<Predicate> predicates_;
  std::vector<Facts> facts_;
  absl::flat_hash_map<std::uint64_t, PredicateId> numbers_;
};

// Whether the tuple has the pattern's values, where the pattern has one.
inline bool fits(TupleView pattern, TupleView tuple) {
  return std::ranges::equal(pattern, tuple,
                            [](Term wanted, Term given) { return !wanted || wanted == given; });
}

}  // namespace abide::logic
