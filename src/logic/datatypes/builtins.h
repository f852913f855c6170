// RIF's built-in functions and predicates, which rules call as `@rif("func:concat", A, B)`.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "logic/datatypes/literals.h"

namespace abide::logic {

// A predicate gives `true` or `false`. Arguments that do not fit give no value.
struct RifBuiltin {
  std::size_t fewest;  // arguments
  std::size_t most;
  std::function<Term(Terms&, TupleView)> apply;
};

using RifBuiltins = std::map<std::string, RifBuiltin, std::less<>>;

inline constexpr std::size_t kAnyNumber = 1000;
// The two directions of `pred:iri-string`. For other arguments they are false, and no error.
inline constexpr std::string_view kIriToString = "iri-to-string";
inline constexpr std::string_view kStringToIri = "string-to-iri";

const RifBuiltins& rif_builtins();

// The parts of that table.
void add_text_builtins(RifBuiltins& table);
void add_time_builtins(RifBuiltins& table);
void add_list_builtins(RifBuiltins& table);
// `pred:STEM-equal` and the five others. `order` gives nothing for arguments that do not fit.
void add_comparisons(RifBuiltins& table, const std::string& stem,
                     const std::function<std::optional<std::partial_ordering>(Terms&, Term, Term)>& order);

}  // namespace abide::logic
