// Lists the instances of a rule whose bodies are not false.
//
// It may start from given values: a new atom's, to find what follows from it, or a head's, to find what
// supports it. A fault, such as a division by zero, is an error only if all conditions that do not need its
// result hold, so that a guard works wherever it is written.
#pragma once

#include <absl/functional/function_ref.h>

#include <vector>

#include "logic/evaluate/store.h"

namespace abide::logic {

class Join {
 public:
  // A column of the seed that is not used.
  static constexpr Slot kAny = UINT32_MAX;

  struct Start {
    Slots seed;                     // the slots that a run is given
    const Literal* done = nullptr;  // the atom that the seed is a row of
    bool heads_only = false;        // instances that differ only in unused variables may be skipped
    bool forgiving = false;         // a fault is a condition that fails
    bool overlooks = false;         // or else one that holds, as do those that need its result
  };
  // Returns whether to go on.
  using Sink = absl::FunctionRef<bool()>;

  Join(Store& store, const Rule& rule, Start start);
  Join(Store& store, const Rule& rule) : Join(store, rule, {.seed{}}) {}

  Join(const Join&) = delete;
  Join& operator=(const Join&) = delete;

  // Returns false if the sink stopped it. Rows that are added meanwhile may be missed. Doubt is only of the
  // head's component.
  bool run(TupleView seed, Sink sink, View view = View::Now);
  // Seeds it with each row in turn. `limit` gives the rows that an atom may match.
  void run_rows(const Relation& seeds, Row begin, Row end, absl::FunctionRef<Row(const Literal&)> limit,
                Sink sink);

  // Makes its plan and its indexes now, and not at the first run.
  void get_ready() { prepare(View::Now); }

  // These describe the instance, in a sink.
  const Rule& rule() const { return rule_; }
  const Tuple& registers() const { return registers_; }
  Term* write_head(Term* to) const {
    for (const Slot slot : rule_.head_slots) *to++ = values_[slot];
    return to;
  }
  Tuple head() const;
  // Calls `visit(literal, row)` for each condition that is unknown. An aggregate has no row.
  template <class Visit>
  void each_unknown(const Visit& visit) const {
    for (const Step& step : steps_) {
      if (is_unknown(step)) visit(*step.literal, step.row);
    }
  }
  bool is_certain() const {
    return std::ranges::none_of(steps_, [&](const Step& step) { return is_unknown(step); });
  }

 private:
  struct Cell {
    std::uint32_t column;
    Slot slot;
  };
  struct Pattern {
    absl::InlinedVector<Cell, 4> cells;
    std::size_t binding = 0;  // the first so many set their slots, and the rest are compared
  };
  enum class Action : std::uint8_t {
    Scan,
    Probe,
    Find,
    Absent,
    Compare,
    Copy,
    Compute,
    Solve,
    Build,
    Split,
    Enumerate,
    Within,
    Total,
    End
  };
  struct Step {
    Action action = Action::End;
    View view = View::Now;
    bool once = false;
    bool unknown = false;  // of a total
    Row row = kNoRow;
    Row limit = 0;
    Row planned_size = 0;
    const Literal* literal = nullptr;
    Relation* relation = nullptr;
    Index* index = nullptr;
    Slots key;
    Slots outputs;
    Pattern pattern;
  };

  static Pattern make_pattern(std::span<const Slot> slots, Bound& bound);
  Step make_step(const Literal& literal, Bound& bound);
  void make_steps();
  void prepare(View view);
  bool is_unknown(const Step& step) const {
    if (step.action > Action::Absent) return step.unknown;
    return step.relation->truth(step.row, step.view) == Truth::Unknown;
  }

  bool match(const Pattern& pattern, const Term* tuple);
  bool search(Step* step);
  bool scan(Step* step);
  bool probe(Step* step);
  bool enumerate(Step* step);
  bool total(Step* step);
  // Nothing after a fault.
  std::optional<bool> calculate(Step& step);
  bool after_fault(Step* step);
  bool pass_over(Step* step);
  [[noreturn]] void report_fault() const;

  Store& store_;
  const Rule& rule_;
  Start start_;
  Tuple registers_;
  Term* values_;
  Pattern seed_;
  std::vector<Step> steps_;
  std::optional<Sink> sink_;
  const Step* faulted_ = nullptr;
  Fault fault_;
};

// The values of these slots.
Tuple gather(std::span<const Slot> slots, TupleView registers);

}  // namespace abide::logic
