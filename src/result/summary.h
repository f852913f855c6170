// What `inspect` and `query` return.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "result/result.h"

namespace abide {

struct AttributeSummary {
  std::string key;  // as a spec writes it after `_.`
  std::uint64_t count = 0;
  std::string example;
};

// The events of one name, or of one timeline.
struct NameSummary {
  std::string name;
  std::uint64_t count = 0;
  std::vector<AttributeSummary> attributes;
};

struct TraceSummary {
  Subject subject;
  std::uint64_t records = 0;  // a span is one, and gives several events
  std::vector<std::string> time_fields;
  std::vector<std::string> name_fields;
  std::vector<std::string> timeline_fields;
  std::string clock;  // what kind of time the stamps are
  std::optional<Duration> length;
  std::uint64_t steps_back = 0;
  std::vector<NameSummary> names;  // the most frequent first
  std::uint64_t under_other_names = 0;
  std::vector<NameSummary> timelines;
  std::vector<Diagnostic> warnings;
};

struct BehaviorSummary {
  std::string name;
  std::uint64_t line = 0;
  std::vector<Annotation> annotations;
  std::optional<std::string> trigger;
  std::string window;  // what closes it, in words
  std::vector<CaseCoverage> cases;
};

struct RuleSummary {
  std::string name;
  std::string file;
  std::uint64_t line = 0;
};

struct PredicateSummary {
  std::string signature;
  std::uint64_t facts = 0;
  std::uint64_t rules = 0;
  std::string recursion;
  std::string example;
};

struct RuleBaseSummary {
  std::string contents;
  std::vector<PredicateSummary> predicates;
  std::vector<RuleSummary> tests;
};

struct SpecSummary {
  std::string file;
  std::vector<BehaviorSummary> behaviors;
  std::optional<std::vector<RuleSummary>> rules;  // for a file of temporal rules
  std::optional<RuleBaseSummary> rule_base;
  std::vector<Diagnostic> warnings;
};

struct AggregateValue {
  std::string expression;
  std::string text;
  enum class Kind : std::uint8_t { Undefined, Number, Boolean, Time, Text, Set } kind = Kind::Undefined;
  Duration time{};
  std::vector<std::string> members;
};

// The answer on one trace or segment.
struct QueryAnswer {
  std::string subject;
  std::optional<std::string> segment;
  std::uint64_t count = 0;
  std::vector<std::vector<Evidence>> matches;
  std::vector<AggregateValue> aggregates;
};

struct QueryResult {
  std::vector<QueryAnswer> answers;
  std::vector<Diagnostic> warnings;
};

}  // namespace abide
