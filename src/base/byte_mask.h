// Finding either of two bytes, 64 at a step.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace abide {

// Visits the places of two bytes in a text, in order. A short field then costs a few instructions and no
// loop, whose length a processor could not predict.
class ByteFinder {
 public:
  ByteFinder(const char* begin, const char* end, char first, char second)
      : end_(end), first_(first), second_(second) {
    seek(begin);
  }

  // The next place, or the end of the text.
  [[gnu::always_inline]] const char* next() {
    while (mask_ == 0) {
      if (end_ - block_ <= kBlock) return end_;
      seek(block_ + kBlock);
    }
    const char* found = block_ + std::countr_zero(mask_);
    mask_ &= mask_ - 1;
    return found;
  }

  [[gnu::always_inline]] void seek(const char* at) {
    block_ = at;
    mask_ = end_ - at >= kBlock ? scan(at, first_, second_) : scan_tail(at, end_, first_, second_);
  }

  static constexpr std::ptrdiff_t kBlock = 64;

  // A bit for each of the two in the block that starts there.
  static std::uint64_t scan(const char* at, char first, char second) {
#ifdef __SSE2__
    const auto quarter = [&](int offset) {
      // NOLINTBEGIN(portability-simd-intrinsics)
      const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at + offset));
      const __m128i hits = _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(first)),
                                        _mm_cmpeq_epi8(bytes, _mm_set1_epi8(second)));
      return static_cast<std::uint64_t>(_mm_movemask_epi8(hits)) << offset;
      // NOLINTEND(portability-simd-intrinsics)
    };
    return quarter(0) | quarter(16) | quarter(32) | quarter(48);
#else
    return scan_tail(at, at + kBlock, first, second);
#endif
  }

 private:
  [[gnu::noinline]] static std::uint64_t scan_tail(const char* at, const char* end, char first, char second) {
    std::uint64_t mask = 0;
    for (std::ptrdiff_t i = 0; i < end - at; ++i)
      mask |= std::uint64_t{at[i] == first || at[i] == second ? 1U : 0U} << i;
    return mask;
  }

  const char* block_ = nullptr;
  std::uint64_t mask_ = 0;
  const char* end_;
  char first_;
  char second_;
};

}  // namespace abide
