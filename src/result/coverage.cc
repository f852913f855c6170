#include "result/coverage.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "base/text.h"
#include "result/result.h"

namespace abide {
namespace {

std::vector<CoverageGoal> goals_in(const Check& check) {
  const bool is_behavior = check.kind == "behavior";
  std::vector<CoverageGoal> goals{
      {is_behavior ? Measure::Behaviors : Measure::TemporalRules, check.file, check.line, check.name, "",
       check.counts.pass + check.counts.fail,
       is_behavior ? "no trace has a window that was decided" : "no trace runs it to a verdict"}};
  for (const CaseCoverage& covered : check.cases) {
    // A prohibited case is not meant to match.
    if (covered.kind != "prohibited")
      goals.push_back({Measure::Cases, check.file, check.line, check.name, covered.name, covered.matched,
                       fmt::format("no window matches the {} case \"{}\"", covered.kind, covered.name)});
  }
  return goals;
}

}  // namespace

Minimums parse_minimums(const std::vector<std::string>& words) {
  Minimums minimums;
  for (const std::string& word : words) {
    const std::size_t equals = word.find('=');
    std::string_view number = std::string_view(word).substr(equals + 1);
    if (number.ends_with('%')) number.remove_suffix(1);
    double least = -1;
    if (std::from_chars(number.begin(), number.end(), least).ptr != number.end() || !(least >= 0) ||
        least > 100)
      throw Error(fmt::format("--min-coverage: `{}` is no percentage", number), {},
                  "write 90, or rules=100,conditions=80");
    if (equals == std::string::npos) {
      for (auto& minimum : minimums) minimum = minimum.value_or(least);
      continue;
    }
    const std::vector<std::string> names(kMeasureNames.begin(), kMeasureNames.end());
    const auto named = std::ranges::find(names, word.substr(0, equals));
    if (named == names.end())
      throw Error(fmt::format("--min-coverage: there is no measure `{}`", word.substr(0, equals)), {},
                  suggest(word.substr(0, equals), names, "there are"));
    minimums[static_cast<std::size_t>(named - names.begin())] = least;
  }
  return minimums;
}

std::vector<Share> Coverage::shares() const {
  std::vector<Share> all(minimums.size());
  for (std::size_t i = 0; i < all.size(); ++i)
    all[i] = {.measure = static_cast<Measure>(i), .minimum = minimums[i]};
  for (const CoverageGoal& goal : goals) {
    Share& share = all[static_cast<std::size_t>(goal.measure)];
    share.met += goal.hits > 0 ? 1 : 0;
    ++share.total;
  }
  std::erase_if(all, [](const Share& share) { return share.total == 0; });
  return all;
}

bool Coverage::gates_nothing() const {
  const auto is_set = [](const std::optional<double>& minimum) { return minimum.has_value(); };
  return std::ranges::any_of(minimums, is_set) && std::ranges::none_of(shares(), is_set, &Share::minimum);
}

bool Coverage::falls_short() const {
  return gates_nothing() || std::ranges::any_of(shares(), &Share::falls_short);
}

std::string describe_share(std::uint64_t part, std::uint64_t whole) {
  return fmt::format("{} of {} ({}%)", grouped(part), grouped(whole), whole > 0 ? 100 * part / whole : 100);
}

std::vector<CoverageGoal> goals_of_traces(const std::vector<Check>& checks) {
  std::vector<CoverageGoal> all;
  std::map<std::tuple<std::string, std::uint64_t, std::string>, std::pair<std::size_t, std::size_t>> known;
  for (const Check& check : checks) {
    if (check.kind != "behavior" && check.kind != "rule") continue;
    const std::vector<CoverageGoal> own = goals_in(check);
    const auto [entry, added] =
        known.try_emplace({check.file, check.line, check.name}, all.size(), own.size());
    const auto [first, count] = entry->second;
    if (added) all.insert(all.end(), own.begin(), own.end());
    for (std::size_t i = 0; !added && i < std::min(count, own.size()); ++i)
      all[first + i].hits += own[i].hits;
  }
  return all;
}

}  // namespace abide
