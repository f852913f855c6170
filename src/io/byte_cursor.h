// Takes numbers and strings off the front of some bytes, and never reads past them.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "base/digits.h"

namespace abide {

class ByteCursor {
 public:
  struct Overrun {};

  explicit ByteCursor(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }
  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) throw Overrun();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  // The lowest byte first.
  template <class Word>
  Word number() {
    return load_word<Word>(take(sizeof(Word)).data());
  }
  // After its length in four bytes.
  std::string_view string() { return take(number<std::uint32_t>()); }

 private:
  std::string_view rest_;
};

}  // namespace abide
