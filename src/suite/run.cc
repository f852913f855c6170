#include "suite/run.h"

#include <algorithm>
#include <deque>
#include <iterator>

#include "base/append.h"
#include "behavior/links.h"
#include "behavior/query.h"
#include "suite/collector.h"
#include "suite/specs.h"
#include "syntax/lower.h"
#include "trace/summarize.h"

namespace abide {
namespace {

// The files of each trace.
std::vector<std::vector<std::string>> group_traces(const std::vector<std::string>& files, bool merge) {
  if (std::ranges::count(files, "-") > 1) throw Error("standard input can be read only once");
  if (merge) return {files};
  std::vector<std::vector<std::string>> traces;
  traces.reserve(files.size());
  for (const std::string& file : files) traces.push_back({file});
  return traces;
}

template <class Action>
void recording_errors(Result& result, Action action) {
  try {
    action();
  } catch (const Error& error) {
    result.errors.push_back(error.diagnostic());
  }
}

void check_traces(const Job& job, const std::vector<std::string>& files, Result& result) {
  const std::size_t errors = result.errors.size();
  Specs specs;
  std::vector<std::string> traces;
  for (const std::string& file : files) {
    if (is_spec(file)) {
      recording_errors(result, [&] { append(result.warnings, specs.add(file).warnings); });
    } else {
      traces.push_back(file);
    }
  }
  if (traces.size() == job.files.size()) {
    result.errors.push_back({"there is no spec among the files",
                             {},
                             "a spec ends in .speqtr, .tlr or .lp: abide check api.speqtr run.jsonl"});
  } else if (traces.size() == files.size()) {
    result.errors.push_back(
        {"there is no spec for this trace", {traces[0]}, "a table of facts is given as --facts NAME=FILE"});
  } else if (traces.empty() && result.errors.size() == errors) {
    result.errors.push_back({"there is no trace among the files", {}, "name one, or `-` for standard input"});
  }
  recording_errors(result, [&] { specs.add_links(job.trace); });
  if (result.errors.size() > errors) return;
  for (const auto& group : group_traces(traces, job.merge)) {
    recording_errors(result, [&] { specs.judge(group, job, result); });
  }
}

}  // namespace

JudgingOptions Job::judging_options() const {
  JudgingOptions options = judging;
  options.sweeps_apart = thread_count(trace) > 1;
  return options;
}

Result check(const Job& job) {
  Result result;
  logic::RuleBase base{.options = job.rules};
  std::vector<std::string> others;
  for (const std::string& file : job.files) (logic::is_rule_file(file) ? base.files : others).push_back(file);
  if (!others.empty()) check_traces(job, others, result);
  if (job.coverage) result.coverage = {goals_of_traces(result.checks), *job.coverage};
  if (!base.files.empty())
    recording_errors(result, [&] { logic::check(base, job.judging.max_findings, result); });
  return result;
}

QueryResult query(const std::string& pattern, const Job& job) {
  using Yield = std::pair<QueryAnswer, std::vector<Diagnostic>>;
  const Query compiled(Source("query", pattern));
  Needs needs = compiled.needs();
  add_links(job.trace.links, needs);
  QueryResult result;
  for (const auto& files : group_traces(job.files, job.merge)) {
    Trace trace(files, job.trace);
    const TraceFacts& facts = trace.facts();
    Collector<Yield> collector([&](const Region& region, Yield& yield) {
      return compiled.answer(region, facts, job.judging_options(),
                             [&yield](QueryAnswer answer, std::vector<Diagnostic> warnings) {
                               yield = {std::move(answer), std::move(warnings)};
                             });
    });
    trace.play(needs, collector, job.progress);
    std::vector<Evidence*> evidence;
    for (auto& [answer, warnings] : collector.yields()) {
      for (std::vector<Evidence>& match : answer.matches) {
        for (Evidence& item : match) evidence.push_back(&item);
      }
    }
    trace.quote(evidence);
    append(result.warnings, trace.warnings());
    for (auto& [answer, warnings] : collector.yields()) {
      result.answers.push_back(std::move(answer));
      std::erase_if(warnings, [&](const Diagnostic& warning) {
        return std::ranges::count(result.warnings, warning.message, &Diagnostic::message) > 0;
      });
      append(result.warnings, std::move(warnings));
    }
  }
  return result;
}

std::variant<SpecSummary, TraceSummary> inspect(const Job& job) {
  const std::string& file = job.files[0];
  if (logic::is_rule_file(file)) return logic::summarize({job.files, job.rules});
  if (is_spec(file)) return Specs().add(file);
  TraceSummary summary = summarize_trace(file, job.trace);
  for (NameSummary& name : summary.names) {
    for (AttributeSummary& attribute : name.attributes) attribute.key = syntax::spell_key(attribute.key);
  }
  return summary;
}

}  // namespace abide
