// Every event of a region, kept with the attributes that specs read, and numbered as nodes.
//
// Those that stand alone come first. Then each span has a node for its start and one for its end, and is
// kept once for both.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "base/numbering.h"
#include "trace/causal/span_table.h"

namespace abide {

class HeldEvents {
 public:
  // `fields` are those that are read when the events are played, and `kept` says by field which to hold.
  HeldEvents(const Fields& fields, const std::vector<char>& kept);

  // Returns the node of an event that stands alone.
  NodeId add(const Event& event);
  void add_span(const Event& start, const SpanFacts& facts);
  // Puts an event that stands alone on a span's timeline.
  void join(NodeId node, SpanTable::Index span);
  // The end of the latest span has come.
  void note_end(const Event& end) {
    heads_.back().end_id = static_cast<std::uint32_t>(static_cast<std::uint64_t>(end.id) -
                                                      static_cast<std::uint64_t>(heads_.back().id));
  }

  // As `SpanTable::sort`.
  std::vector<SpanTable::Index> sort_spans(Gaps& gaps) {
    std::vector<SpanTable::Index> places = spans_.sort(gaps);
    move_to_places(heads_, places);
    return places;
  }

  SpanTable& spans() { return spans_; }
  NodeId alone() const { return static_cast<NodeId>(events_.size()); }
  NodeId size() const { return alone() + (2 * spans_.size()); }
  Event& operator[](NodeId node) { return events_[node]; }
  bool is_joined(NodeId node) const { return node < hosts_.size() && hosts_[node] != SpanTable::kNone; }
  bool is_event(NodeId node) const {
    return node < alone() ||
           (node < size() && ((node - alone()) % 2 == 0 || spans_.has_end((node - alone()) / 2)));
  }
  // What it holds of its own lasts as long as the arena's content.
  Event event(NodeId node, Arena& arena) const;
  // The same without its attributes.
  Event outline(NodeId node) const;

 private:
  struct Head {
    EventId id{};
    std::uint64_t line = 0;
    const Cell* cells = nullptr;
    std::uint32_t cell_count = 0;
    std::uint32_t name = 0;
    std::uint32_t end_id = 0;  // after the start's
    std::uint16_t file = 0;
  };

  Event with_own_attributes(Event event, bool of_span);

  const std::vector<char>& kept_;
  bool reads_timeline_;
  std::vector<std::pair<SpanKey, FieldId>> span_fields_;
  std::deque<Event> events_;
  std::vector<SpanTable::Index> hosts_;
  std::deque<Head> heads_;
  SpanTable spans_;
  Numbering names_;
  std::vector<std::string_view> end_names_;
  Numbering services_;
  Arena arena_;
};

}  // namespace abide
