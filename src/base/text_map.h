// A map from text that is quick for short keys, which readers look up for every key of every record.
//
// A key of up to 16 bytes is identified by its length and two overlapping words, so finding it costs one
// multiplication and no call. Keys are never removed.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/value.h"

namespace abide {

template <class T>
class TextMap {
 public:
  struct Entry {
    std::string key;
    T value{};
  };

  TextMap() = default;
  TextMap(const TextMap& other) {
    for (const auto& entry : other.entries_) (*this)[entry->key] = entry->value;
  }
  TextMap(TextMap&&) noexcept = default;
  TextMap& operator=(TextMap&&) noexcept = default;

  [[gnu::always_inline]] T* find(std::string_view key) const {
    Entry* entry = slots_[locate(key)].entry;
    return entry != nullptr ? &entry->value : nullptr;
  }

  // The reference stays valid for the life of the map.
  T& operator[](std::string_view key) {
    if (T* found = find(key)) return *found;
    entries_.push_back(std::make_unique<Entry>(Entry{std::string(key)}));
    if (entries_.size() * kSparseness <= slots_.size()) {
      place(*entries_.back());
    } else {
      slots_.assign(slots_.size() * 2, Slot{});
      mask_ = slots_.size() - 1;
      for (const auto& entry : entries_) place(*entry);
    }
    return entries_.back()->value;
  }

  // In the order of insertion.
  const std::vector<std::unique_ptr<Entry>>& entries() const { return entries_; }

 private:
  // Most lookups miss, and a miss is cheapest at an empty slot.
  static constexpr std::size_t kSparseness = 8;
  static constexpr std::size_t kShort = 16;

  struct Digest {
    std::uint64_t head = 0;
    std::uint64_t tail = 0;
    std::size_t size = 0;
    bool operator==(const Digest&) const = default;
  };
  struct Slot {
    Digest digest;
    Entry* entry = nullptr;
  };

  [[gnu::always_inline]] static Digest digest(std::string_view key) {
    const char* at = key.data();
    const std::size_t size = key.size();
    if (size - 4 <= kShort - 4) {
      // Four overlapping pieces cover any of these lengths, without a branch that names would mispredict.
      const std::size_t step = (size / 8) * 4;
      const auto pair = [](const char* a, const char* b) {
        return (std::uint64_t{load_word<std::uint32_t>(a)} << 32) | load_word<std::uint32_t>(b);
      };
      return {pair(at, at + step), pair(at + size - 4, at + size - 4 - step), size};
    }
    if (size > kShort) {
      std::uint64_t head = load_word(at);
      for (std::size_t i = 8; i + 8 < size; i += 8)
        head = std::rotl(head * 0x9E3779B97F4A7C15, 29) ^ load_word(at + i);
      return {head, load_word(at + size - 8), size};
    }
    return {size > 0 ? load_bytes(at, size) : 0, 0, size};
  }

  // The slot that holds the key, or the empty one where it belongs.
  [[gnu::always_inline]] std::size_t locate(std::string_view key) const {
    const Digest wanted = digest(key);
    const std::size_t mask = mask_;
    std::size_t at = mix(wanted.head, wanted.tail) & mask;
    for (; slots_[at].entry != nullptr; at = (at + 1) & mask) {
      if (slots_[at].digest == wanted && (key.size() <= kShort || slots_[at].entry->key == key)) break;
    }
    return at;
  }

  void place(Entry& entry) { slots_[locate(entry.key)] = {digest(entry.key), &entry}; }

  std::vector<std::unique_ptr<Entry>> entries_;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t mask_ = 15;
};

}  // namespace abide
