#include "base/pages.h"

#include <sys/mman.h>

#include <new>

namespace abide {

void* allocate_pages(std::size_t bytes) {
  const bool huge = bytes >= kHugePage;
  if (huge) bytes = (bytes + kHugePage - 1) & ~(kHugePage - 1);
  void* memory = huge ? std::aligned_alloc(kHugePage, bytes) : std::malloc(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  if (huge) madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

}  // namespace abide
