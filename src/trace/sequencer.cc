#include "trace/sequencer.h"

#include <fmt/core.h>

#include <algorithm>

#include "abide/error.h"
#include "base/limits.h"
#include "base/secrets.h"
#include "base/text.h"
#include "trace/causal/recording.h"

namespace abide {
namespace {

constexpr std::size_t kSlice = 4096;

}  // namespace

Sequencer::Sequencer(const SequencerSettings& settings, Consumer& consumer)
    : settings_(settings), consumer_(consumer) {}

Sequencer::~Sequencer() = default;

void Sequencer::start_file(std::uint16_t file, std::string name) {
  file_name_ = std::move(name);
  file_ = file;
  for (Lane& lane : lanes_) lane.previous = Time::min();
}

Sequencer::Lane& Sequencer::add_lane(std::optional<std::string> name) {
  if (lanes_.size() == limits::kSegments) {
    throw Error(fmt::format("a trace may have at most {}", counted(limits::kSegments, "segment")), {},
                "to judge each id on its own, use PER in the behavior");
  }
  Lane& lane = lanes_.emplace_back(Lane{std::move(name)});
  if (settings_.causes != nullptr) lane.recording = std::make_unique<Recording>(*settings_.causes);
  return lane;
}

Sequencer::Lane& Sequencer::lane_of(const Event& event) {
  for (const SpanFacts& facts : unpack<SpanFacts>(event[FieldId::Span])) {
    if (facts.part == SpanPart::Inner || facts.part == SpanPart::End) return *current_;
  }
  if (!settings_.segment_by) {
    if (current_ != nullptr && !event.starts_segment) return *current_;
    return add_lane(settings_.segment_at ? std::optional(fmt::format("from line {}", event.line))
                                         : std::nullopt);
  }
  const Value value = event[*settings_.segment_by];
  // A line that no pattern fits, such as one of a stack trace, continues the record before it.
  if (current_ != nullptr && !value.defined() && event.stamp == Stamp::Inherited) return *current_;
  const std::string key = value.defined() ? to_string(value) : "(none)";
  if (current_ != nullptr && current_->key == key) return *current_;
  Lane*& lane = by_name_[key];
  if (lane == nullptr) {
    lane = &add_lane(settings_.segment_by_secret ? fmt::format("#{}", lanes_.size() + 1) : excerpt(key));
    lane->key = key;
  }
  return *lane;
}

void Sequencer::push(std::span<Event> events) {
  totals_.events += events.size();
  std::size_t begin = 0;
  const bool segmented = settings_.segment_by || settings_.segment_at;
  for (std::size_t i = 0; i < events.size() && (segmented || current_ == nullptr); ++i) {
    Lane& lane = lane_of(events[i]);
    if (current_ != nullptr && &lane != current_) {
      place(*current_, events.subspan(begin, i - begin));
      if (settings_.segment_at && !current_->recording) finish(*current_, std::nullopt);
      begin = i;
    }
    current_ = &lane;
  }
  if (current_ != nullptr) place(*current_, events.subspan(begin));
}

void Sequencer::place(Lane& lane, std::span<Event> events) {
  for (Event& event : events) {
    event.file = file_;
    event.position = static_cast<Position>(++lane.positions);
    if (event.stamp == Stamp::Own) {
      if (event.time < lane.previous && !lane.recording) step_back(event);
      lane.previous = event.time;
      lane.latest = std::max(lane.latest, event.time);
      ++totals_.timed;
    } else {
      totals_.unparsed += event.stamp == Stamp::Inherited ? 1 : 0;
      event.time = lane.previous;
      if (event.time == Time::min()) event.stamp = Stamp::None;
    }
  }
  if (!settings_.holds_events) {
    deliver(lane, events);
    return;
  }
  for (const Event& event : events) {
    if (lane.recording) {
      lane.recording->add(event);
      continue;
    }
    own_attributes(lane.held.emplace_back(event), event.attributes(), held_attributes_,
                   [](FieldId) { return true; });
  }
}

void Sequencer::step_back(const Event& event) const {
  if (settings_.refuses_steps_back) throw possible_reboot({file_name_, event.line}, false);
  if (settings_.order == Order::Time && !settings_.holds_events) throw Unsorted{event.line};
}

void Sequencer::deliver(Lane& lane, std::span<const Event> events) {
  if (lane.sink == nullptr) lane.sink = &consumer_.open({lane.name, settings_.order});
  if (!events.empty()) lane.sink->push(events);
}

void Sequencer::finish_recording(Lane& lane, Time end) {
  const std::unique_ptr<Recording> recording = std::move(lane.recording);
  recording->link(end, settings_.order);
  Region region{lane.name, settings_.order};
  if (settings_.order == Order::Causal) {
    region.causality = &recording->causality();
    region.replay = recording.get();
  }
  recording->play(settings_.order, consumer_.open(region));
}

void Sequencer::finish(Lane& lane, std::optional<Time> end) {
  if (std::exchange(lane.finished, true)) return;
  const Time reached = std::max(lane.latest, end.value_or(Time::min()));
  if (lane.recording) {
    finish_recording(lane, reached);
    return;
  }
  const std::vector<Event> held = std::move(lane.held);
  // Sorting small keys and gathering the events afterwards moves a third of the bytes.
  std::vector<std::pair<Time, const Event*>> order;
  order.reserve(held.size());
  for (const Event& event : held) order.emplace_back(event.time, &event);
  if (settings_.order == Order::Time)
    std::ranges::stable_sort(order, {}, [](const auto& entry) { return entry.first; });
  std::vector<Event> slice;
  for (std::size_t i = 0; i < order.size(); ++i) {
    slice.emplace_back(*order[i].second).position = static_cast<Position>(i + 1);
    if (slice.size() < kSlice) continue;
    deliver(lane, slice);
    slice.clear();
  }
  deliver(lane, slice);
  lane.sink->finish(reached);
}

void Sequencer::finish() {
  if (lanes_.empty()) add_lane(std::nullopt);
  for (Lane& lane : lanes_)
    finish(lane, settings_.segment_at && &lane != &lanes_.back() ? std::nullopt : settings_.end);
}

}  // namespace abide
