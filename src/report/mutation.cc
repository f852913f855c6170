// The text and the JSON of `rules mutate` and `rules suggest`.
#include <fmt/core.h>

#include "base/text.h"
#include "report/coverage.h"
#include "report/json.h"
#include "report/report.h"

namespace abide {
namespace {

using Fate = MutantReport::Fate;

void write_mutants(Page& page, const Mutation& mutation) {
  for (const MutantReport& mutant : mutation.mutants) {
    if (mutant.fate == Fate::Killed) continue;
    page.blank_line().diagnostic(mutant.fate == Fate::Survived ? "survived" : "ran away", Ink::Yellow,
                                 {mutant.change, mutant.place});
  }
  for (const Diagnostic& warning : mutation.warnings)
    page.blank_line().diagnostic("warning", Ink::Yellow, warning);
  page.blank_line();
}

void write_score(Page& page, const Mutation& mutation) {
  page.put("mutants killed: " + describe_share(mutation.count(Fate::Killed), mutation.judged()), Ink::Bold);
  if (const std::uint64_t count = mutation.count(Fate::RanAway); count > 0)
    page.put(fmt::format("; {} more reached a limit, and could not be judged", grouped(count)));
  page.end_line();
}

Json convert(const Mutation& mutation) {
  constexpr std::array<std::string_view, 3> kFates{"killed", "survived", "ran_away"};
  Json counts;
  for (std::size_t fate = 0; fate < kFates.size(); ++fate)
    counts[std::string(kFates[fate])] = mutation.count(static_cast<Fate>(fate));
  Json mutants = Json::array();
  for (const MutantReport& mutant : mutation.mutants) {
    Json& json = mutants.emplace_back(Json{{"kind", mutant.kind},
                                           {"file", mutant.place.file},
                                           {"line", mutant.place.line},
                                           {"column", mutant.place.column},
                                           {"change", mutant.change},
                                           {"fate", kFates[static_cast<std::size_t>(mutant.fate)]}});
    if (mutant.fate == Fate::Killed) json["killed_by"] = mutant.killed_by;
  }
  return {{"counts", counts}, {"mutants", mutants}, {"warnings", abide::convert(mutation.warnings)}};
}

}  // namespace

std::string as_text(const Mutation& mutation, const ReportOptions& options) {
  Page page(options.colour);
  write_mutants(page, mutation);
  write_score(page, mutation);
  return page.take();
}

std::string as_json(const Mutation& mutation) { return dump(convert(mutation)); }

std::string as_rule_file(const Suggestions& suggestions) {
  if (suggestions.tests.empty()) return "";
  return "% These tests record what the rules do today, right or wrong. Check each answer, and then rename "
         "its test.\n\n" +
         join(suggestions.tests, "\n");
}

std::string as_text(const Suggestions& suggestions, const ReportOptions& options) {
  Page page(options.colour);
  const std::vector<Share> before = suggestions.before.shares();
  const std::vector<Share> after = suggestions.after.shares();
  if (std::ranges::any_of(after, [](const Share& share) { return share.met < share.total; }))
    page.put("No facts were found that reach these holes:", Ink::Bold).end_line().blank_line();
  write_holes(page, suggestions.after);
  write_mutants(page, suggestions.mutation);
  std::vector<std::vector<std::string>> rows{
      {"coverage", "before", "with " + counted(suggestions.tests.size(), "new test")}};
  for (std::size_t i = 0; i < after.size(); ++i)
    rows.push_back({std::string(to_string(after[i].measure)), describe_share(before[i].met, before[i].total),
                    describe_share(after[i].met, after[i].total)});
  page.table(rows, 0);
  write_score(page.blank_line(), suggestions.mutation);
  return page.take();
}

std::string as_json(const Suggestions& suggestions) {
  return dump({{"tests", suggestions.tests},
               {"coverage_before", convert(suggestions.before)["measures"]},
               {"coverage", convert(suggestions.after)},
               {"mutation", convert(suggestions.mutation)}});
}

}  // namespace abide
