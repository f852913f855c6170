// The prefix that `docker compose logs` puts before each line: a container's name and a bar.
#pragma once

#include <optional>
#include <string_view>

namespace abide {

struct ComposeLine {
  std::string_view container;
  std::string_view stamp;  // with --timestamps
  std::string_view rest;
};

// `line` has no colour codes.
std::optional<ComposeLine> split_compose_line(std::string_view line);

}  // namespace abide
