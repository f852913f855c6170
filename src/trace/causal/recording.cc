#include "trace/causal/recording.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/secrets.h"

namespace abide {
namespace {

constexpr std::size_t kPlayedAtOnce = 512;

std::optional<TraceId> first_id(const Event& event, std::span<const FieldId> fields) {
  for (const FieldId field : fields) {
    if (const Cell* cell = event.find(field)) return parse_id(to_string(cell->value));
  }
  return std::nullopt;
}

}  // namespace

Error possible_reboot(Place place, bool by_cause) {
  return Error("the time steps back here, and in a log stamped with uptime that may be a reboot",
               std::move(place),
               std::string("judge each boot on its own with --segment-at BANNER, ") +
                   (by_cause ? "or sort each timeline with --order causal"
                             : "keep the file's order with --order file, or sort with --order time"));
}

Recording::Recording(Causes& causes) : causes_(causes), events_(causes.needs.fields, causes.kept) {}

void Recording::add(const Event& event) {
  timed_ = timed_ || event.stamp == Stamp::Own;
  const SpanFacts* facts = unpack<SpanFacts>(event[FieldId::Span]).data();
  if (facts == nullptr || facts->part == SpanPart::Log) {
    add_alone(event, facts);
  } else if (facts->part == SpanPart::Start) {
    events_.add_span(event, *facts);
  } else if (facts->part == SpanPart::End) {
    events_.note_end(event);
  } else {
    timeline_of_.push_back(0);
    members_.push_back({events_.spans().size() - 1, events_.add(event)});
  }
  if (events_.size() > limits::kCausalEvents)
    throw Error(fmt::format("at most {} can be ordered by cause", counted(limits::kCausalEvents, "event")));
}

void Recording::add_alone(const Event& event, const SpanFacts* facts) {
  const NodeId node = events_.add(event);
  const Value id = event[causes_.timeline_id];
  timeline_of_.push_back(id.defined() ? timelines_.number(to_string(id))
                                      : timelines_.number(event[FieldId::Timeline].text()));
  if (facts != nullptr) {
    logs_.emplace_back(node, facts->self);
  } else if (const auto span = first_id(event, causes_.span_ids); span && span->second != 0) {
    logs_.emplace_back(node, SpanRef{first_id(event, causes_.trace_ids).value_or(TraceId()), span->second});
  }
  if (const Value domain = event[causes_.time_domain]; domain.defined() && causes_.needs.unit) {
    if (time_domain_.empty()) time_domain_ = to_string(domain);
    if (time_domain_ != to_string(domain))
      causes_.warn(
          {"the timelines declare different time domains, so durations between them may mean nothing",
           place(node)});
  }
  const Value clock = causes_.files[event.file].has_clocks ? event[causes_.clock] : Value();
  try {
    if (clock.defined())
      clocks_.add(node, timeline_of_.back(), clock.is_text() ? clock.text() : to_string(clock));
  } catch (const BadClock& bad) {
    throw Error(bad.message, place(bad.node), bad.help);
  }
}

Place Recording::place(NodeId node) const {
  const Event event = events_.outline(node);
  return {causes_.facts.files[event.file], event.line};
}

void Recording::join_logs() {
  const std::vector<SpanTable::Index> places = events_.sort_spans(causes_.gaps);
  for (SpanTable::Member& member : members_) member.span = places[member.span];
  for (const auto& [node, ref] : logs_) {
    const SpanTable::Index span = events_.spans().find_host(ref);
    if (span != SpanTable::kNone) members_.push_back({span, node, true});
    causes_.gaps.missing_spans += span == SpanTable::kNone ? 1 : 0;
  }
  for (const SpanTable::Member& member : members_) events_.join(member.node, member.span);
}

// By its own counter where it has clocks, and else by time. An event with neither stays after the one before.
void Recording::sort_timeline(std::span<NodeId> nodes) {
  const bool counted = std::ranges::any_of(nodes, [&](NodeId node) { return clocks_.counter(node) > 0; });
  std::vector<std::pair<std::int64_t, NodeId>> keyed;
  keyed.reserve(nodes.size());
  const Event* before = nullptr;
  for (const NodeId node : nodes) {
    Event& event = events_[node];
    const bool same_file = before != nullptr && before->file == event.file;
    if (!event.timed()) event.time = same_file ? before->time : Time::min();
    if (!counted && same_file && event.stamp == Stamp::Own && event.time < before->time &&
        causes_.files[event.file].may_reboot)
      throw possible_reboot(place(node), true);
    const std::int64_t counter =
        clocks_.counter(node) > 0 || !same_file ? clocks_.counter(node) : keyed.back().first;
    keyed.emplace_back(counted ? counter : event.time.time_since_epoch().count(), node);
    before = &event;
  }
  if (std::ranges::is_sorted(keyed)) return;
  std::ranges::sort(keyed);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const bool repeats = counted && i > 0 && keyed[i].first == keyed[i - 1].first;
    const auto next_in_file = repeats ? std::ranges::upper_bound(nodes, keyed[i - 1].second) : nodes.end();
    if (!repeats || *next_in_file == keyed[i].second) continue;
    throw Error(fmt::format("this clock's own counter, {}, was already on line {}", keyed[i].first,
                            place(keyed[i - 1].second).line),
                place(keyed[i].second),
                "if the log holds several runs, judge each on its own with --segment-at or --segment-by");
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) nodes[i] = keyed[i].second;
}

