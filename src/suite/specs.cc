#include "suite/specs.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/append.h"
#include "behavior/links.h"
#include "io/text_file.h"
#include "suite/collector.h"

namespace abide {
namespace {

bool holds_rules(const std::string& file) { return lower(file).ends_with(".tlr"); }

// Gives the events to several sinks, and lets them go when they are finished.
class Fan final : public Sink {
 public:
  void add(std::unique_ptr<Sink> sink) { sinks_.push_back(std::move(sink)); }
  // Rules run in time order, so in a causal region they get a playing of their own.
  void add_later(std::unique_ptr<Sink> sink, const Replay& replay) {
    later_ = later_ ? std::move(later_) : std::make_unique<Fan>();
    later_->add(std::move(sink));
    replay_ = &replay;
  }

  void push(std::span<const Event> events) override {
    for (const auto& sink : sinks_) sink->push(events);
  }
  void pause(Time end) override {
    for (const auto& sink : sinks_) sink->pause(end);
  }
  void finish(Time end) override {
    for (const auto& sink : std::exchange(sinks_, {})) sink->finish(end);
    if (later_) replay_->play(Order::Time, *later_);
  }

 private:
  std::vector<std::unique_ptr<Sink>> sinks_;
  std::unique_ptr<Fan> later_;
  const Replay* replay_ = nullptr;
};

// A name that one segment lacks is no typo if another has it.
void keep_common_warnings(std::deque<RuleOutcome>& segments) {
  const auto is_unmatched = [](const Diagnostic& warning) {
    return warning.message.starts_with("no event ");
  };
  std::map<std::string, std::size_t> segments_with;
  for (const RuleOutcome& segment : segments) {
    std::set<std::string> own;
    for (const Check& check : segment.checks) {
      for (const Diagnostic& warning : check.warnings) own.insert(warning.message);
    }
    for (const std::string& message : own) ++segments_with[message];
  }
  for (RuleOutcome& segment : segments) {
    for (Check& check : segment.checks) {
      std::erase_if(check.warnings, [&](const Diagnostic& warning) {
        return is_unmatched(warning) &&
               (&segment != &segments.front() || segments_with[warning.message] < segments.size());
      });
    }
  }
}

// A finding is then found as its own event is.
void quote_findings(Trace& trace, std::deque<RuleOutcome>& segments) {
  std::vector<Finding*> findings;
  for (RuleOutcome& segment : segments) {
    for (Check& check : segment.checks) {
      for (Finding& finding : check.findings) findings.push_back(&finding);
    }
  }
  std::vector<Evidence*> failed;
  std::vector<Evidence*> pending;
  for (Finding* finding : findings) {
    for (Evidence& item : finding->evidence)
      (finding->verdict == Verdict::Fail ? failed : pending).push_back(&item);
  }
  trace.quote(failed, pending);
  for (Finding* finding : findings) {
    for (const Evidence& item : finding->evidence) {
      if (item.event == finding->event && item.file == finding->file) static_cast<Spot&>(*finding) = item;
    }
  }
}

}  // namespace

bool is_spec(const std::string& file) { return lower(file).ends_with(".speqtr") || holds_rules(file); }

SpecSummary Specs::add(const std::string& file, const std::string& folder) {
  return holds_rules(file) ? add_rules(file, folder) : behaviors_.add(read_source(file));
}

SpecSummary Specs::add_rules(const std::string& file, const std::string& folder) {
  return rules_.emplace_back(read_source(file), needs_, folder).summary();
}

void Specs::add_links(const TraceOptions& options) { abide::add_links(options.links, needs_); }

void Specs::judge(const std::vector<std::string>& files, const Job& job, Result& result) const {
  Trace trace(files, job.trace);
  const TraceFacts& facts = trace.facts();
  Needs needs = needs_;
  needs.causes = !behaviors_.empty();
  if (job.log) add_logged_fields(facts, needs);
  Collector<RuleOutcome> collector([&](const Region& region, RuleOutcome& all) {
    auto fan = std::make_unique<Fan>();
    if (!behaviors_.empty())
      fan->add(behaviors_.judge(region, facts, job.judging_options(), [&all](std::vector<Check> checks) {
        append(all.checks, std::move(checks));
      }));
    for (const TemporalRules& rules : rules_) {
      auto sink = rules.judge(region, facts, {job.judging.max_findings, job.log ? &needs.fields : nullptr},
                              [&all](RuleOutcome done) {
                                append(all.checks, std::move(done.checks));
                                all.log += done.log;
                              });
      region.replay != nullptr ? fan->add_later(std::move(sink), *region.replay) : fan->add(std::move(sink));
    }
    return fan;
  });
  trace.play(needs, collector, job.progress);
  keep_common_warnings(collector.yields());
  quote_findings(trace, collector.yields());
  for (RuleOutcome& segment : collector.yields()) {
    append(result.checks, std::move(segment.checks));
    result.log += segment.log;
  }
  result.subjects.push_back(trace.subject());
  append(result.warnings, trace.warnings());
}

}  // namespace abide
