#include "trace/causal/span_table.h"

#include <algorithm>

namespace abide {

// Lays each span's timeline through its own events and the points at which others fork from it and join it.
class SpanTable::Timelines {
 public:
  // At one instant, in this order: what has returned comes before what is called next.
  enum class Kind : std::uint8_t { Join, Event, Fork, InstantJoin };
  struct Point {
    Time time;
    Kind kind{};
    NodeId node = 0;

    auto operator<=>(const Point&) const = default;
  };

  explicit Timelines(Sketch& sketch) : sketch_(sketch) {}

  void lay(NodeId start, Time end, std::span<Point> points) {
    std::ranges::sort(points);
    last_ = start;
    bool ended = false;
    for (const Point& point : points) {
      if (!ended && end != Time::min() && point.time > end) {
        append(start + 1);
        ended = true;
      }
      if (point.kind == Kind::Event) {
        append(point.node);
      } else if (point.kind != Kind::Fork) {
        joining_.push_back(point.node);
      } else {
        if (!joining_.empty()) append(sketch_.add(Time::min()));
        sketch_.edges.push_back({last_, point.node});
      }
    }
    if (!ended) append(start + 1);
  }

 private:
  void append(NodeId node) {
    for (const NodeId child : joining_) sketch_.edges.push_back({child, node});
    joining_.clear();
    last_ = sketch_.next[last_] = node;
  }

