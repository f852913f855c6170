// What every engine returns and every output is drawn from.
//
// A result is self-contained: it quotes the lines that it speaks of, so a report opens no file.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "abide/error.h"
#include "abide/explanation.h"
#include "base/time.h"
#include "result/coverage.h"
#include "result/spot.h"

namespace abide {

enum class Verdict : std::uint8_t { Pass, Fail, Pending, Vacuous, Skipped, Error };

std::string_view to_string(Verdict verdict);

// An event of a trace, and the part that it plays.
struct Evidence : Spot {
  std::string role;
  std::string text;  // empty where the record cannot be read again
};

struct Mismatch {
  std::string expected;
  std::string actual;
};

// Its spot is that of its trigger. In a global behavior there may be only the file.
struct Finding : Spot {
  Verdict verdict = Verdict::Fail;
  std::string message;
  std::string case_name;
  Place spec;
  std::vector<Evidence> evidence;
  std::string help;
  bool breaks_rule = false;          // a temporal one
  std::vector<std::string> details;  // such as the lines of a diff
  std::optional<Mismatch> mismatch;
  Explanations explanations;
};

// How HWUT reports a failure.
std::array<std::string, 2> broken_rule_lines(const Place& check, const Spot& event);

struct Annotation {
  std::string key;
  std::string value;
};

struct DeadlineMargin {
  std::string link;
  std::uint64_t line = 0;
  Duration limit{};
  std::optional<Duration> slowest;  // among the windows that passed
};

struct CaseCoverage {
  std::string kind;
  std::string name;
  std::uint64_t line = 0;
  std::vector<Annotation> annotations;
  std::uint64_t matched = 0;
  bool exact = true;  // false if windows that had passed were let go while this case still waited
  std::vector<DeadlineMargin> deadlines;
};

struct Counts {
  std::uint64_t pass = 0;
  std::uint64_t fail = 0;
  std::uint64_t pending = 0;

  std::uint64_t total() const { return pass + fail + pending; }
  bool operator==(const Counts&) const = default;
};

// A query of a test that has different answers under different semantics.
struct Disagreement {
  struct Side {
    std::string semantics;
    std::string expected;
    std::string actual;
    bool passed = false;
    std::string engine;  // unless it is abide
  };

  std::string query;
  std::vector<Side> answers;
};

struct Check {
  std::string kind;
  std::string name;
  std::string file;
  std::uint64_t line = 0;
  std::vector<Annotation> annotations;
  std::string subject;
  std::optional<std::string> segment;
  Verdict verdict = Verdict::Vacuous;
  std::optional<Diagnostic> reason;  // why it is vacuous or an error
  Counts counts;
  std::vector<Finding> findings;
  std::uint64_t unlisted = 0;  // findings beyond the limit
  std::vector<CaseCoverage> cases;
  std::vector<Diagnostic> warnings;
  std::string semantics;                    // of a test
  std::vector<Disagreement> disagreements;  // the last of a test's checks has them

  std::string engine;   // that ran a test, unless it is abide
  std::string outcome;  // why that gave no answers

  // With its semantics and its engine, if it has them.
  std::string title() const {
    return semantics.empty() ? name : name + " [" + semantics + (engine.empty() ? "" : " on " + engine) + "]";
  }
};

// What a trace refers to and does not hold, so that an edge is missing.
struct Gaps {
  std::uint64_t missing_parents = 0;
  std::uint64_t missing_senders = 0;
  std::uint64_t missing_spans = 0;   // that a log record or a link names
  std::uint64_t repeated_spans = 0;  // with the id of another, so that it is unsure which is meant
};

// A trace that was judged.
struct Subject {
  std::string name;
  std::string format;
  std::string order;
  std::uint64_t events = 0;
  std::uint64_t unparsed = 0;
  Gaps gaps;
  std::string title;  // a rule base or a directory of tests has this, and no order
};

struct Result {
  std::vector<Subject> subjects;
  std::vector<Check> checks;
  std::vector<Diagnostic> warnings;
  std::vector<Diagnostic> errors;
  std::optional<Coverage> coverage;  // if it was asked for
  std::string log;                   // of temporal rules, if it was asked for. It is fit to print

  std::size_t count(Verdict verdict) const;
  std::size_t warning_count() const;
  Verdict verdict() const;
};

// What `--fail-on` turns into a failure.
struct FailOn {
  bool vacuous = false;
  bool pending = false;
  bool warning = false;

  // Names the first of them that occurred in the check, if any did.
  std::optional<std::string_view> tripped_by(const Check& check) const;
  std::optional<std::string_view> tripped_by(const Result& result) const;
};

enum class ExitStatus : std::uint8_t { Passed, Failed, CouldNotJudge, NothingDecided };

ExitStatus exit_status(const Result& result, const FailOn& fail_on);

}  // namespace abide
