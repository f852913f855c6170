// How engines receive a trace. They never read: they are pushed events, and then finished.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/event.h"
#include "trace/causal/causality.h"
#include "trace/options.h"

namespace abide {

class Sink;

// A region whose events are all held, and can be played again.
class Replay {
 public:
  virtual ~Replay() = default;
  virtual bool timed() const = 0;
  // Pushes the events in the region's own order or in another, and finishes the sink.
  virtual void play(Order order, Sink& sink) const = 0;
};

// A trace or one segment of it, which is judged on its own.
struct Region {
  std::optional<std::string> segment;
  Order order = Order::Time;
  // In causal order only.
  Causality* causality = nullptr;
  const Replay* replay = nullptr;

  bool precedes(Position a, Position b) const {
    return a < b && (causality == nullptr || causality->precedes(a, b));
  }
  bool precedes(const Event& a, const Event& b) const { return precedes(a.position, b.position); }
  bool concurrent(const Event& a, const Event& b) const {
    return a.position != b.position && !precedes(a, b) && !precedes(b, a);
  }
};

class Sink {
 public:
  virtual ~Sink() = default;
  // In rising position. The events and their attributes last only for the call.
  virtual void push(std::span<const Event> events) = 0;
  // In causal order: nothing that has come is connected with anything to come. `end` is as for `finish`.
  virtual void pause(Time /*end*/) {}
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
