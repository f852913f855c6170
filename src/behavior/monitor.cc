#include "behavior/monitor.h"

#include <algorithm>

namespace abide {
namespace {

// Sweeps start at fixed positions, so that no result depends on how the file was cut into chunks.
constexpr std::uint64_t kStride = 512;
// The events stored between sweeps, by all matchers together. They should stay in the core's own cache.
constexpr std::size_t kBatch = 8192;

}  // namespace

Monitor::Monitor(std::vector<Matcher*> matchers, const Region& region, bool eager)
    : matchers_(std::move(matchers)),
      router_(matchers_),
      streams_(region.causality == nullptr),
      eager_(eager),
      least_(std::max<std::size_t>(kBatch / std::max<std::size_t>(matchers_.size(), 1), 64)) {}

void Monitor::push(std::span<const Event> events) {
  const std::uint64_t stride = eager_ ? 1 : kStride;
  while (!events.empty()) {
    const std::uint64_t to_stride = stride - (static_cast<std::uint64_t>(now_.position) % stride);
    const std::span<const Event> slice = events.first(std::min<std::size_t>(to_stride, events.size()));
    router_.route(slice);
    now_ = Mark::at(&slice.back());
    events = events.subspan(slice.size());
    if (!streams_ || slice.size() < to_stride) continue;
    for (Matcher* matcher : matchers_) {
      if (eager_ || matcher->is_due(least_)) matcher->sweep(now_, std::nullopt);
    }
  }
}

void Monitor::finish(Time end) {
  for (Matcher* matcher : matchers_) matcher->sweep(now_, end);
}

}  // namespace abide
