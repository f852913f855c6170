#include "temporal/court.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "temporal/analysis.h"

namespace abide::temporal {

Court::Court(const Program& program, const Region& region, const TraceFacts& trace,
             const RuleOptions& options, std::function<void(RuleOutcome)> done)
    : program_(program),
      segment_(region.segment),
      trace_(trace),
      max_findings_(options.max_findings == 0 ? SIZE_MAX : options.max_findings),
      done_(std::move(done)),
      world_(program, trace),
      interpreter_(program, world_, *this),
      log_(options.logged != nullptr ? std::optional<EventLog>(std::in_place, world_, *options.logged, trace)
                                     : std::nullopt),
      columns_(program, world_, interpreter_),
      routes_(program, choose_column_rules()),
      records_(program.rules.size()) {
  for (auto past = static_cast<Index>(program.past.size()); past-- > 0;) {
    if (!columns_.covers(past)) interpreted_past_.push_back(past);
  }
  needs_each_event_ = needs_each_event_ || log_ || !interpreted_past_.empty();
  for (Index i = 0; i < program.rules.size(); ++i)
    records_[i].holds = program.rules[i].kind == Rule::Kind::Span && !program.rules[i].condition;
  guarded([&] { begin(); });
}

// Returns by rule whether it is left to the interpreter. The log needs failures in their order, so it leaves
// all.
std::vector<char> Court::choose_column_rules() {
  std::vector<char> interpreted(program_.rules.size(), 1);
  for (Index i = 0; i < program_.rules.size(); ++i) {
    const Rule& rule = program_.rules[i];
    const bool on_all = rule.triggers.size() == 1 && !rule.on_init && !rule.on_end &&
                        program_.sendings.empty() &&
                        program_.symbols[rule.triggers[0].symbol].name.matches_all();
    const bool always =
        (rule.kind == Rule::Kind::Absolute || on_all) && (rule.space.empty() || program_.freezings.empty());
    if (const auto verdicts = always && !log_ ? columns_.add(rule.body) : std::nullopt) {
      column_rules_.push_back({i, *verdicts});
      interpreted[i] = 0;
      continue;
    }
    for (const Index item : {rule.condition_item, rule.body_item}) {
      if (item != kNone) world_.agenda.add(item);
    }
    needs_each_event_ = needs_each_event_ || !rule.only_initializes();
  }
  return interpreted;
}

// After an error the world is not what the rules meant it to be, so no rule is judged further.
template <class Action>
void Court::guarded(const Action& action) {
  if (halt_) return;
  try {
    action();
  } catch (const RunError& error) {
    const bool at_event = world_.origin.id != EventId();
    const std::string where =
        at_event ? fmt::format(", at {}", location(trace_.evidence("", world_.origin))) : "";
    halt_ = {running_, {error.fault.message + where, error.site.place(), error.fault.help}};
    // A past-time operator advances apart from its rule.
    for (Index i = 0; i < program_.rules.size() && halt_->rule == kNone; ++i) {
      const Site& heading = program_.rules[i].heading;
      if (heading.source == error.site.source && heading.span.begin <= error.site.span.begin &&
          error.site.span.end <= heading.span.end)
        halt_->rule = i;
    }
  }
}

void Court::begin() {
  for (std::size_t i = 0; i < program_.past.size(); ++i)
    world_.past[i].latest = program_.past[i].kind == PastOperator::Kind::Historically;
  world_.event = {"$INIT"};
  for (Index i = 0; i < program_.rules.size(); ++i) {
    if (program_.rules[i].on_init) run(i);
  }
  for (Index past = 0; past < program_.past.size(); ++past) set_bounds(past);
}

void Court::set_bounds(Index past) {
  std::array<Duration, 2> bounds{Duration::zero(), Duration::max()};
  const std::vector<Term>& terms = program_.past[past].bounds;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const Datum bound = interpreter_.evaluate(terms[i]);
    if (!bound.is_number() || !(bound.real() >= 0))
      throw RunError{{"a bound is a number, from 0 up"}, terms[i].site};
    const Int128 billionths =
        in_billionths(bound).value_or(static_cast<Int128>(std::min(bound.real(), 1e20) * kBillion));
    bounds[i] = world_.duration(billionths);
    if (i == 0 && world_.amount(bounds[0]).billionths() < billionths && bounds[0] != Duration::max())
      ++bounds[0];
  }
  if (terms.size() == 2 &&
      relate(Operator::Greater, interpreter_.evaluate(terms[0]), interpreter_.evaluate(terms[1])))
    throw RunError{{"the lower bound is above the upper one"}, program_.past[past].site};
  world_.past[past].since = Since(bounds[0], bounds[1]);
}

void Court::push(std::span<const Event> events) {
  for (std::size_t done = 0; done < events.size(); done += Columns::kRows)
    guarded([&] { judge_batch(events.subspan(done, std::min(Columns::kRows, events.size() - done))); });
}

