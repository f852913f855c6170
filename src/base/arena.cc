#include "base/arena.h"

#include <algorithm>

#include "base/pages.h"

namespace abide {
namespace {

constexpr std::size_t kFirstBlock = 512;

}  // namespace

void Arena::next_block(std::size_t bytes) {
  if (used_ == blocks_.size()) blocks_.emplace_back();
  Block& block = blocks_[used_];
  if (block.size < bytes) {
    const std::size_t size =
        std::max(bytes, std::min(kFirstBlock << std::min<std::size_t>(used_, 16), kHugePage));
    block = {std::unique_ptr<char, Free>(static_cast<char*>(allocate_pages(size))), size};
  }
  ++used_;
  free_ = block.bytes.get();
  end_ = free_ + block.size;
}

}  // namespace abide
