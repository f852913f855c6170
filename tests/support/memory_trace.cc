#include "support/memory_trace.h"

#include <sstream>

#include "behavior/query.h"

namespace abide::testing {
namespace {

TestEvent parse_event(const std::string& word) {
  const std::vector<std::string_view> parts = split(word, ',');
  const std::vector<std::string_view> names = split(parts[0], '@');
  TestEvent event{std::string(names[0]), std::string(names.size() > 1 ? names[1] : "p")};
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const std::vector<std::string_view> pair = split(part, '=');
    if (pair[0] == "t") {
      event.ms = std::stoi(std::string(pair[1]));
    } else {
      event.attributes.emplace(pair[0], pair[1]);
    }
  }
  return event;
}

// As JSON would type it: quotes make text.
Value typed(std::string_view text) {
  if (text.starts_with('"')) return Value::text(text.substr(1, text.size() - 2));
  const Value number = parse_number(text);
  return number.defined() ? number : Value::text(text);
}

Region region_of(const MemoryTrace& trace, Causality& causality) {
  return {{}, trace.order, trace.order == Order::Causal ? &causality : nullptr};
}

// Whether nothing up to this event leads to a later one.
bool ends_part(const MemoryTrace& trace, std::size_t last) {
  for (std::size_t a = 0; a <= last; ++a) {
    for (std::size_t b = last + 1; b < trace.events.size(); ++b) {
      if (trace.before(a, b)) return false;
    }
  }
  return true;
}

}  // namespace

MemoryTrace::MemoryTrace(const std::string& text, std::optional<Order> given) {
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (const std::size_t arrow = word.find("=>"); arrow != std::string::npos) {
      edges.emplace_back(std::stoul(word), std::stoul(word.substr(arrow + 2)));
    } else {
      events.push_back(parse_event(word));
    }
  }
  order = given.value_or(edges.empty() ? Order::Time : Order::Causal);
  const std::size_t size = order == Order::Causal ? events.size() : 0;
  reaches.assign(size, std::vector<bool>(size));
  for (const auto& [from, to] : edges) reaches[from][to] = true;
  for (std::size_t b = 0; b < size; ++b) {
    for (std::size_t a = b; a-- > 0;) {
      if (!reaches[a][b] && events[a].timeline != events[b].timeline) continue;
      reaches[a][b] = true;
      for (std::size_t before = 0; before < a; ++before)
        reaches[before][b] = reaches[before][b] || reaches[before][a];
    }
  }
}

Graph MemoryTrace::graph() const {
  std::vector<NodeId> next(events.size(), kNoNode);
  std::map<std::string, NodeId> last;
  for (NodeId node = 0; node < events.size(); ++node) {
    const auto [known, is_first] = last.try_emplace(events[node].timeline, node);
    if (!is_first) next[std::exchange(known->second, node)] = node;
  }
  return {next, edges};
}

void MemoryTrace::play(const Fields& fields, Sink& sink) const {
  Event event;
  Time latest = Time::min();
  for (const TestEvent& source : events) {
    if (source.ms) latest = std::max(latest, Time(std::chrono::milliseconds(*source.ms)));
  }
  for (const TestEvent& source : events) {
    std::vector<Cell> cells{{Value::text(source.name), FieldId::Name},
                            {Value::text(source.timeline), FieldId::Timeline}};
    for (const auto& entry : fields.interned()) {
      const auto found = source.attributes.find(entry->key);
      if (found != source.attributes.end()) cells.push_back({typed(found->second), entry->value});
    }
    if (source.ms) event.time = Time(std::chrono::milliseconds(*source.ms));
    event.stamp = source.ms ? Stamp::Own : Stamp::None;
    event.position = static_cast<Position>(++event.line);
    event.id = static_cast<EventId>(event.line);
    event.cells = cells.data();
    event.cell_count = static_cast<std::uint32_t>(cells.size());
    sink.push({&event, 1});
    if (order == Order::Causal && ends_part(*this, event.line - 1)) sink.pause(latest);
  }
  sink.finish(latest);
}

Check judge(const std::string& spec, const MemoryTrace& trace, bool eager, std::size_t max_findings) {
  Needs needs;
  Behaviors behaviors(needs);
  behaviors.add(Source("spec", spec));
  const TraceFacts facts{"trace", {"trace"}};
  Check check;
  Causality causality(trace.graph());
  const auto sink =
      behaviors.judge(region_of(trace, causality), facts, {.max_findings = max_findings, .eager = eager},
                      [&](std::vector<Check> checks) { check = checks.at(0); });
  trace.play(needs.fields, *sink);
  return check;
}

QueryAnswer ask(const std::string& pattern, const MemoryTrace& trace, bool eager) {
  const Query query(Source("query", pattern));
  const TraceFacts facts{"trace", {"trace"}};
  QueryAnswer answer;
  Causality causality(trace.graph());
  const auto sink = query.answer(region_of(trace, causality), facts, {.max_findings = 0, .eager = eager},
                                 [&](QueryAnswer done, const auto&) { answer = std::move(done); });
  trace.play(query.needs().fields, *sink);
  return answer;
}

std::string matches(const std::string& pattern, const MemoryTrace& trace, bool eager) {
  std::vector<std::string> listed;
  for (const std::vector<Evidence>& match : ask(pattern, trace, eager).matches) {
    std::vector<std::string> places;
    places.reserve(match.size());
    for (const Evidence& item : match) places.push_back(std::to_string(item.line - 1));
    listed.push_back("(" + join(places, ",") + ")");
  }
  return join(listed, " ");
}

}  // namespace abide::testing
