// Runs one program over one region: takes each event through the rules in HWUT's order.
#pragma once

#include <functional>
#include <optional>

#include "temporal/columns.h"
#include "temporal/event_log.h"
#include "temporal/record.h"
#include "temporal/temporal.h"

namespace abide::temporal {

class Court final : public Sink, private Effects {
 public:
  Court(const Program& program, const Region& region, const TraceFacts& trace, const RuleOptions& options,
        std::function<void(RuleOutcome)> done);

  void push(std::span<const Event> events) override;
  void finish(Time end) override;

 private:
  struct ColumnRule {
    Index rule = 0;
    Columns::Verdicts verdicts;
  };

  std::vector<char> choose_column_rules();
  template <class Action>
  void guarded(const Action& action);
  void begin();
  void set_bounds(Index past);
  void judge_batch(std::span<const Event> events);
  void enter(const Event& event, std::size_t row);
  void judge_event(bool by_columns);
  void judge_by_column(const ColumnRule& judged, std::span<const Event> events);
  bool deliver(Route& route);
  bool test_once(Index item);
  void test_span(Index item);
  void run_due(Index item);
  bool run(Index rule, bool only_deadlines = false);
  void report(Index rule, const Run& run, Verdict verdict);
  void end_span(Index rule);

  bool send(Index sending, std::span<const Argument> arguments) override;
  void freeze(const Freezing& freezing) override;
  bool prints() const override { return log_.has_value(); }
  void print(const std::string& text) override { log_->add_print(text); }

  const Program& program_;
  std::optional<std::string> segment_;
  const TraceFacts& trace_;
  std::size_t max_findings_;
  std::function<void(RuleOutcome)> done_;
  World world_;
  Interpreter interpreter_;
  std::optional<EventLog> log_;
  Columns columns_;
  std::vector<ColumnRule> column_rules_;
  bool needs_each_event_ = false;
  Routes routes_;                        // after those three, which are filled in as it is made
  std::vector<Index> interpreted_past_;  // the outer ones first
  std::vector<Record> records_;
  std::array<Time, Columns::kRows> times_{};
  std::uint64_t events_ = 0;
  Time times_end_;  // that of the last event
  Index running_ = kNone;
  std::optional<Halt> halt_;
};

}  // namespace abide::temporal
