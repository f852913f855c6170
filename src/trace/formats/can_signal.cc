// Taking a signal's bits out of a frame.
#include <algorithm>
#include <cmath>

#include "trace/formats/dbc.h"

namespace abide {
namespace {

// A big-endian signal is given by its highest bit, and a little-endian one by its lowest.
std::optional<Int128> extract(const CanSignal& signal, std::span<const std::uint8_t> data) {
  const std::size_t before = signal.big_endian ? 7 - (signal.start % 8) : signal.start % 8;
  const std::size_t first = signal.start / 8;
  const std::size_t bytes = (before + signal.bits + 7) / 8;
  if (first + bytes > data.size()) return std::nullopt;
  Int128 bits = 0;
  for (std::size_t i = 0; i < bytes; ++i)
    bits = (bits << 8) | data[first + (signal.big_endian ? i : bytes - 1 - i)];
  bits >>= signal.big_endian ? (8 * bytes) - before - signal.bits : before;
  const Int128 range = Int128{1} << signal.bits;
  bits &= range - 1;
  return signal.type == CanSignal::Type::Signed && bits >= range / 2 ? bits - range : bits;
}

}  // namespace

std::uint32_t parameter_group(std::uint32_t id) {
  // Below 240, the last byte of the group is the address of the receiver.
  const std::uint32_t group = (id >> 8) & 0x3FFFF;
  return ((group >> 8) & 0xFF) < 240 ? group & ~0xFFU : group;
}

Value CanSignal::scaled(Int128 raw) const {
  if (type != Type::Float && divisor == 1 && factor == std::trunc(factor) && offset == std::trunc(offset) &&
      std::max(std::abs(factor), std::abs(offset)) < 0x1p50)
    return Value::integer((raw * static_cast<std::int64_t>(factor)) + static_cast<std::int64_t>(offset));
  auto number = static_cast<double>(raw);
  if (type == Type::Float && bits == 32)
    number = as_written(std::bit_cast<float>(static_cast<std::uint32_t>(raw)));
  if (type == Type::Float && bits == 64) number = std::bit_cast<double>(static_cast<std::uint64_t>(raw));
  return Value::real(((number * factor) + offset) / divisor);
}

std::optional<Int128> CanMessage::raw(std::size_t signal, std::span<const std::uint8_t> data) const {
  const CanSignal* inner = &signals[signal];
  // Counting the steps ends a loop of switches.
  for (std::size_t steps = 0; !inner->present_for.empty(); inner = &signals[inner->switch_index]) {
    if (inner->switch_index >= signals.size() || ++steps > signals.size()) return std::nullopt;
    const auto chosen = extract(signals[inner->switch_index], data);
    const auto holds = [&](const auto& range) { return *chosen >= range.first && *chosen <= range.second; };
    if (!chosen || std::ranges::none_of(inner->present_for, holds)) return std::nullopt;
  }
  return extract(signals[signal], data);
}

}  // namespace abide
