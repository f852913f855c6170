#include "temporal/world.h"

#include <algorithm>

namespace abide::temporal {

World::World(const Program& program, const TraceFacts& trace)
    : loose(!trace.is_hwut),
      latest(program.symbols.size()),
      slots(program.slots.size()),
      slots_seen(program.slots.size()),
      keys_seen(program.keys.size()),
      machines(program.machines.size()),
      variables(program.variables.size()),
      past(program.past.size()),
      agenda(program.agenda.size()),
      program_(program),
      billionths_a_nanosecond_(kBillion / trace.tick.count()) {
  now = Time(-jiffy());
  for (const Key& key : program.keys) {
    fields_.emplace_back(key.argument);
    if (loose && (key.own || key.is_timestamp)) fields_.back() = key.own;
  }
}

Duration World::duration(Int128 billionths) const {
  return Duration(
      static_cast<Duration::rep>(std::min<Int128>(billionths / billionths_a_nanosecond_, INT64_MAX)));
}

Datum World::unusual_argument(Index key) const {
  const Key& wanted = program_.keys[key];
  if (wanted.argument == FieldId::Name) return Datum::view(event.name);
  if (wanted.place < event.sent.size()) return event.sent[wanted.place].value;
  for (const Argument& argument : event.sent) {
    if (argument.name == wanted.name) return argument.value;
  }
  return wanted.is_timestamp ? amount(now.time_since_epoch()) : Datum();
}

Datum World::all_arguments() const {
  const std::vector<Argument> parsed = event.traced != nullptr
                                           ? parse_arguments((*event.traced)[*program_.all_arguments].text())
                                           : std::vector<Argument>();
  Datum all = Datum::new_list();
  for (const Argument& argument : event.traced != nullptr ? std::span(parsed) : event.sent)
    all.list().push_back(Datum::lasting(argument.value));
  return all;
}

void World::record(Index symbol) {
  const Symbol& named = program_.symbols[symbol];
  Latest& entry = latest[symbol];
  if (std::exchange(entry.time, now) != now && !named.readers.empty()) fresh_.push_back(symbol);
  ++entry.count;
  entry.origin = origin;
  for (const Index slot : named.slots) {
    slots[slot].store(argument(program_.slots[slot].key));
    if (!slots[slot].is(Datum::Kind::Void)) slots_seen[slot] = 1;
  }
  if (named.keeps_places) entry.places = all_arguments();
  agenda.add(named.readers);
  if (named.machine == kNone) return;
  Machine& machine = machines[named.machine];
  machine = {symbol, machine.state, now, machine.state != symbol ? now : machine.entered};
}

}  // namespace abide::temporal
