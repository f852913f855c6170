// What rules can read: the clock, the latest event of each name, machines, variables and the past.
#pragma once

#include <span>
#include <vector>

#include "temporal/agenda.h"
#include "temporal/convert.h"
#include "temporal/since.h"
#include "trace/facts.h"

namespace abide::temporal {

// The event being judged. For `$INIT` and `$END` there is only the name.
struct Occurrence {
  std::string_view name;
  const Event* traced = nullptr;
  std::span<const Argument> sent;
};

struct Latest {
  Time time = Time::min();
  std::int64_t count = 0;
  Event origin;  // without its attributes; for a sent one, the trace's event at that point
  Datum places;  // a list of all its arguments, if they are kept
};

struct Machine {
  Index state = kNone;
  Index previous = kNone;
  Time stepped = Time::min();
  Time entered;
};

struct PastState {
  Since since;
  bool previous = false;
  bool latest = false;                   // its value at the last event that is over
  const std::uint8_t* column = nullptr;  // its values in the batch in hand, if they were made all at once
};

class World {
 public:
  World(const Program& program, const TraceFacts& trace);

  // Rules that read whether an event occurs may see a change.
  [[gnu::always_inline]] void set_clock(Time time) {
    if (time == now) return;
    now = time;
    for (const Index symbol : fresh_) agenda.add(program_.symbols[symbol].readers);
    fresh_.clear();
  }
  // Notes the event in hand as the latest of the symbol.
  void record(Index symbol);

  // Of the event in hand.
  [[gnu::always_inline]] Datum argument(Index key) {
    if (event.traced == nullptr || !fields_[key]) return unusual_argument(key);
    const Cell* cell = event.traced->find(*fields_[key]);
    return cell != nullptr ? from_value(cell->value, loose && cell->field >= FieldId::FirstKey) : Datum();
  }
  // Null for the timestamp.
  std::optional<FieldId> field(Index key) const { return fields_[key]; }
  // In the units of `$time`.
  Datum amount(Duration duration) const {
    return Datum::exact(Int128{duration.count()} * billionths_a_nanosecond_);
  }
  // Rounded down.
  Duration duration(Int128 billionths) const;
  Duration jiffy() const { return std::max(Duration(1), duration(1000)); }

  const bool loose;
  Time now;
  Occurrence event;
  Event origin;            // the trace's event in hand, or its last
  bool has_event = false;  // that is not yet part of the past
  std::size_t row = 0;     // its place in the batch
  std::vector<Latest> latest;
  std::vector<Datum> slots;
  std::vector<char> slots_seen;
  std::vector<char> keys_seen;
  std::vector<Machine> machines;
  std::vector<Datum> variables;
  std::vector<PastState> past;
  Agenda agenda;

 private:
  Datum unusual_argument(Index key) const;
  Datum all_arguments() const;

  const Program& program_;
  std::int64_t billionths_a_nanosecond_;
  std::vector<std::optional<FieldId>> fields_;
  std::vector<Index> fresh_;  // the symbols that occurred at this time
};

}  // namespace abide::temporal
