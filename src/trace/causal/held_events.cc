#include "trace/causal/held_events.h"

#include <algorithm>
#include <memory>

namespace abide {

HeldEvents::HeldEvents(const Fields& fields, const std::vector<char>& kept)
    : kept_(kept), reads_timeline_(fields.reads_timeline()) {
  for (std::size_t key = 0; key < kSpanKeys.size(); ++key) {
    if (const auto field = fields.find(kSpanKeys[key]))
      span_fields_.emplace_back(static_cast<SpanKey>(key), *field);
  }
}

Event HeldEvents::with_own_attributes(Event event, bool of_span) {
  own_attributes(event, event.attributes(), arena_, [&](FieldId field) {
    return kept_[static_cast<std::size_t>(field)] != 0 && (!of_span || field >= FieldId::FirstKey);
  });
  return event;
}

NodeId HeldEvents::add(const Event& event) {
  events_.push_back(with_own_attributes(event, false));
  return alone() - 1;
}

void HeldEvents::add_span(const Event& start, const SpanFacts& facts) {
  const std::uint32_t name = names_.number(start[FieldId::Name].text());
  if (name == end_names_.size()) end_names_.push_back(arena_.copy("end_" + std::string(names_.text(name))));
  const Event held = with_own_attributes(start, true);
  heads_.push_back({start.id, start.line, held.cells, held.cell_count, name, 0, start.file});
  spans_.add(facts, services_.number(start[FieldId::Timeline].text()),
             unpack<SpanRef>(start[FieldId::Links]));
}

void HeldEvents::join(NodeId node, SpanTable::Index span) {
  hosts_.resize(events_.size(), SpanTable::kNone);
  hosts_[node] = span;
}

Event HeldEvents::outline(NodeId node) const {
  if (node < alone()) return events_[node];
  const SpanTable::Index span = (node - alone()) / 2;
  const bool is_end = (node - alone()) % 2 == 1;
  const Head& head = heads_[span];
  const Time time = spans_.time(span, is_end);
  return {.time = time,
          .id = static_cast<EventId>(static_cast<std::uint64_t>(head.id) + (is_end ? head.end_id : 0)),
          .line = head.line,
          .cells = head.cells,
          .cell_count = head.cell_count,
          .file = head.file,
          .stamp = time != Time::min() ? Stamp::Own : Stamp::None};
}

Event HeldEvents::event(NodeId node, Arena& arena) const {
  Event event = outline(node);
  if (node < alone() && !is_joined(node)) return event;
  const SpanTable::Index span = node < alone() ? hosts_[node] : (node - alone()) / 2;
  SpanPart part = SpanPart::Inner;
  if (node >= alone()) part = (node - alone()) % 2 == 0 ? SpanPart::Start : SpanPart::End;
  auto* const cells =
      static_cast<Cell*>(arena.allocate((event.cell_count + span_fields_.size() + 2) * sizeof(Cell)));
  Cell* next = std::uninitialized_copy_n(event.cells, event.cell_count, cells);
  const SpanFacts facts = spans_.facts(span, part);
  for (const auto& [key, field] : span_fields_) {
    if (const Value value = span_value(key, facts, arena); value.defined()) new (next++) Cell{value, field};
  }
  if (reads_timeline_)
    new (next++) Cell{Value::text(services_.text(spans_.service(span))), FieldId::Timeline};
  if (part != SpanPart::Inner) {
    const std::uint32_t name = heads_[span].name;
    new (next++)
        Cell{Value::text(part == SpanPart::End ? end_names_[name] : names_.text(name)), FieldId::Name};
  }
  event.cells = cells;
  event.cell_count = static_cast<std::uint32_t>(next - cells);
  return event;
}

}  // namespace abide
