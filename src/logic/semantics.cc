#include "logic/semantics.h"

#include "abide/error.h"
#include "base/text.h"

namespace abide::logic {

std::vector<Semantics> require_semantics(const std::vector<std::string>& names) {
  const std::vector<std::string> known(kSemanticsNames.begin(), kSemanticsNames.end());
  std::vector<Semantics> all;
  for (const std::string& name : names) {
    const auto semantics = semantics_named(name);
    if (!semantics)
      throw Error("there is no semantics `" + name + "`", {}, suggest(name, known, "there are"));
    if (std::ranges::count(all, *semantics) == 0) all.push_back(*semantics);
  }
  return all;
}

}  // namespace abide::logic