[[gnu::always_inline]] inline void Court::enter(const Event& event, std::size_t row) {
  world_.event = {event[FieldId::Name].text(), &event};
  world_.origin = event;
  world_.row = row;
  world_.has_event = true;
  interpreter_.start_event();
}

void Court::judge_batch(std::span<const Event> events) {
  const Duration jiffy = world_.jiffy();
  Time time = events_ == 0 && events[0].timed() ? events[0].time : world_.now;
  for (std::size_t row = 0; row < events.size(); ++row)
    times_[row] = time = events[row].time == Time::min() ? time + jiffy : std::max(time, events[row].time);
  const bool by_columns = columns_.compute(events, times_.data());
  const std::uint64_t before = events_;
  for (std::size_t row = 0; row < events.size() && (needs_each_event_ || !by_columns); ++row) {
    ++events_;
    world_.set_clock(times_[row]);
    enter(events[row], row);
    judge_event(by_columns);
  }
  for (const ColumnRule& judged : by_columns ? std::span(column_rules_) : std::span<ColumnRule>())
    judge_by_column(judged, events);
  events_ = before + events.size();
  world_.now = time;
  world_.origin = events.back();
  world_.has_event = false;
}

void Court::judge_by_column(const ColumnRule& judged, std::span<const Event> events) {
  Record& record = records_[judged.rule];
  const auto first_is = [&](const Columns::Column& column, int value, std::size_t from) {
    const void* found = std::memchr(column.data() + from, value, events.size() - from);
    return found != nullptr
               ? static_cast<std::size_t>(static_cast<const std::uint8_t*>(found) - column.data())
               : events.size();
  };
  record.checked = record.checked || first_is(*judged.verdicts.checked, 1, 0) < events.size();
  record.counts.pass += events.size();
  for (std::size_t row = 0; (row = first_is(*judged.verdicts.holds, 0, row)) < events.size(); ++row) {
    --record.counts.pass;
    if (record.findings.size() >= max_findings_) {
      ++record.counts.fail;
      continue;
    }
    world_.now = times_[row];
    enter(events[row], row);
    run(judged.rule);
  }
}

[[gnu::always_inline]] inline bool Court::run(Index rule, bool only_deadlines) {
  Record& record = records_[rule];
  if (record.frozen) return true;
  Run run{.woke = record.woke,
          .explains = record.findings.size() < max_findings_,
          .only_deadlines = only_deadlines};
  const Index outer = std::exchange(running_, rule);
  const bool held = interpreter_.run(program_.rules[rule].body, run);
  running_ = outer;
  if (only_deadlines && !run.checked) return true;
  record.checked = record.checked || run.checked;
  if (held) {
    ++record.counts.pass;
  } else {
    report(rule, run, Verdict::Fail);
  }
  return held;
}

void Court::judge_event(bool by_columns) {
  deliver(routes_.find(world_.event.name));
  for (Index item = world_.agenda.next(program_.once_items); item != kNone;
       item = world_.agenda.next(item + 1))
    item == program_.rules[program_.agenda[item]].body_item ? run_due(item) : test_span(item);
  if (by_columns) {
    for (const Index past : interpreted_past_) interpreter_.advance_past(past);
    return;
  }
  for (const ColumnRule& judged : column_rules_) run(judged.rule);
  for (auto past = static_cast<Index>(program_.past.size()); past-- > 0;) interpreter_.advance_past(past);
}

bool Court::deliver(Route& route) {
  for (const Index symbol : route.symbols) world_.record(symbol);
  if (log_) log_->add_event();
  const Index from = route.machine != kNone ? world_.machines[route.machine].previous : kNone;
  bool held = true;
  route.in_handlers = true;
  for (const Route::Handler& handler : route.handlers) {
    if (handler.from == kNone || handler.from == from) held = run(handler.rule) && held;
  }
  route.in_handlers = false;
  for (Index item = world_.agenda.next(0); item < program_.once_items; item = world_.agenda.next(item + 1))
    held = test_once(item) && held;
  return held;
}

bool Court::test_once(Index item) {
  const Index rule = program_.agenda[item];
  const Index outer = std::exchange(running_, rule);
  interpreter_.unsettled = false;
  const bool holds = interpreter_.test(*program_.rules[rule].condition);
  running_ = outer;
  if (!interpreter_.unsettled) world_.agenda.remove(item);
  return std::exchange(records_[rule].holds, holds) || !holds || run(rule);
}