  Sketch& sketch_;
  NodeId last_ = 0;
  std::vector<NodeId> joining_;
};

void SpanTable::add(const SpanFacts& facts, std::uint32_t service, std::span<const SpanRef> links) {
  std::uint32_t trace = spans_.empty() ? 0 : spans_.back().trace;
  if (spans_.empty() || traces_[trace] != facts.self.trace) {
    trace = trace_numbers_.try_emplace(facts.self.trace, traces_.size()).first->second;
    if (trace == traces_.size()) traces_.push_back(facts.self.trace);
  }
  for (const SpanRef& link : links) links_.emplace_back(size(), link);
  spans_.push_back({facts.self.span, facts.parent, facts.start, facts.end, trace, service, facts.kind,
                    facts.status, facts.shared});
}

SpanFacts SpanTable::facts(Index index, SpanPart part) const {
  const Span& span = spans_[index];
  return {{traces_[span.trace], span.id},
          span.parent,
          span.start,
          span.end,
          span.kind,
          span.status,
          span.shared,
          part};
}

// Older writers do not mark the server's half of a call.
void SpanTable::mark_shared(std::span<const Listing> same_id, Gaps& gaps) {
  const auto is_client = [&](const Listing& listed) { return spans_[listed.span].kind == SpanKind::Client; };
  const bool called = std::ranges::any_of(same_id, is_client);
  std::uint64_t unshared = 0;
  for (const Listing& listed : same_id) {
    Span& span = spans_[listed.span];
    span.shared = span.shared || (called && span.kind == SpanKind::Server);
    unshared += span.shared ? 0 : 1;
  }
  gaps.repeated_spans += std::max<std::uint64_t>(unshared, 1) - 1;
}

void SpanTable::sort_traces() {
  std::vector<std::pair<Time, TraceId>> starts;
  starts.reserve(traces_.size());
  for (const TraceId& trace : traces_) starts.emplace_back(Time::max(), trace);
  for (const Span& span : spans_) starts[span.trace].first = std::min(starts[span.trace].first, span.start);
  std::ranges::sort(starts);
  std::vector<std::uint32_t> numbers(traces_.size());
  for (std::uint32_t i = 0; i < traces_.size(); ++i) {
    traces_[i] = starts[i].second;
    numbers[std::exchange(trace_numbers_[traces_[i]], i)] = i;
  }
  for (Span& span : spans_) span.trace = numbers[span.trace];
}

std::vector<SpanTable::Index> SpanTable::sort(Gaps& gaps) {
  sort_traces();
  listings_ = Grouping<Listing>(traces_.size(), [&](const auto& add) {
    Index index = 0;
    for (const Span& span : spans_) add(span.trace, Listing{span.id, index++});
  });
  for (std::size_t trace = 0; trace < traces_.size(); ++trace) {
    const std::span<Listing> all = listings_[trace];
    std::ranges::sort(all);
    for (std::size_t i = 0, end = 0; i < all.size(); i = end) {
      for (end = i + 1; end < all.size() && all[end].id == all[i].id;) ++end;
      if (end > i + 1) mark_shared(all.subspan(i, end - i), gaps);
    }
  }
  std::vector<Index> places(size());
  for (Index place = 0; place < size(); ++place)
    places[std::exchange(listings_.all()[place].span, place)] = place;
  move_to_places(spans_, places);
  for (auto& [index, ref] : links_) index = places[index];
  return places;
}

std::span<const SpanTable::Listing> SpanTable::with_id(std::uint32_t trace, SpanId id) const {
  return std::ranges::equal_range(listings_[trace], id, {}, &Listing::id);
}

// Of several with one id, the best fit. A span that was reported in pieces has one piece with its duration.
SpanTable::Index SpanTable::choose(std::span<const Listing> listed, std::uint32_t service,
                                   bool shared) const {
  constexpr std::size_t kConsidered = 64;
  if (listed.size() <= 1) return listed.empty() ? kNone : listed[0].span;
  const auto merit = [&](const Listing& listing) {
    const Span& span = spans_[listing.span];
    return std::tuple(span.shared == shared, span.service == service, has_end(listing.span));
  };
  return std::ranges::max(listed.first(std::min(listed.size(), kConsidered)), {}, merit).span;
}

SpanTable::Index SpanTable::find(const SpanRef& ref) const {
  const auto trace = trace_numbers_.find(ref.trace);
  return trace != trace_numbers_.end() ? choose(with_id(trace->second, ref.span), kNone, true) : kNone;
}

SpanTable::Index SpanTable::find_host(const SpanRef& ref) {
  if (ref.trace != TraceId() || spans_.empty()) return find(ref);
  for (std::size_t i = trace_of_id_.empty() ? 0 : spans_.size(); i < spans_.size(); ++i) {
    std::uint32_t& trace = trace_of_id_.try_emplace(spans_[i].id, spans_[i].trace).first->second;
    if (trace != spans_[i].trace) trace = kNone;
  }
  const auto known = trace_of_id_.find(ref.span);
  const bool sure = known != trace_of_id_.end() && known->second != kNone;
  return sure ? find({traces_[known->second], ref.span}) : kNone;
}

SpanTable::Index SpanTable::parent_of(Index index, Gaps& gaps) const {
  const Span& span = spans_[index];
  if (span.shared) {
    const Index client = choose(with_id(span.trace, span.id), kNone, false);
    if (!spans_[client].shared) return client;
  }
  if (span.parent == 0) return kNone;
  const Index parent =
      span.parent != span.id ? choose(with_id(span.trace, span.parent), span.service, true) : kNone;
  gaps.missing_parents += parent == kNone ? 1 : 0;
  return parent;
}

void SpanTable::connect(std::span<const Member> members, Sketch& sketch, Gaps& gaps, bool with_links) {
  if (!with_links) links_.clear();
  using Point = Timelines::Point;
  using enum Timelines::Kind;
  const auto start_of = [first = sketch.next.size()](Index index) {
    return static_cast<NodeId>(first + (2 * std::size_t{index}));
  };
  std::vector<Index> parents(size());
  for (Index i = 0; i < size(); ++i) parents[i] = parent_of(i, gaps);
  std::vector<Index> linked;
  for (const auto& [index, ref] : links_)
    gaps.missing_spans += linked.emplace_back(find(ref)) == kNone ? 1 : 0;

  Grouping<Point> points(size(), [&](const auto& add) {
    const auto fork = [&](Index from, Index to) {
      const Time time = std::max(spans_[to].start, spans_[from].start);
      add(from, Point{time, Fork, start_of(to)});
      return time;
    };
    for (Index i = 0; i < size(); ++i) {
      if (parents[i] == kNone) continue;
      const Time forked = fork(parents[i], i);
      const Time joined = std::max(spans_[i].end, forked);
      if (has_end(i) && (!has_end(parents[i]) || joined <= spans_[parents[i]].end))
        add(parents[i], Point{joined, joined == forked ? InstantJoin : Join, start_of(i) + 1});
    }
    for (std::size_t i = 0; i < links_.size(); ++i) {
      if (linked[i] != kNone && linked[i] != links_[i].first) fork(linked[i], links_[i].first);
    }
    for (const auto& [span, node, is_log] : members) {
      const Time time = std::max(sketch.times[node], spans_[span].start);
      add(span, Point{has_end(span) && !is_log ? std::min(time, spans_[span].end) : time, Event, node});
    }
  });
  // A point gives at most one edge, and two give at most one node.
  const std::size_t nodes = sketch.next.size() + (2 * spans_.size()) + (points.items() / 2);
  sketch.next.reserve(nodes);
  sketch.times.reserve(nodes);
  sketch.edges.reserve(points.items());
  for (const Span& span : spans_) {
    sketch.add(span.start);
    sketch.add(span.end);
  }
  Timelines timelines(sketch);
  for (Index i = 0; i < size(); ++i) timelines.lay(start_of(i), spans_[i].end, points[i]);
  listings_ = {};
}

}  // namespace abide
