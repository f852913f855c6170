// Memory for large tables that are read at random.
//
// Such work spends much of its time on page faults and TLB misses, unless its pages are huge.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <vector>

namespace abide {

inline constexpr std::size_t kHugePage = std::size_t{2} << 20;

// To be given back with `std::free`.
void* allocate_pages(std::size_t bytes);

template <class T>
struct PageAllocator {
  using value_type = T;

  PageAllocator() = default;
  template <class Other>
  explicit PageAllocator(const PageAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_pages(count * sizeof(T))); }
  void deallocate(T* items, std::size_t /*count*/) { std::free(items); }
  bool operator==(const PageAllocator&) const = default;
};

template <class T>
using LargeVector = std::vector<T, PageAllocator<T>>;

}  // namespace abide
