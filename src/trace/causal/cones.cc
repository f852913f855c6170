#include "trace/causal/cones.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <memory>

#include "abide/error.h"
#include "base/limits.h"
#include "base/text.h"

namespace abide {

const Range* find_range(std::span<const Range> ranges, Address address) {
  const auto after = std::ranges::upper_bound(ranges, address, {}, &Range::first);
  return after != ranges.begin() && after[-1].holds(address) ? &after[-1] : nullptr;
}

// A timeline that forks off lies before the rest of its parent's, so that what follows a fork is one range.
void Cones::number(const Graph& graph) {
  std::vector<NodeId> parents(graph.size(), kNoNode);
  for (NodeId node = 0; node < graph.size(); ++node) {
    for (const NodeId target : graph.targets(node)) {
      if (parents[target] == kNoNode || graph.next(parents[target]) != target) parents[target] = node;
    }
    if (graph.next(node) != kNoNode) parents[graph.next(node)] = node;
  }
  // Each range starts as the size of its subtree.
  for (NodeId node = graph.size(); node-- > 0;) {
    ++labels_[node].own.end;
    if (parents[node] != kNoNode) labels_[parents[node]].own.end += labels_[node].own.end;
  }
  std::vector<Address> unused(graph.size());
  Address for_roots = 0;
  for (NodeId node = 0; node < graph.size(); ++node) {
    const NodeId parent = parents[node];
    const Address size = labels_[node].own.end;
    Address& from = parent == kNoNode ? for_roots : unused[parent];
    const bool continues = parent != kNoNode && graph.next(parent) == node;
    const Address first = continues ? labels_[parent].own.end - size : std::exchange(from, from + size);
    labels_[node].own = {first, first + size};
    unused[node] = first + 1;
    nodes_[first] = node;
  }
}

// The ranges of all its successors, sorted.
void Cones::gather(const Graph& graph, NodeId node, std::vector<Range>& ranges,
                   std::vector<Range>& spare) const {
  const bool few = graph.targets(node).size() < 4;
  const auto add = [&](std::span<const Range> more) {
    if (!few) {
      ranges.insert(ranges.end(), more.begin(), more.end());
    } else if (!more.empty()) {
      spare.resize(ranges.size() + more.size());
      std::ranges::merge(ranges, more, spare.begin(), {}, &Range::first, &Range::first);
      ranges.swap(spare);
    }
  };
  ranges.clear();
  graph.each_successor(node, [&](NodeId successor) { add({&labels_[successor].own, 1}); });
  std::uint32_t added = 0;
  graph.each_successor(node, [&](NodeId successor) {
    if (std::exchange(added, labels_[successor].list) != labels_[successor].list) add(others(successor));
  });
  if (!few) std::ranges::sort(ranges, {}, &Range::first);
}

// Joins ranges that overlap or touch, also with the node's own.
void Cones::coalesce(std::vector<Range>& ranges, Range& own) const {
  auto kept = ranges.begin();
  for (const Range range : ranges) {
    Range* last = kept != ranges.begin() ? &kept[-1] : nullptr;
    if (range.first > own.first && range.first <= own.end) {
      own.end = std::max(own.end, range.end);
    } else if (last != nullptr && (range.first < last->end ||
                                   (range.first == last->end && nodes_[last->first] < nodes_[range.first]))) {
      last->end = std::max(last->end, range.end);
    } else {
      *kept++ = range;
    }
  }
  ranges.erase(kept, ranges.end());
}

std::uint32_t Cones::keep(std::span<const Range> ranges) {
  held_ += ranges.size();
  if (held_ > limits::kCausalRanges) {
    throw Error(fmt::format("the causal order is too tangled: its interactions times the timelines that each "
                            "reaches exceed {}",
                            grouped(limits::kCausalRanges)),
                {}, "split the trace by --segment-by, or order it by --order time");
  }
  auto* kept = static_cast<Range*>(arena_.allocate(ranges.size_bytes()));
  std::ranges::uninitialized_copy(ranges, std::span(kept, ranges.size()));
  lists_.emplace_back(kept, ranges.size());
  return static_cast<std::uint32_t>(lists_.size() - 1);
}

Cones::Cones(const Graph& graph) : labels_(graph.size()), nodes_(graph.size()) {
  number(graph);
  std::vector<Range> ranges;
  std::vector<Range> spare;
  for (NodeId node = graph.size(); node-- > 0;) {
    Label& label = labels_[node];
    const NodeId next = graph.next(node);
    if (next != kNoNode) label.list = labels_[next].list;
    if (graph.targets(node).empty()) {
      if (next != kNoNode) label.own.end = labels_[next].own.end;
      continue;
    }
    gather(graph, node, ranges, spare);
    coalesce(ranges, label.own);
    if (!std::ranges::equal(ranges, lists_[label.list])) label.list = ranges.empty() ? 0 : keep(ranges);
  }
}

}  // namespace abide
