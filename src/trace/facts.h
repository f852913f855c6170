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
  std::vector<bool> decoded;       // likewise by file: its lines, if it has any, do not locate an event

  Evidence evidence(std::string role, const Event& event) const {
    const bool by_ordinal = event.file < decoded.size() && decoded[event.file];
    return {{files[event.file], event.line, static_cast<std::uint64_t>(event.id), by_ordinal},
            std::move(role)};
  }
};

}  // namespace abide
