// A stream of bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace abide {

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // Fills the buffer, short only at the end. What is read thus never depends on how a pipe was fed.
  virtual std::size_t read(std::span<char> buffer) = 0;
  // Moves ahead without reading where the source can do that.
  virtual void skip(std::uint64_t bytes);
  // Whether the stream ended in the middle of compressed data.
  virtual bool truncated() const { return false; }
};

}  // namespace abide
