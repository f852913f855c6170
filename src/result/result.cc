#include "result/result.h"

#include <algorithm>
#include <array>

namespace abide {

std::string_view to_string(Verdict verdict) {
  constexpr std::array<std::string_view, 6> kNames{"pass", "fail", "pending", "vacuous", "skipped", "error"};
  return kNames[static_cast<std::size_t>(verdict)];
}

std::array<std::string, 2> broken_rule_lines(const Place& check, const Spot& event) {
  return {location(check.file, check.line) + ": rule broken.",
          location(event.file, event.line) + ": at this point" +
              (event.by_ordinal ? " (" + ordinal(event) + ")." : ".")};
}

std::size_t Result::count(Verdict verdict) const {
  return static_cast<std::size_t>(std::ranges::count(checks, verdict, &Check::verdict));
}

std::size_t Result::warning_count() const {
  std::size_t count = warnings.size();
  for (const Check& check : checks) count += check.warnings.size();
  return count;
}

Verdict Result::verdict() const {
  if (!errors.empty()) return Verdict::Error;
  for (const Verdict verdict : {Verdict::Error, Verdict::Fail, Verdict::Pass, Verdict::Pending}) {
    if (count(verdict) > 0) return verdict;
  }
  return count(Verdict::Skipped) > count(Verdict::Vacuous) ? Verdict::Skipped : Verdict::Vacuous;
}

std::optional<std::string_view> FailOn::tripped_by(const Check& check) const {
  if (vacuous && check.verdict == Verdict::Vacuous) return "vacuous";
  if (pending && check.counts.pending > 0) return "pending";
  if (warning && !check.warnings.empty()) return "warning";
  return std::nullopt;
}

std::optional<std::string_view> FailOn::tripped_by(const Result& result) const {
  for (const Check& check : result.checks) {
    if (const auto cause = tripped_by(check)) return cause;
  }
  if (warning && !result.warnings.empty()) return "warning";
  return std::nullopt;
}

ExitStatus exit_status(const Result& result, const FailOn& fail_on) {
  const Verdict verdict = result.verdict();
  if (verdict == Verdict::Error) return ExitStatus::CouldNotJudge;
  if (verdict == Verdict::Fail || fail_on.tripped_by(result) ||
      (result.coverage && result.coverage->falls_short()))
    return ExitStatus::Failed;
  return verdict == Verdict::Pass ? ExitStatus::Passed : ExitStatus::NothingDecided;
}

}  // namespace abide
