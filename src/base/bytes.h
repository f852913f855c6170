// Comparing and copying short texts without a call, which would cost more than the work.
#pragma once

#include <cstring>
#include <string_view>

#include "base/digits.h"

namespace abide {

inline bool same_text(std::string_view a, std::string_view b) {
  const std::size_t size = a.size();
  if (size != b.size()) return false;
  if (size < 8) return size == 0 || load_bytes(a.data(), size) == load_bytes(b.data(), size);
  for (std::size_t i = 0; i + 8 < size; i += 8) {
    if (load_word(a.data() + i) != load_word(b.data() + i)) return false;
  }
  return load_word(a.end() - 8) == load_word(b.end() - 8);
}

inline void copy_text(std::string_view text, char* to) {
  const std::size_t size = text.size();
  if (size - 16 <= 16) {
    std::memcpy(to, text.data(), 16);
    std::memcpy(to + size - 16, text.end() - 16, 16);
  } else if (size - 8 < 8) {
    std::memcpy(to, text.data(), 8);
    std::memcpy(to + size - 8, text.end() - 8, 8);
  } else {
    std::memcpy(to, text.data(), size);
  }
}

}  // namespace abide
