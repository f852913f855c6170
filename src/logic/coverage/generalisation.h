// The least general generalisation of the values that a rule's variables have had.
#pragma once

#include <optional>
#include <string>

#include "logic/values/term.h"

namespace abide::logic {

class Generalisation {
 public:
  // Returns whether that made it more general.
  bool add(Terms& terms, TupleView values);
  // Whether it is a tuple of different variables.
  bool is_complete() const { return complete_; }
  // What keeps it from that.
  std::string hint(const Terms& terms, TupleView names) const;

  bool operator==(const Generalisation&) const = default;

 private:
  // Its variables are the symbols `_1`, `_2` and so on, in order, which no rule can have as values.
  std::optional<Tuple> general_;
  bool complete_ = false;
};

}  // namespace abide::logic
