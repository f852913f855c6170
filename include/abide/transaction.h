// A change to a rule base, and what came of it. docs/rule-updates.md is the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "abide/error.h"
#include "abide/explanation.h"

namespace abide {

// Its texts are in the rules' language.
struct Transaction {
  std::vector<std::string> assertions;
  std::vector<std::string> retractions;
  std::vector<std::string> expectations;  // which must hold after this update alone
  std::vector<std::string> files;         // each with all three, written like the inside of a test
  bool allow_failing = false;             // expectations of tests that failed before may go on failing
  bool dry_run = false;
  std::size_t max_listed = 20;  // 0 lists all answers
};

// An expectation whose answer the update changed, or which refuses the update.
struct AnswerChange {
  std::string test;
  std::string semantics;
  Place place;
  std::string row;  // "cases.csv:4", if the test has a table
  std::string query;
  std::string expected;
  std::string before;  // "error" where there was no answer
  std::string after;
  bool passed_before = false;
  bool passed = false;
  Explanations explanations;  // in a refusal
};

struct Inconsistency {
  std::string semantics;
  Explanation explanation;
};

struct UpdateResult {
  bool accepted = false;
  bool committed = false;  // it was accepted, and no dry run
  std::string file;
  // The statements that the file gains and loses.
  std::vector<std::string> asserted;
  std::vector<std::string> retracted;
  std::vector<Inconsistency> inconsistencies;
  std::vector<AnswerChange> answers;  // those that refuse it come first
  std::uint64_t unlisted = 0;
  // Expectations, after the update.
  std::uint64_t passed = 0;
  std::uint64_t failed = 0;
  std::vector<Diagnostic> warnings;
  std::vector<Diagnostic> errors;  // of tests that could not be judged, and so refuse it
};

}  // namespace abide
