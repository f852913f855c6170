// The values of XML Schema's datatypes, as terms.
//
// Decimals and integers are numbers, the kinds of string are strings, and booleans are `true` and `false`.
// Any other is a function term such as `'^^xs:date'("2026-03-31Z")`, with one spelling for each value.
#pragma once

#include <optional>
#include <string>

#include "logic/values/term.h"

namespace abide::logic {

inline constexpr std::string_view kListName = "'rif:list'";

// A type is written with the prefix `xs:` or `rdf:`, or else as a whole IRI.
struct TypedText {
  std::string type;
  std::string text;
};

// No value if the text is none of that type.
Term make_literal(Terms& terms, std::string_view type, std::string_view text);
// Nothing for what is no literal. A number that no decimal spells has the text `1/3`.
std::optional<TypedText> literal_of(const Terms& terms, Term term);
bool is_of_type(Terms& terms, Term term, std::string_view type);
Term cast_to(Terms& terms, std::string_view type, Term term);
// Those that have guards and casts.
std::vector<std::string> datatype_names();

Term truth_value(Terms& terms, bool truth);
Term make_float(Terms& terms, double value, bool single);
// Of any number, exact or not.
std::optional<double> float_of(const Terms& terms, Term term);

}  // namespace abide::logic
