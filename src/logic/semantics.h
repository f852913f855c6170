// The ways to read a rule base, and the answers that they give.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace abide::logic {

enum class Semantics : std::uint8_t { Stable, WellFounded, Completion };
// The first three are in the order of truth.
enum class Answer : std::uint8_t { False, Unknown, True, Inconsistent };

inline constexpr std::array<std::string_view, 3> kSemanticsNames{"stable", "well_founded", "completion"};
inline constexpr std::array<std::string_view, 4> kAnswerNames{"false", "unknown", "true", "inconsistent"};

inline std::string_view to_string(Semantics semantics) {
  return kSemanticsNames[static_cast<std::size_t>(semantics)];
}
inline std::string_view to_string(Answer answer) { return kAnswerNames[static_cast<std::size_t>(answer)]; }

template <class Choice, std::size_t N>
std::optional<Choice> choice_named(const std::array<std::string_view, N>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found != names.end() ? std::optional(static_cast<Choice>(found - names.begin())) : std::nullopt;
}

inline std::optional<Semantics> semantics_named(std::string_view name) {
  return choice_named<Semantics>(kSemanticsNames, name == "stable_model" ? "stable" : name);
}

// Each once. Throws for a name that is none.
std::vector<Semantics> require_semantics(const std::vector<std::string>& names);

}  // namespace abide::logic
