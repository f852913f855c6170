// Gives each text a number, counted from 0.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/value.h"

namespace abide {

class Numbering {
 public:
  std::uint32_t number(std::string_view text) {
    if (const auto known = numbers_.find(text); known != numbers_.end()) return known->second;
    const auto number = static_cast<std::uint32_t>(texts_.size());
    numbers_.emplace(texts_.emplace_back(arena_.copy(text)), number);
    return number;
  }
  std::string_view text(std::uint32_t number) const { return texts_[number]; }
  std::size_t size() const { return texts_.size(); }

 private:
  struct Same {
    bool operator()(std::string_view a, std::string_view b) const { return same_text(a, b); }
  };

  absl::flat_hash_map<std::string_view, std::uint32_t, absl::Hash<std::string_view>, Same> numbers_;
  std::vector<std::string_view> texts_;
  Arena arena_;
};

}  // namespace abide
