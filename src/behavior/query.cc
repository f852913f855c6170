#include "behavior/query.h"

#include <algorithm>

#include "base/secrets.h"
#include "behavior/audit.h"
#include "behavior/compile.h"
#include "behavior/monitor.h"

namespace abide {
namespace {

AggregateValue describe(const Expr& result, const Value& value, const Case& query,
                        const std::vector<Accumulator>& accumulators) {
  using Kind = AggregateValue::Kind;
  AggregateValue described{result.quote(), to_string(value)};
  const Aggregate* aggregate = result.op == Op::Aggregate ? &query.aggregates[result.slot] : nullptr;
  const bool secret =
      aggregate != nullptr && aggregate->operand && is_secret_key(aggregate->operand->quote());
  if (aggregate != nullptr && aggregate->function == Aggregate::Function::Distinct) {
    described.kind = Kind::Set;
    for (const std::string& member : accumulators[result.slot].members())
      described.members.push_back(secret ? std::string(kMask) : excerpt(member));
  } else if (value.is_text()) {
    described.kind = Kind::Text;
    described.text = secret ? std::string(kMask) : excerpt(value.text());
  } else if (value.is_time()) {
    described.kind = Kind::Time;
    described.time = Duration(static_cast<Duration::rep>(value.whole()));
  } else if (value.defined()) {
    described.kind = value.is_number() ? Kind::Number : Kind::Boolean;
  }
  return described;
}

class QueryMatcher final : public Matcher, private RegionSearch {
 public:
  QueryMatcher(const Plan& plan, const Region& region, const TraceFacts& trace, std::size_t limit)
      : Matcher(plan, region),
        RegionSearch(plan.cases[0], search()),
        query_(plan.cases[0]),
        trace_(trace),
        limit_(limit == 0 ? SIZE_MAX / 2 : limit) {
    for (const Aggregate& aggregate : query_.aggregates) accumulators_.emplace_back(aggregate);
  }

  QueryAnswer answer() {
    if (error()) throw Error(*error());
    QueryAnswer answer{trace_.name, region().segment, count_};
    prune();
    for (Match& match : matches_) answer.matches.push_back(std::move(match.evidence));
    const std::vector<Value> values = results(accumulators_);
    for (const Expr& result : query_.results) {
      answer.aggregates.push_back(
          describe(result, evaluate(result, {.aggregates = values.data()}), query_, accumulators_));
    }
    return answer;
  }

 private:
  struct Match {
    std::vector<Position> positions;
    std::vector<Evidence> evidence;
  };

  std::size_t advance() override {
    RegionSearch::advance();
    return tasks().size();
  }

  Flow accept(Bindings bindings) override {
    ++count_;
    for (Accumulator& accumulator : accumulators_) accumulator.add({nullptr, bindings});
    if (!query_.results.empty() || Mark::at(first_event(bindings, plan().slots)).position > cut_)
      return Flow::Go;
    Match& match = matches_.emplace_back();
    for (Slot slot = 0; slot < query_.end_slot(); ++slot) {
      if (bindings[slot] == nullptr || query_.roles[slot].empty()) continue;
      match.positions.push_back(bindings[slot]->position);
      match.evidence.push_back(trace_.evidence(query_.roles[slot], *bindings[slot]));
    }
    if (matches_.size() / 2 >= limit_) prune();
    check_open(matches_.size());
    return Flow::Go;
  }

  void prune() {
    std::ranges::stable_sort(matches_, {}, &Match::positions);
    if (matches_.size() <= limit_) return;
    matches_.resize(limit_);
    if (!matches_.back().positions.empty()) cut_ = matches_.back().positions[0];
  }

  const Case& query_;
  const TraceFacts& trace_;
  std::size_t limit_;
  std::uint64_t count_ = 0;
  std::vector<Match> matches_;
  Position cut_ = Position::End;
  std::vector<Accumulator> accumulators_;
};

class QuerySink final : public Sink {
 public:
  QuerySink(const Plan& plan, Region region, const TraceFacts& trace, const JudgingOptions& options,
            std::function<void(QueryAnswer, std::vector<Diagnostic>)> done)
      : region_(std::move(region)),
        trace_(trace),
        matcher_(plan, region_, trace, options.max_findings),
        monitor_({&matcher_}, region_, options),
        done_(std::move(done)) {}

  void push(std::span<const Event> events) override { monitor_.push(events); }
  void pause(Time end) override { monitor_.pause(end); }
  void finish(Time end) override {
    monitor_.finish(end);
    Audit found = audit(matcher_.plan(), monitor_.router(), trace_);
    if (found.error) throw Error(*found.error);
    done_(matcher_.answer(), std::move(found.warnings));
  }

 private:
  Region region_;
  const TraceFacts& trace_;
  QueryMatcher matcher_;
  Monitor monitor_;
  std::function<void(QueryAnswer, std::vector<Diagnostic>)> done_;
};

}  // namespace

Query::Query(Source source)
    : source_(std::move(source)), plan_(compile_query(syntax::parse_query(source_), source_, needs_.fields)) {
  add_time_needs(needs_, *plan_);
}

Query::~Query() = default;

std::unique_ptr<Sink> Query::answer(const Region& region, const TraceFacts& trace,
                                    const JudgingOptions& options,
                                    std::function<void(QueryAnswer, std::vector<Diagnostic>)> done) const {
  return std::make_unique<QuerySink>(*plan_, region, trace, options, std::move(done));
}

}  // namespace abide