void Recording::lay_timelines(Sketch& sketch) {
  Grouping<NodeId> timelines(timelines_.size(), [&](const auto& add) {
    for (NodeId node = 0; node < events_.alone(); ++node) {
      if (!events_.is_joined(node)) add(timeline_of_[node], node);
    }
  });
  sketch.next.assign(events_.alone(), kNoNode);
  for (std::size_t timeline = 0; timeline < timelines_.size(); ++timeline) {
    const std::span<NodeId> nodes = timelines[timeline];
    sort_timeline(nodes);
    for (std::size_t i = 1; i < nodes.size(); ++i) sketch.next[nodes[i - 1]] = nodes[i];
  }
  sketch.times.reserve(events_.alone());
  for (NodeId node = 0; node < events_.alone(); ++node) sketch.times.push_back(events_[node].time);
  try {
    if (!clocks_.empty()) clocks_.connect(timelines, sketch.edges, causes_.gaps);
  } catch (const BadClock& bad) {
    throw Error(bad.message, place(bad.node), bad.help);
  }
}

void Recording::add_interactions(Sketch& sketch) {
  Arena arena;
  const auto event = [&](NodeId node) -> const Event& {
    if (node < events_.alone() && !events_.is_joined(node)) return events_[node];
    return *new (arena.allocate(sizeof(Event)))
        Event(events_.is_event(node) ? events_.event(node, arena) : Event());
  };
  const Unlinked unlinked = causes_.interactions->connect(
      events_.size(), event, [&](const Event& of) -> Clock& { return causes_.files[of.file].clock; },
      sketch.edges);
  causes_.gaps.missing_senders += unlinked.no_sender.size();
  if (!unlinked.no_sender.empty()) {
    causes_.warn({"no event is the sender that this one names, so nothing links the two",
                  place(unlinked.no_sender[0]),
                  fmt::format("{} in all", counted(unlinked.no_sender.size(), "such event"))});
  }
  if (!unlinked.several_senders.empty()) {
    causes_.warn({"several events fit the sender that this one names, and the first is taken",
                  place(unlinked.several_senders[0]),
                  fmt::format("{} in all", counted(unlinked.several_senders.size(), "such event"))});
  }
}

