// What the rest of abide must know of a format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "abide/error.h"
#include "base/limits.h"
#include "base/time.h"

namespace abide {

// Where a format that fixes them takes an event's time, name and timeline from, in words.
struct OwnRoles {
  std::string time;
  std::string name;
  std::string timeline;
};

// The key under which an event of HWUT has the text of all its arguments.
inline constexpr std::string_view kHwutArguments = "(arguments)";

struct Traits {
  std::string name;
  bool by_logger = false;             // its keys may be those of a known logger
  std::optional<OwnRoles> own_roles;  // otherwise keys are chosen for them
  std::optional<Duration> time_unit;  // of stamps that are numbers
  std::optional<Duration> tick;       // if its own times have no unit, what one of them is held as
  bool unordered = false;             // its writers do not sort, so a step back is no reboot
  bool has_spans = false;
  bool has_clocks = false;
  bool binary = false;
  bool decoded = false;               // a record is quoted by its attributes, and not as it stands
  bool sequential = false;            // a record's meaning depends on those before it
  bool names_timelines_late = false;  // maybe after their events
  std::size_t record_bytes = limits::kRecordBytes;
  std::size_t body_offset = 0;  // the bytes and lines before the first record
  std::uint64_t body_line = 0;
  std::vector<Diagnostic> warnings;
};

}  // namespace abide
