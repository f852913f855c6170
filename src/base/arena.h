// Memory that is handed out in pieces and taken back all at once.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "base/bytes.h"

namespace abide {

class Arena {
 public:
  // Aligned for pointers and 64-bit numbers.
  void* allocate(std::size_t bytes) {
    bytes = (bytes + 7) & ~std::size_t{7};
    if (bytes > static_cast<std::size_t>(end_ - free_)) next_block(bytes);
    return std::exchange(free_, free_ + bytes);
  }

  // Takes back the latest piece from `unused` on.
  void give_back(void* unused) { free_ = static_cast<char*>(unused); }

  std::string_view copy(std::string_view text) {
    if (text.empty()) return "";
    char* copied = static_cast<char*>(allocate(text.size()));
    copy_text(text, copied);
    return {copied, text.size()};
  }

  // Keeps the blocks, since fresh pages cost more than the work done in them.
  void clear() {
    used_ = 0;
    free_ = end_ = nullptr;
  }

 private:
  struct Free {
    void operator()(char* bytes) const { std::free(bytes); }
  };
  struct Block {
    std::unique_ptr<char, Free> bytes;
    std::size_t size = 0;
  };

  void next_block(std::size_t bytes);

  std::vector<Block> blocks_;
  std::size_t used_ = 0;
  char* free_ = nullptr;
  char* end_ = nullptr;
};

}  // namespace abide
