// From the values of a trace to those of the rules, and from those to text.
#pragma once

#include <string>
#include <vector>

#include "temporal/datum.h"

namespace abide::temporal {

struct Argument {
  std::string_view name;  // empty if it has none
  Datum value;
};

// In a `loose` format, text that spells a number or a boolean is taken as one. Text stays a view.
Datum from_value(Value value, bool loose);
// For what stands between the parentheses of an event of HWUT. The names are views of it.
std::vector<Argument> parse_arguments(std::string_view text);

// As `print` shows it.
std::string display(const Datum& value);
// As a message does: strings in quotes, secrets masked, and times with all their digits.
std::string show(std::string_view name, const Datum& value);
// "1700000000.25", for an Exact.
std::string exact_digits(const Datum& number);

}  // namespace abide::temporal
