// The spans of a recording, and the edges that their parents and links make.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <span>
#include <vector>

#include "base/grouping.h"
#include "result/result.h"
#include "trace/causal/graph.h"
#include "trace/span.h"

namespace abide {

// Span i has the nodes `first + 2 * i` and `first + 2 * i + 1`, for its start and its end.
class SpanTable {
 public:
  using Index = std::uint32_t;
  static constexpr Index kNone = UINT32_MAX;

  // An event that lies on a span's timeline between its start and its end, or a log record after that.
  struct Member {
    Index span = kNone;
    NodeId node = 0;
    bool is_log = false;
  };

  Index size() const { return static_cast<Index>(spans_.size()); }
  // `service` is a number for the name of its timeline.
  void add(const SpanFacts& facts, std::uint32_t service, std::span<const SpanRef> links);
  SpanFacts facts(Index index, SpanPart part) const;
  std::uint32_t service(Index index) const { return spans_[index].service; }
  Time time(Index index, bool of_end) const { return of_end ? spans_[index].end : spans_[index].start; }
  bool has_end(Index index) const { return spans_[index].end != Time::min(); }

  // Once all are added, and before the two below. Sorts the spans by trace and id, so that nothing depends on
  // their order in a file and those of a trace share the cache. Returns the new index of each.
  std::vector<Index> sort(Gaps& gaps);
  // The span that a log record means. It may lack the trace's id.
  Index find_host(const SpanRef& ref);
  // Its nodes come after those that the sketch has.
  void connect(std::span<const Member> members, Sketch& sketch, Gaps& gaps, bool with_links);

 private:
  struct Span {
    SpanId id = 0;
    SpanId parent = 0;
    Time start;
    Time end;
    std::uint32_t trace = 0;
    std::uint32_t service = 0;
    SpanKind kind{};
    SpanStatus status{};
    bool shared = false;
  };
  struct Listing {
    SpanId id = 0;
    Index span = 0;

    auto operator<=>(const Listing&) const = default;
  };
  class Timelines;

  void sort_traces();
  void mark_shared(std::span<const Listing> same_id, Gaps& gaps);
  std::span<const Listing> with_id(std::uint32_t trace, SpanId id) const;
  Index choose(std::span<const Listing> listed, std::uint32_t service, bool shared) const;
  Index find(const SpanRef& ref) const;
  Index parent_of(Index index, Gaps& gaps) const;

  std::deque<Span> spans_;
  std::vector<std::pair<Index, SpanRef>> links_;
  std::vector<TraceId> traces_;
  absl::flat_hash_map<TraceId, std::uint32_t> trace_numbers_;
  Grouping<Listing> listings_;  // by trace
  absl::flat_hash_map<SpanId, std::uint32_t> trace_of_id_;
};

}  // namespace abide
