// The sink that feeds matchers: it routes each event, and starts their sweeps.
#pragma once

#include <vector>

#include "base/side_thread.h"
#include "behavior/behaviors.h"
#include "behavior/router.h"

namespace abide {

class Monitor : public Sink {
 public:
  Monitor(std::vector<Matcher*> matchers, const Region& region, const JudgingOptions& options);

  void push(std::span<const Event> events) override;
  void pause(Time end) override;
  void finish(Time end) override;

  const Router& router() const { return router_; }
  bool saw_events() const { return now_.position != Position::Start; }

 private:
  void start_due_sweeps(std::optional<Time> end);

  std::vector<Matcher*> matchers_;
  Router router_;
  bool streams_;
  JudgingOptions options_;
  Mark now_;
  SideThread sweeps_;  // last, since its destructor waits for them
};

}  // namespace abide
