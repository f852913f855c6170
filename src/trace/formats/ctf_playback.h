// The one door to libbabeltrace2, which decodes CTF and merges its streams by time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "trace/builder.h"

namespace abide {

struct CtfOutcome {
  bool opened = false;  // the metadata and the sizes of all packets were sound
  std::uint64_t events = 0;
  std::string failure;  // the library's deepest cause
};

// Gives the builder, if there is one, each event after the first `skipped`, for as long as `goes_on` says so.
CtfOutcome play_ctf(std::span<const std::filesystem::path> folders, EventBuilder* builder = nullptr,
                    std::uint64_t skipped = 0, const std::function<bool()>& goes_on = {});

}  // namespace abide
