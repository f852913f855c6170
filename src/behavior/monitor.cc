#include "behavior/monitor.h"

#include <algorithm>

namespace abide {
namespace {

// Sweeps start at fixed positions, so that no result depends on how the file was cut into chunks.
constexpr std::uint64_t kStride = 512;
// The events stored between sweeps, by all matchers together. They should stay in the core's own cache.
constexpr std::size_t kBatch = 4096;

}  // namespace

Monitor::Monitor(std::vector<Matcher*> matchers, const Region& region, bool eager)
    : matchers_(std::move(matchers)),
      router_(matchers_),
      streams_(region.causality == nullptr),
      eager_(eager),
      least_(std::max<std::size_t>(kBatch / std::max<std::size_t>(matchers_.size(), 1), 64)) {}

void Monitor::push(std::span<const Event> events) {
  for (const Event& event : events) {
    router_.route(event);
    if (!streams_ || (static_cast<std::uint64_t>(event.position) % kStride != 0 && !eager_)) continue;
    for (Matcher* matcher : matchers_) {
      if (eager_ || matcher->is_due(least_)) matcher->sweep(Mark::at(&event), std::nullopt);
    }
  }
  if (!events.empty()) now_ = Mark::at(&events.back());
}

void Monitor::finish(Time end) {
  for (Matcher* matcher : matchers_) matcher->sweep(now_, end);
}

}  // namespace abide
