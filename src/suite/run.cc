#include "suite/run.h"

#include <algorithm>
#include <deque>
#include <iterator>

#include "behavior/links.h"
#include "behavior/query.h"
#include "io/text_file.h"
#include "syntax/lower.h"
#include "trace/summarize.h"

namespace abide {
namespace {

bool is_spec(const std::string& file) { return lower(file).ends_with(".speqtr"); }

template <class T>
void append(std::vector<T>& to, std::vector<T> more) {
  std::ranges::move(more, std::back_inserter(to));
}

JudgingOptions judging(const Job& job) {
  JudgingOptions options = job.judging;
  options.sweeps_apart = thread_count(job.trace) > 1;
  return options;
}

// The files of each trace.
std::vector<std::vector<std::string>> group_traces(const std::vector<std::string>& files, bool merge) {
  if (std::ranges::count(files, "-") > 1) throw Error("standard input can be read only once");
  if (merge) return {files};
  std::vector<std::vector<std::string>> traces;
  traces.reserve(files.size());
  for (const std::string& file : files) traces.push_back({file});
  return traces;
}

// Opens a sink for each region, and collects what they yield in the order in which they were opened.
template <class Yield>
class Collector final : public Consumer {
 public:
  using Open = std::function<std::unique_ptr<Sink>(const Region&, Yield&)>;
  explicit Collector(Open open) : open_(std::move(open)) {}

  Sink& open(const Region& region) override {
    return *sinks_.emplace_back(open_(region, yields_.emplace_back()));
  }
  void restart() override {
    sinks_.clear();
    yields_.clear();
  }
  std::deque<Yield>& yields() { return yields_; }

 private:
  Open open_;
  std::deque<Yield> yields_;
  std::vector<std::unique_ptr<Sink>> sinks_;
};

// A name that one segment lacks is no typo if another has it.
void keep_common_warnings(std::deque<std::vector<Check>>& segments) {
  for (std::size_t behavior = 0; behavior < segments[0].size(); ++behavior) {
    std::vector<Diagnostic> common = segments[0][behavior].warnings;
    for (std::vector<Check>& checks : segments) {
      std::vector<Diagnostic>& own = checks[behavior].warnings;
      const auto is_unmatched = [](const Diagnostic& warning) {
        return warning.message.starts_with("no event ");
      };
      std::erase_if(common, [&](const Diagnostic& warning) {
        return !is_unmatched(warning) ||
               std::ranges::find(own, warning.message, &Diagnostic::message) == own.end();
      });
      std::erase_if(own, is_unmatched);
    }
    std::vector<Diagnostic>& first = segments[0][behavior].warnings;
    first.insert(first.begin(), common.begin(), common.end());
  }
}

// A finding is then found as its trigger is.
void quote_findings(Trace& trace, std::deque<std::vector<Check>>& segments) {
  std::vector<Finding*> findings;
  for (std::vector<Check>& checks : segments) {
    for (Check& check : checks) {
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

void check_trace(const Behaviors& behaviors, const Needs& needs, const std::vector<std::string>& files,
                 const Job& job, Result& result) {
  Trace trace(files, job.trace);
  const TraceFacts& facts = trace.facts();
  Collector<std::vector<Check>> collector([&](const Region& region, std::vector<Check>& checks) {
    return behaviors.judge(region, facts, judging(job),
                           [&checks](std::vector<Check> done) { checks = std::move(done); });
  });
  trace.play(needs, collector, job.progress);
  keep_common_warnings(collector.yields());
  quote_findings(trace, collector.yields());
  for (std::vector<Check>& checks : collector.yields()) append(result.checks, std::move(checks));
  result.subjects.push_back(trace.subject());
  append(result.warnings, trace.warnings());
}

template <class Action>
void recording_errors(Result& result, Action action) {
  try {
    action();
  } catch (const Error& error) {
    result.errors.push_back(error.diagnostic());
  }
}

}  // namespace

Result check(const Job& job) {
  Result result;
  Behaviors behaviors;
  std::vector<std::string> traces;
  for (const std::string& file : job.files) {
    if (is_spec(file)) {
      recording_errors(result, [&] { append(result.warnings, behaviors.add(read_source(file)).warnings); });
    } else {
      traces.push_back(file);
    }
  }
  if (traces.size() == job.files.size()) {
    result.errors.push_back(
        {"there is no spec among the files", {}, "a spec ends in .speqtr: abide check api.speqtr run.jsonl"});
  } else if (traces.empty() && result.errors.empty()) {
    result.errors.push_back({"there is no trace among the files", {}, "name one, or `-` for standard input"});
  }
  Needs needs = behaviors.needs();
  recording_errors(result, [&] { add_links(job.trace.links, needs); });
  if (!result.errors.empty()) return result;
  for (const auto& files : group_traces(traces, job.merge)) {
    recording_errors(result, [&] { check_trace(behaviors, needs, files, job, result); });
  }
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
      return compiled.answer(region, facts, judging(job),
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

std::variant<SpecSummary, TraceSummary> inspect(const std::string& file, const TraceOptions& options) {
  if (is_spec(file)) return Behaviors().add(read_source(file));
  TraceSummary summary = summarize_trace(file, options);
  for (NameSummary& name : summary.names) {
    for (AttributeSummary& attribute : name.attributes) attribute.key = syntax::spell_key(attribute.key);
  }
  return summary;
}

}  // namespace abide
