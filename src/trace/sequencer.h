// The ordering stage: splits events into segments, and gives each to its sink in order.
//
// It takes the trace to be sorted and passes events straight on. At the first step back it throws
// `Unsorted`, and a second sequencer then holds every event until the end, to sort them. Where causes order
// the events, a recording holds those of each segment.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "trace/sink.h"

namespace abide {

struct Unsorted {
  std::uint64_t line = 0;
};

struct Causes;
class Recording;

struct SequencerSettings {
  Order order = Order::Time;
  bool holds_events = false;
  bool refuses_steps_back = false;
  std::optional<FieldId> segment_by;
  bool segment_by_secret = false;  // then segments are shown by number
  bool segment_at = false;
  std::optional<Time> end;
  Causes* causes = nullptr;
};

class Sequencer {
 public:
  struct Totals {
    std::uint64_t events = 0;
    std::uint64_t timed = 0;
    std::uint64_t unparsed = 0;
  };

  Sequencer(const SequencerSettings& settings, Consumer& consumer);
  ~Sequencer();

  void start_file(std::uint16_t file, std::string name);
  void push(std::span<Event> events);
  void reach(Time time) { settings_.end = std::max(time, settings_.end.value_or(time)); }
  void finish();
  const Totals& totals() const { return totals_; }

 private:
  struct Lane {
    std::optional<std::string> name;
    std::string key;
    Sink* sink = nullptr;
    std::uint64_t positions = 0;
    Time previous = Time::min();  // in file order
    Time latest = Time::min();
    std::vector<Event> held;
    std::unique_ptr<Recording> recording;
    bool finished = false;
  };

  Lane& lane_of(const Event& event);
  Lane& add_lane(std::optional<std::string> name);
  void place(Lane& lane, std::span<Event> events);
  void step_back(const Event& event) const;
  void deliver(Lane& lane, std::span<const Event> events);
  void finish(Lane& lane, std::optional<Time> end);
  void finish_recording(Lane& lane, Time end);

  SequencerSettings settings_;
  Consumer& consumer_;
  std::deque<Lane> lanes_;
  absl::flat_hash_map<std::string, Lane*> by_name_;
  Lane* current_ = nullptr;
  std::uint16_t file_ = 0;
  std::string file_name_;
  Arena held_attributes_;
  Totals totals_;
};

}  // namespace abide
