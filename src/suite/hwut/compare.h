// HWUT's tolerant comparison of an output with its GOOD file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "suite/hwut/info.h"

namespace abide::hwut {

struct Difference {
  std::uint64_t good_line = 0;  // the first that differ
  std::uint64_t output_line = 0;
  std::vector<std::string> diff;  // from there on, with `-` before GOOD's lines and `+` before the output's
};

std::optional<Difference> compare(std::string_view good, std::string_view output, const Tolerance& tolerance);

}  // namespace abide::hwut
