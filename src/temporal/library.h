// Indexing, the methods of lists, maps and strings, and the mathematical functions.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "temporal/datum.h"

namespace abide::temporal {

struct Builtin {
  std::string_view name;
  std::size_t least = 0;  // arguments, with a method's object as the first
  std::size_t most = 0;
  Datum (*call)(std::span<const Datum>) = nullptr;
  bool changes = false;  // its object
};

std::span<const Builtin> methods();
std::span<const Builtin> functions();
// Gives void for a void object or number.
Datum call(const Builtin& builtin, std::span<const Datum> arguments);

// Void where there is none.
Datum item_of(const Datum& container, const Datum& key);
// Makes room for it where there is none.
Datum& item_to_set(const Datum& container, const Datum& key);
Datum slice_of(const Datum& container, const Datum& from, const Datum& to);

}  // namespace abide::temporal
