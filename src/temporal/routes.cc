#include "temporal/routes.h"

#include <algorithm>

namespace abide::temporal {

Routes::Routes(const Program& program, const std::vector<char>& handled)
    : program_(program), handlers_(program.symbols.size()) {
  for (Index symbol = 0; symbol < program.symbols.size(); ++symbol) {
    const Glob& name = program.symbols[symbol].name;
    (name.has_wildcards() ? wild_ : by_name_[name.plain()]).push_back(symbol);
  }
  for (Index rule = 0; rule < program.rules.size(); ++rule) {
    for (const Trigger& trigger : program.rules[rule].triggers) {
      if (handled[rule] != 0) handlers_[trigger.symbol].push_back({rule, trigger.from});
    }
  }
  for (const Sending& sending : program.sendings)
    fill(*sendings_.emplace_back(&routes_[sending.name]), sending.name);
}

void Routes::fill(Route& route, std::string_view name) const {
  route.symbols.clear();
  route.handlers.clear();
  route.machine = kNone;
  if (const auto* named = by_name_.find(name)) route.symbols = *named;
  std::ranges::copy_if(wild_, std::back_inserter(route.symbols),
                       [&](Index symbol) { return program_.symbols[symbol].name.matches(name); });
  for (const Index symbol : route.symbols) {
    route.machine = std::min(route.machine, program_.symbols[symbol].machine);
    std::ranges::copy(handlers_[symbol], std::back_inserter(route.handlers));
  }
  const auto order = [](const Route::Handler& handler) {
    return std::tuple(handler.from == kNone, handler.rule, handler.from);
  };
  std::ranges::sort(route.handlers, {}, order);
  route.handlers.erase(std::ranges::unique(route.handlers, {}, order).begin(), route.handlers.end());
}

// A log whose names are whole messages has no end of them.
Route& Routes::learn(std::string_view name) {
  constexpr std::size_t kRemembered = 4096;
  const bool remember =
      by_name_.find(name) != nullptr || (names_.size() < kRemembered && name.size() < kRemembered);
  if (remember) names_.emplace_back(name);
  Route& route = remember ? routes_[name] : unremembered_;
  fill(route, name);
  return route;
}

}  // namespace abide::temporal
