#include "behavior/monitor.h"

#include <algorithm>
#include <iterator>

namespace abide {
namespace {

// Sweeps start at fixed positions, so that no result depends on the chunks or the threads.
constexpr std::uint64_t kStride = 512;
// The events stored between sweeps, by all matchers together. They should stay near the core.
constexpr std::size_t kBatch = 8192;

}  // namespace

Monitor::Monitor(std::vector<Matcher*> matchers, const Region& region, const JudgingOptions& options)
    : matchers_(std::move(matchers)),
      router_(matchers_),
      streams_(region.causality == nullptr),
      options_(options) {}

void Monitor::push(std::span<const Event> events) {
  const std::uint64_t stride = options_.eager ? 1 : kStride;
  while (!events.empty()) {
    const std::uint64_t to_stride = stride - (static_cast<std::uint64_t>(now_.position) % stride);
    const std::span<const Event> slice = events.first(std::min<std::size_t>(to_stride, events.size()));
    router_.route(slice);
    now_ = Mark::at(&slice.back());
    events = events.subspan(slice.size());
    if (streams_ && slice.size() == to_stride) start_due_sweeps(std::nullopt);
  }
}

void Monitor::pause(Time end) { start_due_sweeps(end); }

void Monitor::start_due_sweeps(std::optional<Time> end) {
  const auto is_due = [&](Matcher* matcher) {
    return (options_.eager || matcher->is_due()) && (streams_ || !matcher->plan().joins_unrelated);
  };
  std::size_t arrived = 0;
  for (Matcher* matcher : matchers_) arrived += is_due(matcher) ? matcher->inbox().size() : 0;
  if ((arrived < kBatch && !options_.eager) || options_.sweeps_once) return;
  sweeps_.wait();
  std::vector<Matcher*> due;
  std::ranges::copy_if(matchers_, std::back_inserter(due), is_due);
  for (Matcher* matcher : due) matcher->receive();
  const auto sweep = [due, horizon = Horizon{now_, end}] {
    for (Matcher* matcher : due) matcher->sweep(horizon);
  };
  if (options_.sweeps_apart) {
    sweeps_.start(std::packaged_task<void()>(sweep));
  } else {
    sweep();
  }
}

void Monitor::finish(Time end) {
  sweeps_.wait();
  for (Matcher* matcher : matchers_) {
    matcher->receive();
    matcher->sweep({now_, end, true});
  }
}

}  // namespace abide
