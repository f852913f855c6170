#include <fmt/core.h>

#include "report/coverage.h"
#include "report/report.h"

namespace abide {
namespace {

void write(Page& page, const Place& place, std::string_view severity, const std::string& message) {
  const std::string column = place.column > 0 ? fmt::format(":{}", place.column) : "";
  page.put(fmt::format("{}{}: {}: {}", place.file.empty() ? "abide" : location(place.file, place.line),
                       column, severity, message))
      .end_line();
}

void write(Page& page, std::string_view severity, const Diagnostic& diagnostic,
           const std::string& prefix = {}) {
  write(page, diagnostic.place, severity, prefix + diagnostic.message);
  if (!diagnostic.help.empty()) write(page, diagnostic.place, "note", diagnostic.help);
}

// Editors know files and lines, so an ordinal goes into the message.
std::string ordinal_prefix(const Spot& spot) { return spot.by_ordinal ? ordinal(spot) + ": " : ""; }

void write(Page& page, const Explanation& explanation) {
  if (!explanation.file.empty()) write(page, {explanation.file, explanation.line}, "note", explanation.text);
  for (const Explanation& reason : explanation.because) write(page, reason);
}

void write(Page& page, const Check& check, const Finding& finding) {
  if (finding.breaks_rule) {
    for (const std::string& line : broken_rule_lines(finding.spec, finding)) page.put(line).end_line();
    write(page, finding.spec, "note", finding.message);
    return;
  }
  const bool failed = finding.verdict == Verdict::Fail;
  const Place place =
      finding.event > 0 || finding.spec.file.empty() ? Place{finding.file, finding.line} : finding.spec;
  write(page, place, failed ? "error" : "note",
        fmt::format("{}: {}{}{}", check.title(), failed ? "" : "pending: ", ordinal_prefix(finding),
                    finding.message));
  if (finding.mismatch) {
    if (finding.file != finding.spec.file) write(page, {finding.file, finding.line}, "note", "in this case");
    for (const Explanation& explanation : finding.explanations) write(page, explanation);
    return;
  }
  if (!failed || finding.case_name.empty()) return;
  write(page, finding.spec, "note",
        fmt::format("in \"{}\"{}", finding.case_name, finding.event > 0 ? "" : ", on " + finding.file));
  for (const Evidence& item : finding.evidence) {
    if (item.event != finding.event || item.file != finding.file)
      write(page, {item.file, item.line}, "note", ordinal_prefix(item) + item.role);
  }
  if (!finding.help.empty()) write(page, finding.spec, "note", finding.help);
}

}  // namespace

std::string as_gcc(const Result& result) {
  Page page(false);
  for (const Check& check : result.checks) {
    const std::string prefix =
        fmt::format("{} on {}: ", check.title(), subject_name(check.subject, check.segment));
    if (check.reason)
      write(page, check.verdict == Verdict::Error ? "error" : "warning", *check.reason, prefix);
    for (const Finding& finding : check.findings) write(page, check, finding);
    if (check.unlisted > 0)
      write(page, {check.file, check.line}, "note",
            fmt::format("{}{} more are not listed", prefix, check.unlisted));
    for (const Diagnostic& warning : check.warnings) write(page, "warning", warning);
  }
  if (result.coverage) {
    for (const CoverageGoal& goal : result.coverage->goals) {
      if (goal.hits == 0) write(page, {goal.file, goal.line}, "note", goal.hint);
    }
    for (const std::string& line : shortfalls(*result.coverage))
      write(page, Place(), "error", "coverage of " + line);
  }
  for (const Diagnostic& warning : result.warnings) write(page, "warning", warning);
  for (const Diagnostic& error : result.errors) write(page, "error", error);
  return page.take();
}

}  // namespace abide
