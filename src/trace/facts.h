// What engines know of a trace besides its events, for their reports.
#pragma once

#include <string>
#include <vector>

#include "base/event.h"
#include "result/result.h"

namespace abide {

struct TraceFacts {
  std::string name;
  std::vector<std::string> files;  // by `Event::file`
  std::vector<std::string> keys;   // of its first records

  Evidence evidence(std::string role, const Event& event) const {
    return {std::move(role), files[event.file], event.line, static_cast<std::uint64_t>(event.id)};
  }
};

}  // namespace abide
