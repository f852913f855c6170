#include "base/components.h"

#include <algorithm>

namespace abide {

Components::Components(std::size_t nodes, const Grouping<std::uint32_t>& edges) : number(nodes, UINT32_MAX) {
  struct Visit {
    std::uint32_t node;
    std::uint32_t place;  // on the stack of open nodes, from 1
    std::uint32_t edge = 0;
  };
  std::vector<std::uint32_t> lowest(nodes);
  std::vector<std::uint32_t> open;
  std::vector<Visit> path;
  const auto enter = [&](std::uint32_t node) {
    open.push_back(node);
    lowest[node] = static_cast<std::uint32_t>(open.size());
    path.push_back({node, lowest[node]});
  };
  for (std::uint32_t root = 0; root < nodes; ++root) {
    if (lowest[root] == 0) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      const auto targets = edges[visit.node];
      if (visit.edge < targets.size()) {
        const std::uint32_t target = targets[visit.edge];
        if (lowest[target] == 0) {
          enter(target);
          continue;
        }
        if (number[target] == UINT32_MAX) lowest[visit.node] = std::min(lowest[visit.node], lowest[target]);
        ++visit.edge;
        continue;
      }
      if (lowest[visit.node] == visit.place) {
        for (std::size_t i = visit.place - 1; i < open.size(); ++i)
          number[open[i]] = static_cast<std::uint32_t>(cyclic.size());
        cyclic.push_back(open.size() > visit.place || std::ranges::count(targets, visit.node) > 0);
        open.resize(visit.place - 1);
      }
      path.pop_back();
    }
  }
}

}  // namespace abide
