// Why a rule base gives an answer, as a tree of claims.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace abide {

struct Explanation {
  std::string text;
  std::string file;  // of the fact or the rule that it quotes, if any
  std::uint64_t line = 0;
  std::vector<Explanation> because;
};

using Explanations = std::vector<Explanation>;

}  // namespace abide
