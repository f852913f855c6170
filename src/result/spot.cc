#include "result/spot.h"

#include <fmt/core.h>

namespace abide {

std::string location(const std::string& file, std::uint64_t line) {
  return line > 0 ? fmt::format("{}:{}", file, line) : file;
}

std::string ordinal(const Spot& spot) {
  if (!spot.by_ordinal) return {};
  return fmt::format("event {}{}{}", spot.event, spot.id.empty() ? "" : ", id ", spot.id);
}

std::string location(const Spot& spot) {
  return location(spot.file, spot.line) + (spot.by_ordinal ? ", " + ordinal(spot) : "");
}

}  // namespace abide
