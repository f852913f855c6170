#include "base/arena.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

namespace abide {
namespace {

constexpr std::size_t kFirstBlock = 512;
constexpr std::size_t kHugePage = std::size_t{2} << 20;

// A million open windows spend much of their time on page faults, unless their pages are huge.
char* allocate_block(std::size_t size) {
  void* bytes = size == kHugePage ? std::aligned_alloc(kHugePage, size) : std::malloc(size);
  if (bytes == nullptr) throw std::bad_alloc();
  if (size == kHugePage) madvise(bytes, size, MADV_HUGEPAGE);
  return static_cast<char*>(bytes);
}

}  // namespace

void Arena::next_block(std::size_t bytes) {
  if (used_ == blocks_.size()) blocks_.emplace_back();
  Block& block = blocks_[used_];
  if (block.size < bytes) {
    const std::size_t size =
        std::max(bytes, std::min(kFirstBlock << std::min<std::size_t>(used_, 16), kHugePage));
    block = {std::unique_ptr<char, Free>(allocate_block(size)), size};
  }
  ++used_;
  free_ = block.bytes.get();
  end_ = free_ + block.size;
}

}  // namespace abide
