// Traces made in memory, in any of the three orders.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "behavior/behaviors.h"

namespace abide::testing {

struct TestEvent {
  std::string name;
  std::string timeline;
  std::optional<int> ms;
  std::map<std::string, std::string> attributes;
};

struct MemoryTrace {
  // Events such as `ask@p,t=5,n=1`, where `t` is the time in ms. `0=>2` is an interaction, and makes the
  // order causal.
  explicit MemoryTrace(const std::string& text, std::optional<Order> given = std::nullopt);

  bool before(std::size_t a, std::size_t b) const {
    return a < b && (order != Order::Causal || reaches[a][b]);
  }
  Graph graph() const;
  void play(const Fields& fields, Sink& sink) const;

  std::vector<TestEvent> events;
  std::vector<Edge> edges;
  std::vector<std::vector<bool>> reaches;
  Order order = Order::Time;
};

// Of the spec's first behavior. An event's line is its place in the trace, from 1.
Check judge(const std::string& spec, const MemoryTrace& trace, bool eager = false,
            std::size_t max_findings = 0);
QueryAnswer ask(const std::string& pattern, const MemoryTrace& trace, bool eager = false);
// "(0,1) (1,2)", with places from 0.
std::string matches(const std::string& pattern, const MemoryTrace& trace, bool eager = false);

}  // namespace abide::testing
