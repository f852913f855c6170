// How engines receive a trace. They never read: they are pushed events, and then finished.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/event.h"
#include "trace/options.h"

namespace abide {

// A partial order on the events of one region. Positions are consistent with it.
class Causality {
 public:
  virtual ~Causality() = default;
  // Asked only where `earlier` has the lower position.
  virtual bool precedes(const Event& earlier, const Event& later) const = 0;
};

// A trace or one segment of it, which is judged on its own.
struct Region {
  std::optional<std::string> segment;
  Order order = Order::Time;
  const Causality* causality = nullptr;  // in causal order only

  bool precedes(const Event& a, const Event& b) const {
    return a.position < b.position && (causality == nullptr || causality->precedes(a, b));
  }
};

class Sink {
 public:
  virtual ~Sink() = default;
  // In rising position. The events and their attributes last only for the call.
  virtual void push(std::span<const Event> events) = 0;
  // `end` is the latest time that the recording is known to have reached.
  virtual void finish(Time end) = 0;
};

class Consumer {
 public:
  virtual ~Consumer() = default;
  // The sink is used until it is finished, or until a restart.
  virtual Sink& open(const Region& region) = 0;
  // The trace proved unsorted: forget every region, for they will come again.
  virtual void restart() = 0;
};

}  // namespace abide
