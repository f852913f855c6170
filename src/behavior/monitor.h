// The sink that feeds matchers: it routes each event, and starts their sweeps.
#pragma once

#include <cstdint>
#include <vector>

#include "behavior/router.h"

namespace abide {

class Monitor : public Sink {
 public:
  // An `eager` one sweeps after every event, so that tests cross every boundary between sweeps.
  Monitor(std::vector<Matcher*> matchers, const Region& region, bool eager);

  void push(std::span<const Event> events) override;
  void finish(Time end) override;

  const Router& router() const { return router_; }
  bool saw_events() const { return now_.position != Position::Start; }

 private:
  std::vector<Matcher*> matchers_;
  Router router_;
  bool streams_;
  bool eager_;
  std::size_t least_;
  Mark now_;
};

}  // namespace abide
