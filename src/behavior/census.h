// What the events of one pair of names turned out to hold, to tell a typo from something that never happened.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "behavior/plan.h"

namespace abide {

// The values of one attribute.
struct Tally {
  bool present = false;
  bool has_number = false;
  bool checks_numbers = false;
  std::vector<std::string> awaited;  // texts that a spec compares it with, and that it has not had
  TextMap<bool> values;              // its first few, while any is awaited
  std::optional<std::string> not_a_number;
  std::optional<std::string> local_number;  // such as "1,234.50"

  bool complete() const;
};

class Census {
 public:
  void watch(const Use& use);
  void add(const Event& event) {
    ++events_;
    if (open_ > 0) tally(event);
  }

  std::uint64_t events() const { return events_; }
  // Of an attribute that is watched.
  const Tally& tally(FieldId field) const { return *tallies_[static_cast<std::size_t>(field)]; }

 private:
  void tally(const Event& event);

  std::uint64_t events_ = 0;
  std::vector<std::unique_ptr<Tally>> tallies_;  // by field
  std::size_t open_ = 0;                         // the tallies that more events could change
};

}  // namespace abide
