// A line of candump, in any of its layouts.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace abide {

struct CanFrame {
  std::string_view time;
  std::string_view interface;
  std::string_view id_digits;
  std::uint32_t id = 0;
  bool extended = false;
  bool remote = false;
  bool fd = false;
  bool error = false;
  std::size_t length = 0;  // of a remote frame, the one that it asks for
  std::array<std::uint8_t, 64> bytes;

  std::span<const std::uint8_t> data() const { return {bytes.data(), remote ? 0 : length}; }
};

// False if the line is no frame.
bool parse_can_frame(std::string_view line, CanFrame& frame);

}  // namespace abide
