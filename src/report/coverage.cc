#include "report/coverage.h"

#include <fmt/core.h>

#include <map>

#include "base/text.h"
#include "report/json.h"
#include "report/report.h"

namespace abide {
namespace {

bool is_part(const CoverageGoal& goal) {
  return goal.measure == Measure::Conditions || goal.measure == Measure::Generalisation ||
         goal.measure == Measure::Cases;
}

// A rule is a line, and its other goals are branches. A line with several rules is hit if all of them are.
std::string lcov_record(const std::string& file, const std::vector<const CoverageGoal*>& goals) {
  std::map<std::uint64_t, std::uint64_t> lines;
  std::string branches;
  std::array<std::size_t, 2> counts{};  // found and hit
  for (const CoverageGoal* goal : goals) {
    if (!is_part(*goal)) {
      std::uint64_t& hits = lines.try_emplace(goal->line, goal->hits).first->second;
      hits = std::min(hits, goal->hits);
      continue;
    }
    branches += fmt::format("BRDA:{},0,{},{}\n", goal->line, counts[0]++, goal->hits);
    counts[1] += goal->hits > 0 ? 1 : 0;
  }
  std::string text =
      fmt::format("TN:\nSF:{}\n{}BRF:{}\nBRH:{}\n", printable(file), branches, counts[0], counts[1]);
  std::size_t hit = 0;
  for (const auto& [line, hits] : lines) {
    text += fmt::format("DA:{},{}\n", line, hits);
    hit += hits > 0 ? 1 : 0;
  }
  return text + fmt::format("LF:{}\nLH:{}\nend_of_record\n", lines.size(), hit);
}

}  // namespace

void write_holes(Page& page, const Coverage& coverage) {
  const CoverageGoal* owner = nullptr;
  bool named = false;
  for (const CoverageGoal& goal : coverage.goals) {
    if (!is_part(goal)) std::tie(owner, named) = std::pair{&goal, false};
    if (goal.hits > 0 || (goal.measure == Measure::Generalisation && owner->hits == 0)) continue;
    if (!std::exchange(named, true))
      page.put(location(goal.file, goal.line), Ink::Blue).put("  ").put(shorten(goal.name, 160)).end_line();
    page.cell("", 4).put(goal.hint, Ink::Yellow).end_line();
  }
}

void write_shares(Page& page, const Coverage& coverage) {
  std::vector<std::vector<std::string>> rows{{"coverage", "", ""}};
  for (const Share& share : coverage.shares())
    rows.push_back({std::string(to_string(share.measure)), describe_share(share.met, share.total),
                    share.falls_short() ? fmt::format("below the minimum of {}%", *share.minimum) : ""});
  if (rows.size() > 1) page.table(rows, 0);
  if (coverage.gates_nothing()) page.put(shortfalls(coverage)[0], Ink::Red).end_line();
}

std::vector<std::string> shortfalls(const Coverage& coverage) {
  if (coverage.gates_nothing()) return {"what --min-coverage names: nothing was measured"};
  std::vector<std::string> lines;
  for (const Share& share : coverage.shares()) {
    if (share.falls_short())
      lines.push_back(fmt::format("{}: {}, below the minimum of {}%", to_string(share.measure),
                                  describe_share(share.met, share.total), *share.minimum));
  }
  return lines;
}

Json convert(const Coverage& coverage) {
  Json measures = Json::object();
  for (const Share& share : coverage.shares()) {
    Json& measure =
        measures[std::string(to_string(share.measure))] = {{"met", share.met}, {"total", share.total}};
    if (share.minimum)
      measure.update(Json{{"minimum", *share.minimum}, {"falls_short", share.falls_short()}});
  }
  Json goals = Json::array();
  for (const CoverageGoal& goal : coverage.goals) {
    Json& json = goals.emplace_back(Json{{"measure", to_string(goal.measure)},
                                         {"file", goal.file},
                                         {"line", goal.line},
                                         {"name", goal.name},
                                         {"hits", goal.hits}});
    if (!goal.part.empty()) json["part"] = goal.part;
    if (goal.hits == 0) json["hint"] = goal.hint;
  }
  return {{"measures", measures}, {"goals", goals}};
}

std::string as_lcov(const Result& result) {
  std::map<std::string, std::vector<const CoverageGoal*>> by_file;
  for (const CoverageGoal& goal : result.coverage->goals) by_file[goal.file].push_back(&goal);
  std::string text;
  for (const auto& [file, goals] : by_file) text += lcov_record(file, goals);
  return text;
}

}  // namespace abide
