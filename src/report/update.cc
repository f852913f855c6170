// The text and the JSON of `rules update`.
#include <fmt/core.h>

#include "base/text.h"
#include "report/json.h"
#include "report/page.h"
#include "report/report.h"

namespace abide {
namespace {

std::string_view outcome_of(const UpdateResult& result) {
  if (!result.accepted) return "refused";
  return result.committed ? "committed" : "would_commit";
}

void write_statements(Page& page, const char* sign, Ink ink, const std::vector<std::string>& statements) {
  constexpr std::size_t kShown = 20;
  for (std::size_t i = 0; i < std::min(statements.size(), kShown); ++i)
    page.put(sign, ink).put(statements[i]).end_line();
  if (statements.size() > kShown)
    page.put(sign, ink)
        .put(fmt::format("and {} more", grouped(statements.size() - kShown)), Ink::Dim)
        .end_line();
}

void write_answer(Page& page, const AnswerChange& change) {
  const char* const failing = change.passed_before ? "broken" : "failing";
  const char* const passing = change.passed_before ? "changed" : "now passes";
  page.blank_line().put(change.passed ? passing : failing, change.passed ? Ink::Green : Ink::Red).put(": ");
  page.put(fmt::format("{} [{}]", change.test, change.semantics), Ink::Bold).end_line();
  page.place(change.place, change.passed ? Ink::Green : Ink::Red,
             change.row.empty() ? "" : "in " + change.row, 0);
  page.cell("  before", 12, Ink::Dim).put(change.before).end_line();
  page.cell("  after", 12, Ink::Dim).put(change.after).end_line();
  if (!change.passed && !change.expected.empty())
    page.cell("  expected", 12, Ink::Dim).put(change.expected).end_line();
  for (const Explanation& explanation : change.explanations) page.explanation(explanation, 2);
}

void write_outcome(Page& page, const UpdateResult& result) {
  std::string standing = fmt::format("{} pass", grouped(result.passed));
  if (result.failed > 0) standing += fmt::format(", {} not", grouped(result.failed));
  standing = result.passed + result.failed == 0 ? "no test guards it" : "expectations: " + standing;
  page.blank_line();
  if (!result.accepted) {
    page.put("REFUSED", Ink::Red).put(fmt::format("  {} is unchanged; ", result.file));
    page.put(result.inconsistencies.empty() ? "" : "it would be inconsistent; ");
  } else {
    page.put(result.committed ? "COMMITTED" : "WOULD COMMIT", Ink::Green);
    page.put(fmt::format("  {}: {} asserted, {} retracted; ", result.file, grouped(result.asserted.size()),
                         grouped(result.retracted.size())));
  }
  page.put(standing).end_line();
}

}  // namespace

std::string as_text(const UpdateResult& result, const ReportOptions& options) {
  Page page(options.colour);
  write_statements(page, "- ", Ink::Red, result.retracted);
  write_statements(page, "+ ", Ink::Green, result.asserted);
  for (const Inconsistency& inconsistency : result.inconsistencies) {
    page.blank_line()
        .put("inconsistent", Ink::Red)
        .put(" under " + inconsistency.semantics, Ink::Bold)
        .end_line();
    page.explanation(inconsistency.explanation, 2);
  }
  for (const AnswerChange& change : result.answers) write_answer(page, change);
  if (result.unlisted > 0)
    page.blank_line()
        .put(fmt::format("... and {} more; --max-findings 0 lists all", grouped(result.unlisted)), Ink::Dim)
        .end_line();
  for (const Diagnostic& warning : result.warnings)
    page.blank_line().diagnostic("warning", Ink::Yellow, warning);
  for (const Diagnostic& error : result.errors) page.blank_line().diagnostic("error", Ink::Red, error);
  write_outcome(page, result);
  return page.take();
}

std::string as_json(const UpdateResult& result) {
  Json inconsistencies = Json::array();
  for (const Inconsistency& inconsistency : result.inconsistencies)
    inconsistencies.push_back(
        {{"semantics", inconsistency.semantics}, {"explanation", convert(inconsistency.explanation)}});
  Json answers = Json::array();
  for (const AnswerChange& change : result.answers) {
    Json& answer = answers.emplace_back(Json{{"test", change.test},
                                             {"semantics", change.semantics},
                                             {"file", change.place.file},
                                             {"line", change.place.line},
                                             {"query", change.query},
                                             {"expected", change.expected},
                                             {"before", change.before},
                                             {"after", change.after},
                                             {"passed_before", change.passed_before},
                                             {"passed", change.passed}});
    if (!change.row.empty()) answer["case"] = change.row;
    for (const Explanation& explanation : change.explanations)
      answer["explanations"].push_back(convert(explanation));
  }
  return dump({{"outcome", outcome_of(result)},
               {"file", result.file},
               {"asserted", result.asserted},
               {"retracted", result.retracted},
               {"counts", {{"pass", result.passed}, {"fail", result.failed}}},
               {"inconsistencies", inconsistencies},
               {"answers", answers},
               {"unlisted", result.unlisted},
               {"warnings", convert(result.warnings)},
               {"errors", convert(result.errors)}});
}

}  // namespace abide