void Recording::add_links(Sketch& sketch) {
  std::vector<NodeId> nodes(events_.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  Linked linked = causes_.needs.link([&](Sink& sink) { play(nodes, {}, sink); }, causes_.facts);
  sketch.edges.insert(sketch.edges.end(), linked.edges.begin(), linked.edges.end());
  causes_.gaps.missing_senders += linked.missing_senders;
  for (Diagnostic& warning : linked.warnings) causes_.warn(std::move(warning));
}

// Of a stretch along one timeline, only the ends are shown.
Error Recording::describe(const Cycle& cycle, const Graph& graph) const {
  constexpr std::size_t kShown = 16;
  std::vector<NodeId> shown;
  const std::size_t size = cycle.nodes.size();
  for (std::size_t i = 0; i < size; ++i) {
    const NodeId node = cycle.nodes[i];
    const bool passes = graph.next(cycle.nodes[(i + size - 1) % size]) == node &&
                        graph.next(node) == cycle.nodes[(i + 1) % size];
    if (!passes && events_.is_event(node)) shown.push_back(node);
  }
  std::vector<std::string> steps;
  Arena arena;
  for (std::size_t i = 0; i <= std::min(shown.size(), kShown); ++i) {
    const Event event = events_.event(shown[i % shown.size()], arena);
    const Spot spot = causes_.facts.evidence("", event);
    steps.push_back(i == kShown ? "..."
                                : fmt::format("`{}` ({})", shorten(excerpt(event[FieldId::Name].text()), 60),
                                              location(spot)));
  }
  return Error("the causes form a cycle: " + join(steps, " -> "), place(shown[0]),
               causes_.needs.link
                   ? "--link joins every pair that fits, so an id that is used again needs a further "
                     "condition or WITHIN"
                   : "no event can be among its own causes; to go by the clocks alone, use --order time");
}

void Recording::arrange(Sketch sketch) {
  const Graph graph(std::move(sketch.next), std::exchange(sketch.edges, {}));
  try {
    linear_ = linearize(graph, std::exchange(sketch.times, {}));
  } catch (const Cycle& cycle) {
    throw describe(cycle, graph);
  }
  std::vector<NodeId> numbers(graph.size());
  for (NodeId place = 0; place < graph.size(); ++place) numbers[linear_.nodes[place]] = place;
  causality_.emplace(graph.renumbered(numbers));
}

void Recording::link(Time end, Order order) {
  end_ = end;
  Sketch sketch;
  join_logs();
  lay_timelines(sketch);
  events_.spans().connect(members_, sketch, causes_.gaps, order == Order::Causal);
  if (causes_.interactions != nullptr) add_interactions(sketch);
  if (causes_.needs.link) add_links(sketch);
  if (order == Order::Causal && sketch.edges.empty() && events_.spans().size() == 0 &&
      timelines_.size() > 1) {
    causes_.warn({"nothing links the timelines, so no event follows one on another timeline",
                  {causes_.facts.files[0]},
                  "say what links them with --link, or go by the clocks with --order time"});
  }
  arrange(std::move(sketch));
}

// With spans, events of one instant stay in the order of their causes, since that in the file means nothing.
std::vector<NodeId> Recording::sorted(Order order) const {
  std::vector<std::tuple<Time, std::uint64_t, NodeId>> keyed;
  const bool has_spans = events_.size() > events_.alone();
  Time time = Time::min();
  for (const NodeId node : linear_.nodes) {
    if (!events_.is_event(node)) continue;
    const Event event = events_.outline(node);
    if (event.timed() || !has_spans) time = event.time;
    const std::uint64_t in_files = (std::uint64_t{event.file} << 48) + static_cast<std::uint64_t>(event.id);
    keyed.emplace_back(order == Order::Time ? time : Time(),
                       order == Order::Time && has_spans ? keyed.size() : in_files, node);
  }
  std::ranges::sort(keyed);
  std::vector<NodeId> nodes;
  nodes.reserve(keyed.size());
  for (const auto& [when, tie, node] : keyed) nodes.push_back(node);
  return nodes;
}

void Recording::play(Order order, Sink& sink) const {
  if (order == Order::Causal) {
    play(linear_.nodes, linear_.ends, sink);
  } else {
    play(sorted(order), {}, sink);
  }
}

void Recording::play(std::span<const NodeId> nodes, std::span<const std::uint32_t> ends, Sink& sink) const {
  Arena arena;
  std::vector<Event> slice;
  Time time = Time::min();
  for (std::size_t begin = 0; begin < nodes.size();) {
    const auto part = std::ranges::upper_bound(ends, begin + kPlayedAtOnce);
    const bool pauses = part != ends.begin() && part[-1] > begin;
    const std::size_t end = pauses ? part[-1] : std::min(begin + kPlayedAtOnce, nodes.size());
    for (; begin < end; ++begin) {
      if (!events_.is_event(nodes[begin])) continue;
      Event& event = slice.emplace_back(events_.event(nodes[begin], arena));
      event.position = static_cast<Position>(begin + 1);
      time = event.time = event.timed() ? event.time : time;
    }
    if (!slice.empty()) sink.push(slice);
    if (pauses) sink.pause(end_);
    slice.clear();
    arena.clear();
  }
  sink.finish(end_);
}

}  // namespace abide
