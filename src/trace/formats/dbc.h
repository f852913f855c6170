// The messages and signals of DBC files, by which CAN frames are decoded.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/value.h"

namespace abide {

struct CanSignal {
  enum class Type : std::uint8_t { Unsigned, Signed, Float };

  std::string name;
  std::uint32_t start = 0;
  std::uint32_t bits = 0;
  bool big_endian = false;
  Type type = Type::Unsigned;
  // The value is (raw * factor + offset) / divisor. Where these are whole, 3 times 0.1 comes out as 0.3.
  double factor = 1;
  double offset = 0;
  double divisor = 1;
  bool is_switch = false;
  // A multiplexed signal is there only while its switch has a value in one of these ranges.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> present_for;
  std::size_t switch_index = SIZE_MAX;
  std::map<Int128, std::string> labels;

  Value scaled(Int128 raw) const;
};

struct CanMessage {
  std::string name;
  std::vector<CanSignal> signals;

  // Nothing if the frame is too short for the signal, or is multiplexed to others.
  std::optional<Int128> raw(std::size_t signal, std::span<const std::uint8_t> data) const;
};

// In a DBC file, this bit of an id says that it has 29 bits.
inline constexpr std::uint32_t kExtendedId = 1U << 31;
// The parameter group number of J1939 and NMEA 2000.
std::uint32_t parameter_group(std::uint32_t id);

class CanDatabase {
 public:
  // Throws at the first malformed line.
  explicit CanDatabase(std::span<const std::string> files);

  const CanMessage* find(std::uint32_t id) const;

 private:
  std::map<std::uint32_t, CanMessage> messages_;
  std::map<std::uint32_t, const CanMessage*> by_group_;  // those of J1939, which any sender may send
};

}  // namespace abide
