#include "trace/causal/graph.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <tuple>

namespace abide {
namespace {

// Sets of connected nodes, each known by its lowest.
class ConnectedParts {
 public:
  explicit ConnectedParts(NodeId size) : above_(size) { std::iota(above_.begin(), above_.end(), 0); }

  NodeId find(NodeId node) {
    while (above_[node] != node) node = above_[node] = above_[above_[node]];
    return node;
  }
  void unite(NodeId a, NodeId b) {
    a = find(a);
    b = find(b);
    above_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<NodeId> above_;
};

// A node that nothing leads to.
struct Origin {
  Time part_time;
  NodeId part = 0;
  Time time;
  NodeId node = 0;

  auto operator<=>(const Origin&) const = default;
};

// Part by part, the earliest first. Also counts what leads to each node.
std::vector<Origin> find_sources(const Graph& graph, std::span<const Time> times,
                                 std::vector<std::uint32_t>& awaited) {
  ConnectedParts parts(graph.size());
  for (NodeId node = 0; node < graph.size(); ++node) {
    graph.each_successor(node, [&](NodeId successor) {
      ++awaited[successor];
      parts.unite(node, successor);
    });
  }
  std::vector<Origin> sources;
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (awaited[node] == 0) sources.push_back({{}, parts.find(node), times[node], node});
  }
  std::ranges::sort(sources);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const bool first = i == 0 || sources[i - 1].part != sources[i].part;
    sources[i].part_time = first ? sources[i].time : sources[i - 1].part_time;
  }
  std::ranges::sort(sources);
  return sources;
}

// Each node that still awaits something awaits another such node, so going back must come round.
Cycle find_cycle(const Graph& graph, std::span<const std::uint32_t> awaited) {
  std::vector<NodeId> before(graph.size(), kNoNode);
  NodeId at = kNoNode;
  // Steps along a timeline are noted last, which keeps the cycle to few interactions.
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (awaited[node] == 0) continue;
    at = std::min(at, node);
    for (const NodeId target : graph.targets(node)) before[target] = node;
  }
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (awaited[node] > 0 && graph.next(node) != kNoNode) before[graph.next(node)] = node;
  }
  std::vector<bool> seen(graph.size());
  for (; !seen[at]; at = before[at]) seen[at] = true;
  Cycle cycle{{at}};
  for (NodeId node = before[at]; node != at; node = before[node]) cycle.nodes.push_back(node);
  std::ranges::reverse(cycle.nodes);
  std::ranges::rotate(cycle.nodes, std::ranges::min_element(cycle.nodes));
  return cycle;
}

}  // namespace

Graph::Graph(std::vector<NodeId> next, std::span<const Edge> edges)
    : next_(std::move(next)), targets_(next_.size(), [&](const auto& add) {
        for (const Edge& edge : edges) add(edge.from, edge.to);
      }) {}

Graph Graph::renumbered(std::span<const NodeId> numbers, bool reversed) const {
  const auto image = [&](NodeId from, NodeId to) {
    return reversed ? Edge{numbers[to], numbers[from]} : Edge{numbers[from], numbers[to]};
  };
  std::vector<NodeId> next(size(), kNoNode);
  std::vector<Edge> edges;
  edges.reserve(targets_.items());
  for (NodeId node = 0; node < size(); ++node) {
    for (const NodeId target : targets(node)) edges.push_back(image(node, target));
    if (next_[node] == kNoNode) continue;
    const Edge step = image(node, next_[node]);
    next[step.from] = step.to;
  }
  return {std::move(next), edges};
}

Graph Graph::mirrored() const {
  std::vector<NodeId> numbers(size());
  std::iota(numbers.rbegin(), numbers.rend(), 0);
  return renumbered(numbers, true);
}

Linear linearize(const Graph& graph, std::span<const Time> times) {
  std::vector<std::uint32_t> awaited(graph.size());
  const std::vector<Origin> sources = find_sources(graph, times, awaited);
  Linear linear;
  linear.nodes.reserve(graph.size());
  using Ready = std::pair<Time, NodeId>;
  std::priority_queue<Ready, std::vector<Ready>, std::greater<>> ready;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    ready.emplace(sources[i].time, sources[i].node);
    if (i + 1 < sources.size() && sources[i + 1].part == sources[i].part) continue;
    while (!ready.empty()) {
      const NodeId node = linear.nodes.emplace_back(ready.top().second);
      ready.pop();
      graph.each_successor(node, [&](NodeId successor) {
        if (--awaited[successor] == 0) ready.emplace(times[successor], successor);
      });
    }
    linear.ends.push_back(static_cast<std::uint32_t>(linear.nodes.size()));
  }
  if (linear.nodes.size() < graph.size()) throw find_cycle(graph, awaited);
  return linear;
}

}  // namespace abide
