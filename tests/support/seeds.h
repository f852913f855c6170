#pragma once

#include <cstdlib>
#include <string>

namespace abide::testing {

// How many generated inputs to try. ABIDE_SEEDS=10 tries ten times as many.
inline unsigned seeds(unsigned usual) {
  const char* factor = std::getenv("ABIDE_SEEDS");  // NOLINT(concurrency-mt-unsafe)
  return usual * (factor != nullptr ? static_cast<unsigned>(std::stoul(factor)) : 1);
}

}  // namespace abide::testing
