// The strongly connected components of a directed graph, by Tarjan's search without recursion.
#pragma once

#include <cstdint>
#include <vector>

#include "base/grouping.h"

namespace abide {

struct Components {
  // `edges` holds the targets of each node.
  Components(std::size_t nodes, const Grouping<std::uint32_t>& edges);
  Components() = default;

  // For each node. An edge never leads to a higher number.
  std::vector<std::uint32_t> number;
  // For each component, whether an edge stays inside it.
  std::vector<bool> cyclic;

  std::size_t size() const { return cyclic.size(); }
};

}  // namespace abide
