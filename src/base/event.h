// An event as engines see it: a time, an origin, and only the attributes that some spec reads.
//
// Attributes are a short list and not one column each, because fifty behaviors over different events read
// fifty attributes, of which each event has one or two.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/text_map.h"
#include "base/value.h"

namespace abide {

// An attribute that a spec reads. The first are no keys of a record.
enum class FieldId : std::uint32_t {
  Name,
  Timeline,  // its name
  Record,    // as it stands in the file
  Span,      // these two go only from a reader to the ordering stage
  Links,
  FirstKey,
};
// An event's ordinal in its file, from 1.
enum class EventId : std::uint64_t {};
// An event's place in the order in which engines receive it, from 1.
enum class Position : std::uint64_t { Start = 0, End = UINT64_MAX };

struct Cell {
  Value value;
  FieldId field{};
  mutable Hash known_hash = 0;

  // An id that is text is hashed once, however many lookups it serves.
  [[gnu::always_inline]] Hash hash() const {
    if (value.is_whole()) return abide::hash(value);
    return known_hash != 0 ? known_hash : known_hash = hash_by_value(value);
  }
};

// Plain structs as the value of a cell. They must last as long as text would.
template <class T>
Value pack(std::span<const T> items) {
  return Value::text({reinterpret_cast<const char*>(items.data()), items.size_bytes()});
}
// An undefined value holds none.
template <class T>
std::span<const T> unpack(Value value) {
  return {reinterpret_cast<const T*>(value.text().data()), value.text().size() / sizeof(T)};
}

enum class Stamp : std::uint8_t {
  None,       // it has no timestamp; `time` is that of the event before it and serves only for ordering
  Own,        // its record has a time
  Inherited,  // it is a line that no pattern fits, and takes the timestamp of the event before it
};

struct Event {
  Time time = Time::min();
  Position position{};
  EventId id{};
  std::uint64_t line = 0;
  const Cell* cells = nullptr;
  std::uint32_t cell_count = 0;
  std::uint16_t file = 0;  // among the traces that were merged
  Stamp stamp = Stamp::None;
  bool starts_segment = false;

  bool timed() const { return stamp != Stamp::None; }
  std::span<const Cell> attributes() const { return {cells, cell_count}; }

  // Of a key that a record repeats, the last value counts.
  const Cell* find(FieldId field) const {
    for (const Cell* cell = cells + cell_count; cell != cells;) {
      if ((--cell)->field == field) return cell;
    }
    return nullptr;
  }
  Value operator[](FieldId field) const {
    const Cell* cell = find(field);
    return cell != nullptr ? cell->value : Value();
  }
};

// Gives `event` its own copy, in the arena, of the cells that `wanted` picks.
template <class Wanted>
[[gnu::always_inline]] inline void own_attributes(Event& event, std::span<const Cell> cells, Arena& arena,
                                                  Wanted wanted) {
  auto* const copy = static_cast<Cell*>(arena.allocate(cells.size_bytes()));
  Cell* next = copy;
  bool has_text = false;
  for (const Cell& cell : cells) {
    if (!wanted(cell.field)) continue;
    new (next++) Cell(cell);
    has_text |= cell.value.is_text();
  }
  arena.give_back(next);
  for (Cell* cell = copy; has_text && cell != next; ++cell) {
    if (cell->value.is_text()) cell->value = cell->value.moved_to(arena.copy(cell->value.text()));
  }
  event.cells = copy;
  event.cell_count = static_cast<std::uint32_t>(next - copy);
}

// The attributes to read from a trace, by their keys in its records.
class Fields {
 public:
  FieldId intern(std::string_view key) {
    if (const FieldId* known = ids_.find(key)) return *known;
    keys_.emplace_back(key);
    return ids_[key] = static_cast<FieldId>(keys_.size() - 1);
  }
  FieldId timeline() {
    reads_timeline_ = true;
    return FieldId::Timeline;
  }

  std::optional<FieldId> find(std::string_view key) const {
    const FieldId* known = ids_.find(key);
    return known != nullptr ? std::optional(*known) : std::nullopt;
  }
  bool reads_timeline() const { return reads_timeline_; }
  const std::string& key(FieldId field) const { return keys_[static_cast<std::size_t>(field)]; }
  // Every interned key with its id.
  const auto& interned() const { return ids_.entries(); }
  std::size_t size() const { return keys_.size(); }

 private:
  TextMap<FieldId> ids_;
  std::vector<std::string> keys_{"name", "timeline.name", "", "", ""};
  bool reads_timeline_ = false;
};

}  // namespace abide