void Court::test_span(Index item) {
  running_ = program_.agenda[item];
  const Index index = running_;
  const Rule& rule = program_.rules[index];
  Record& record = records_[index];
  const std::optional<Term>& condition = record.holds ? rule.until : rule.condition;
  interpreter_.unsettled = false;
  const bool changes = condition && interpreter_.test(*condition);
  running_ = kNone;
  if (!changes && !interpreter_.unsettled) world_.agenda.remove(item);
  if (!changes) return;
  world_.agenda.add(rule.body_item);
  record.holds = !record.holds;
  if (record.holds) {
    record.woke = world_.now;
    record.waker = world_.origin;
  } else {
    record.closed_once = true;
    if (rule.body.has_deadline) run(index, true);
  }
}

// An absolute rule, or the body of a span.
void Court::run_due(Index item) {
  const Index rule = program_.agenda[item];
  Record& record = records_[rule];
  if (record.passing_since)
    record.counts.pass += events_ - 1 - *std::exchange(record.passing_since, std::nullopt);
  if (record.frozen || (!record.holds && program_.rules[rule].kind == Rule::Kind::Span))
    return world_.agenda.remove(item);
  interpreter_.unsettled = false;
  if (!run(rule) || interpreter_.unsettled) return;
  world_.agenda.remove(item);
  record.passing_since = events_;
}

bool Court::send(Index sending, std::span<const Argument> arguments) {
  Route& route = routes_.of_sending(sending);
  const std::string& name = program_.sendings[sending].name;
  if (route.in_handlers)
    throw Fault{fmt::format("`{}` is sent while its own rules run, which would never end", name)};
  const Occurrence outer = std::exchange(world_.event, {name, nullptr, arguments});
  const bool held = deliver(route);
  world_.event = outer;
  return held;
}

void Court::freeze(const Freezing& freezing) {
  for (const Index rule : freezing.rules) {
    records_[rule].frozen = freezing.freezes;
    if (const Index item = program_.rules[rule].body_item; item != kNone) world_.agenda.add(item);
  }
}

void Court::report(Index rule, const Run& run, Verdict verdict) {
  Record& record = records_[rule];
  ++(verdict == Verdict::Fail ? record.counts.fail : record.counts.pending);
  const Failure& failure = *run.failure;
  if (log_ && verdict == Verdict::Fail) log_->add_failure(failure.site);
  if (record.findings.size() >= max_findings_) return;
  const bool at_event = world_.origin.id != EventId();
  Finding finding{at_event ? trace_.evidence("", world_.origin) : Spot{trace_.files[0]}, verdict,
                  failure.message};
  finding.spec = failure.site.place();
  finding.breaks_rule = verdict == Verdict::Fail;
  if (run.further_failures > 0)
    finding.message += fmt::format("; {} failed too", counted(run.further_failures, "further check"));
  const auto cite = [&](const std::string& role, const Event& event) {
    const Evidence item = trace_.evidence(role, event);
    const auto same = [&](const Evidence& other) {
      return other.event == item.event && other.file == item.file;
    };
    if (event.id != EventId() && std::ranges::none_of(finding.evidence, same))
      finding.evidence.push_back(item);
  };
  cite(world_.has_event ? "at" : "after", world_.origin);
  cite("since", record.waker);
  for (const Index symbol : failure.symbols)
    cite(program_.symbols[symbol].name.plain(), world_.latest[symbol].origin);
  std::ranges::stable_sort(finding.evidence, {}, &Evidence::event);
  record.findings.push_back(std::move(finding));
}

// A deadline that has passed by the end of the recording fails, unless its last event already showed that.
void Court::end_span(Index rule) {
  Record& record = records_[rule];
  const Statement& body = program_.rules[rule].body;
  Run trial{.woke = record.woke, .explains = true, .only_deadlines = true};
  running_ = rule;
  const bool held = interpreter_.run(body, trial);
  running_ = kNone;
  if (!trial.checked) return;
  if (held) {
    trial.failure = {program_.rules[rule].heading,
                     "the trace ends while the span is open, so its time is not yet known"};
    const Event last =
        std::exchange(world_.origin, record.waker.id != EventId() ? record.waker : world_.origin);
    report(rule, trial, Verdict::Pending);
    world_.origin = last;
  } else if (record.counts.fail == 0 || world_.now > times_end_) {
    report(rule, trial, Verdict::Fail);
  }
}

void Court::finish(Time end) {
  guarded([&] {
    times_end_ = world_.now;
    world_.set_clock(std::max(end, world_.now));
    world_.event = {"$END"};
    interpreter_.start_event();
    for (Index i = 0; i < program_.rules.size() && events_ > 0; ++i) {
      Record& record = records_[i];
      if (record.passing_since) record.counts.pass += events_ - *record.passing_since;
      if (program_.rules[i].kind == Rule::Kind::Span && record.holds && !record.frozen) end_span(i);
    }
    for (Index i = 0; i < program_.rules.size(); ++i) {
      if (program_.rules[i].on_end) run(i);
    }
  });
  done_({make_checks(program_, std::move(records_), world_, routes_, halt_, trace_, segment_),
         log_ ? log_->take() : ""});
}

}  // namespace abide::temporal
