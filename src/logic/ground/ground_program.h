// Rules without variables, over atoms that are numbered from 1. A negative literal is `not` of its atom.
#pragma once

#include <cstdint>
#include <span>

#include "base/grouping.h"
#include "base/pages.h"

namespace abide::logic {

using GroundRuleId = std::uint32_t;

class GroundProgram {
 public:
  // The head of a constraint.
  static constexpr int kNothing = 0;

  int new_atom() { return ++atoms_; }
  // A choice allows its head and does not force it.
  void add(int head, std::span<const int> body, bool choice = false) {
    for (const int literal : body) literals_.push_back(literal);
    rules_.push_back({head, static_cast<std::uint32_t>(literals_.size()), choice});
  }

  // Counting `kNothing`.
  std::size_t atoms() const { return static_cast<std::size_t>(atoms_) + 1; }
  GroundRuleId rules() const { return static_cast<GroundRuleId>(rules_.size()); }
  std::size_t literals() const { return literals_.size(); }
  int head(GroundRuleId rule) const { return rules_[rule].head; }
  bool is_choice(GroundRuleId rule) const { return rules_[rule].choice; }
  std::span<const int> body(GroundRuleId rule) const {
    return {literals_.data() + (rule == 0 ? 0 : rules_[rule - 1].end), literals_.data() + rules_[rule].end};
  }

 private:
  struct Entry {
    int head;
    std::uint32_t end;
    bool choice;
  };

  int atoms_ = 0;
  LargeVector<Entry> rules_;
  LargeVector<int> literals_;
};

}  // namespace abide::logic
