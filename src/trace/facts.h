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

  std::vector<std::string> role_keys;  // those that are taken as the time or the name
  Duration tick =
      std::chrono::seconds(1);  // a second, or one of the trace's own numbers where their unit is unknown
  bool is_hwut = false;

  Evidence evidence(std::string role, const Event& event) const {
    const bool by_ordinal = event.file < decoded.size() && decoded[event.file];
    return {{files[event.file], event.line, static_cast<std::uint64_t>(event.id), by_ordinal},
            std::move(role)};
  }
};

}  // namespace abide
