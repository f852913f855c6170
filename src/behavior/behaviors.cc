#include "behavior/behaviors.h"

#include <fmt/core.h>

#include <set>

#include "behavior/audit.h"
#include "behavior/compile.h"
#include "behavior/concurrent.h"
#include "behavior/judge.h"
#include "behavior/monitor.h"

namespace abide {
namespace {

std::string describe_window(const Plan& plan) {
  if (!plan.when) return "the whole trace";
  if (plan.until) return fmt::format("until \"{}\"", plan.until->title);
  if (plan.closing == Closing::ChainEnd) return "from the trigger's first event to its last";
  if (plan.closing == Closing::Never) return "to the end of the trace";
  std::vector<std::string> keys;
  keys.reserve(plan.per.size());
  for (const Expr& key : plan.per) keys.push_back(key.quote());
  return "until the next trigger" + (keys.empty() ? "" : " with the same " + join(keys, ", "));
}

BehaviorSummary summarize(const Plan& plan) {
  BehaviorSummary summary{plan.title, plan.source->place(plan.heading).line, plan.annotations,
                          plan.when ? std::optional(plan.when->title) : std::nullopt, describe_window(plan)};
  for (const Case& described : plan.cases) summary.cases.push_back(describe_case(plan, described));
  return summary;
}

void apply(Audit audit, const Plan& plan, bool saw_events, Check& check) {
  if (check.verdict == Verdict::Error) return;
  check.warnings = std::move(audit.warnings);
  if (audit.error) {
    check.verdict = Verdict::Error;
    check.reason = audit.error;
  } else if (!saw_events) {
    check = {check.kind, check.name, check.file, check.line, check.annotations, check.subject, check.segment};
    check.reason = {"the trace has no events", plan.source->place(plan.heading)};
  } else if (check.verdict == Verdict::Vacuous && plan.when) {
    check.reason = {fmt::format("the trigger \"{}\" never fired", plan.when->title),
                    plan.source->place(plan.when->span)};
  } else if (check.verdict == Verdict::Pass && audit.unfounded) {
    check.verdict = Verdict::Vacuous;
    check.reason = audit.unfounded;
    check.counts.pass = 0;
    std::erase(check.warnings, *audit.unfounded);
  }
}

class JudgingSink final : public Sink {
 public:
  JudgingSink(const std::vector<std::unique_ptr<Plan>>& plans, Region region, const TraceFacts& trace,
              const JudgingOptions& options, std::function<void(std::vector<Check>)> done)
      : region_(std::move(region)), trace_(trace), done_(std::move(done)) {
    std::vector<Matcher*> matchers;
    matchers.reserve(plans.size());
    for (const auto& plan : plans)
      matchers.push_back(&judges_.emplace_back(*plan, region_, options.max_findings));
    monitor_.emplace(std::move(matchers), region_, options);
  }

  void push(std::span<const Event> events) override { monitor_->push(events); }

  void pause(Time end) override { monitor_->pause(end); }

  void finish(Time end) override {
    monitor_->finish(end);
    std::vector<Check> checks;
    for (Judge& judge : judges_) {
      apply(audit(judge.plan(), monitor_->router(), trace_), judge.plan(), monitor_->saw_events(),
            checks.emplace_back(judge.result(trace_)));
    }
    monitor_.reset();
    std::vector<const Plan*> plans;
    plans.reserve(judges_.size());
    for (const Judge& judge : judges_) plans.push_back(&judge.plan());
    judges_.clear();
    if (region_.replay != nullptr) warn_of_concurrent_sequences(plans, *region_.replay, trace_, checks);
    done_(std::move(checks));
  }

 private:
  Region region_;
  const TraceFacts& trace_;
  std::function<void(std::vector<Check>)> done_;
  std::deque<Judge> judges_;
  std::optional<Monitor> monitor_;
};

}  // namespace

void add_time_needs(Needs& needs, const Plan& plan) {
  if (plan.needs_times && !needs.times) needs.times = plan.source->place(*plan.needs_times);
  if (plan.needs_unit && !needs.unit) needs.unit = plan.source->place(*plan.needs_unit);
}

Behaviors::Behaviors(Needs& needs) : needs_(needs) {}
Behaviors::~Behaviors() = default;

SpecSummary Behaviors::add(Source source) {
  const Source& kept = sources_.emplace_back(std::move(source));
  SpecSummary summary{kept.name()};
  // Reports and CI systems tell behaviors and cases apart by their titles.
  const auto note_title = [&](std::set<std::string>& titles, const std::string& title, Span span) {
    if (!titles.insert(title).second)
      summary.warnings.push_back({fmt::format("the title \"{}\" is used twice", title), kept.place(span)});
  };
  std::set<std::string> titles;
  for (const syntax::Behavior& behavior : syntax::parse_spec(kept)) {
    const Plan& plan = *plans_.emplace_back(compile_behavior(behavior, kept, needs_.fields));
    add_time_needs(needs_, plan);
    summary.behaviors.push_back(summarize(plan));
    note_title(titles, plan.title, plan.heading);
    std::set<std::string> case_titles;
    for (const Case& compiled : plan.cases) note_title(case_titles, compiled.title, compiled.heading);
  }
  if (summary.behaviors.empty()) summary.warnings.push_back({"the spec has no behavior", {kept.name()}});
  return summary;
}

std::unique_ptr<Sink> Behaviors::judge(const Region& region, const TraceFacts& trace,
                                       const JudgingOptions& options,
                                       std::function<void(std::vector<Check>)> done) const {
  return std::make_unique<JudgingSink>(plans_, region, trace, options, std::move(done));
}

}  // namespace abide
