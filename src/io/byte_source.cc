#include "io/byte_source.h"

#include <algorithm>
#include <vector>

namespace abide {

void ByteSource::skip(std::uint64_t bytes) {
  std::vector<char> discarded(std::min<std::uint64_t>(bytes, 1 << 18));
  while (bytes > 0) {
    const std::size_t count =
        read(std::span(discarded).first(std::min<std::uint64_t>(bytes, discarded.size())));
    if (count == 0) return;
    bytes -= count;
  }
}

}  // namespace abide
