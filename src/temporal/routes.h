// For each event name, the symbols that it fits and the rules that it triggers.
#pragma once

#include <string>
#include <vector>

#include "base/text_map.h"
#include "temporal/program.h"

namespace abide::temporal {

struct Route {
  struct Handler {
    Index rule = 0;
    Index from = kNone;
  };

  std::vector<Index> symbols;
  Index machine = kNone;
  std::vector<Handler> handlers;  // those of transitions first
  bool in_handlers = false;
};

class Routes {
 public:
  // `handled` says by rule whether its triggers count.
  Routes(const Program& program, const std::vector<char>& handled);

  [[gnu::always_inline]] Route& find(std::string_view name) {
    Route* known = routes_.find(name);
    return known != nullptr ? *known : learn(name);
  }
  Route& of_sending(Index sending) { return *sendings_[sending]; }
  // The first that were met.
  const std::vector<std::string>& names() const { return names_; }

 private:
  Route& learn(std::string_view name);
  void fill(Route& route, std::string_view name) const;

  const Program& program_;
  TextMap<std::vector<Index>> by_name_;
  std::vector<Index> wild_;
  std::vector<std::vector<Route::Handler>> handlers_;  // by symbol
  TextMap<Route> routes_;
  Route unremembered_;
  std::vector<Route*> sendings_;
  std::vector<std::string> names_;
};

}  // namespace abide::temporal
