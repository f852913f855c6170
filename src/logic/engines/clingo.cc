// What holds in some model is clingo's brave consequences, and what holds in all its cautious ones.
#include <fmt/core.h>

#include <set>

#include "base/text.h"
#include "logic/engines/engine.h"
#include "logic/interchange/programs.h"
#include "logic/language/file_parser.h"

namespace abide::logic {
namespace {

constexpr std::string_view kGoalStem = "abide_goal_";

using Consequences = std::set<std::pair<std::size_t, Tuple>>;

// Nothing if there is no model. The statuses say that the search was complete.
std::optional<Consequences> consequences(const EngineJob& job, const ClingoWriter& writer,
                                         const std::string& text, const std::string& mode) {
  constexpr std::string_view kMark = "\nANSWER\n";
  const std::string output =
      "\n" +
      job.run({"clingo", "0", "--warn=none", "--outf=1", "--quiet=1", "--enum-mode=" + mode}, text, {20, 30});
  if (!output.contains(kMark)) return std::nullopt;
  const std::size_t begin = output.rfind(kMark) + kMark.size();
  const Source atoms("clingo's answer",
                     writer.with_own_names(output.substr(begin, output.find('\n', begin) - begin)));
  Consequences found;
  for (const Statement& atom : parse_statements(job.program, atoms))
    found.emplace(std::stoul(std::string(job.program.name(atom.head->predicate).substr(kGoalStem.size()))),
                  facts_of(job.program, atom).at(0).tuple);
  return found;
}

}  // namespace

void ask_clingo(EngineJob& job) {
  ClingoWriter writer(job.program);
  std::string text = writer.rules(job.edit);
  for (std::size_t i = 0; i < job.queries.size(); ++i) {
    const Tuple& variables = job.answers[job.queries[i]].variables;
    text +=
        fmt::format("{0}{1}({2}) :- {3}.\n#show {0}{1}/{4}.\n", kGoalStem, i,
                    job.program.terms.spell(variables), writer.body(job.queries[i]->goal), variables.size());
  }
  const std::optional<Consequences> possible = consequences(job, writer, text, "brave");
  if (!possible) {
    job.set_inconsistent();
    return;
  }
  const Consequences certain = consequences(job, writer, text, "cautious").value();
  for (const auto& found : *possible)
    job.add(found.first, found.second,
            job.queries.at(found.first)->some || certain.contains(found) ? Truth::True : Truth::Unknown);
}

}  // namespace abide::logic
