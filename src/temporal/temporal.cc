#include "temporal/temporal.h"

#include <array>

#include "temporal/court.h"
#include "temporal/parser.h"
#include "trace/traits.h"

namespace abide {

TemporalRules::TemporalRules(Source source, Needs& needs, const std::string& folder)
    : program_(temporal::parse_program(std::move(source), needs.fields, folder)) {}
TemporalRules::TemporalRules(TemporalRules&&) noexcept = default;
TemporalRules::~TemporalRules() = default;

SpecSummary TemporalRules::summary() const {
  SpecSummary summary{.file = program_->sources[0].name(), .warnings = program_->warnings};
  summary.rules.emplace(program_->rules.size());
  for (const temporal::Rule& rule : program_->rules) {
    const Place place = rule.heading.place();
    (*summary.rules)[rule.ordinal] = {title_of(rule), place.file, place.line};
  }
  return summary;
}

std::unique_ptr<Sink> TemporalRules::judge(const Region& region, const TraceFacts& trace,
                                           const RuleOptions& options,
                                           std::function<void(RuleOutcome)> done) const {
  return std::make_unique<temporal::Court>(*program_, region, trace, options, std::move(done));
}

void add_logged_fields(const TraceFacts& trace, Needs& needs) {
  needs.fields.intern(kHwutArguments);
  for (const std::string& key : trace.keys) needs.fields.intern(key);
}

}  // namespace abide
