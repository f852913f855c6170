// The limits past which input is refused. docs/limits.md states them for users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace abide::limits {

inline constexpr std::size_t kRecordBytes = std::size_t{64} << 20;
inline constexpr std::size_t kDocumentBytes = std::size_t{2} << 30;
inline constexpr std::size_t kSpecBytes = std::size_t{16} << 20;
inline constexpr std::uint64_t kSpoolBytes = std::uint64_t{1} << 30;
inline constexpr int kJsonDepth = 256;
inline constexpr int kSpecDepth = 200;
inline constexpr int kPatternTerms = 2000;
inline constexpr std::uint32_t kRegexSteps = 10'000'000;
inline constexpr std::size_t kSegments = 200'000;
inline constexpr std::size_t kOpenWaits = 20'000'000;
inline constexpr std::size_t kRuleItems = 50'000'000;
inline constexpr std::size_t kRuleImports = 1000;
inline constexpr int kRuleDepth = 200;
inline constexpr std::uint64_t kRuleSteps = 50'000'000;
inline constexpr std::size_t kLogBytes = std::size_t{1} << 30;
inline constexpr std::size_t kCausalEvents = 1'000'000'000;
inline constexpr std::size_t kCausalRanges = 250'000'000;
inline constexpr std::size_t kLinkPairs = 100'000'000;
inline constexpr std::size_t kFactBytes = std::size_t{1} << 30;
inline constexpr std::size_t kExchangeBytes = std::size_t{1} << 28;
inline constexpr std::size_t kConditions = 2000;
inline constexpr int kWrittenDepth = 1000;
inline constexpr int kTermDepth = 5000;
inline constexpr std::size_t kNumberDigits = 10'000;
inline constexpr std::uint64_t kAtoms = 50'000'000;
inline constexpr double kReasoningSeconds = 60;

}  // namespace abide::limits
