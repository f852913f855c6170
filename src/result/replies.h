// What `rules ask` and `rules why` return.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "abide/error.h"
#include "abide/explanation.h"

namespace abide {

struct BoundValue {
  std::string spelled;  // as in a rule file
  std::string plain;    // a string without its quotes
  bool is_decimal = false;
};

// The answer under one semantics.
struct Reply {
  std::string semantics;
  std::string answer;
  std::uint64_t true_count = 0;
  std::uint64_t unknown_count = 0;
  std::vector<std::string> variables;
  // A row of `cells` is a binding, and a cell a place in `values`. The true ones come first, in order.
  bool listed = false;
  std::vector<BoundValue> values;
  std::vector<std::uint32_t> cells;
  Explanations explanations;
};

struct Replies {
  std::string goal;
  std::vector<Reply> replies;
  std::vector<Diagnostic> warnings;
};

}  // namespace abide
