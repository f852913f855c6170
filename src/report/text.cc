#include "report/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "report/coverage.h"
#include "report/report.h"

namespace abide {
namespace {

constexpr std::size_t kIndent = 2;
constexpr std::size_t kVerdictWidth = 8;
// At the end of a busy recording, every window in flight is pending.
constexpr std::size_t kPendingShown = 3;

Ink ink_of(Verdict verdict) {
  if (verdict == Verdict::Pass) return Ink::Green;
  return verdict == Verdict::Fail || verdict == Verdict::Error ? Ink::Red : Ink::Yellow;
}

std::string upper(std::string_view word) {
  std::string text(word);
  for (char& c : text) c = static_cast<char>(c & ~0x20);
  return text;
}

void write_failure(Page& page, const Finding& finding) {
  page.blank_line()
      .cell("", kIndent)
      .put("failed", Ink::Red)
      .put(": ")
      .put(finding.message, Ink::Bold)
      .end_line();
  page.place(finding.spec, Ink::Red,
             finding.case_name.empty() ? "" : fmt::format("in \"{}\"", finding.case_name), kIndent);
  for (const std::string& line : finding.details) {
    const Ink changed = line.starts_with('-') ? Ink::Red : Ink::Green;
    page.cell("", kIndent + 2)
        .put(line, line.starts_with('-') || line.starts_with('+') ? changed : Ink::Plain)
        .end_line();
  }
  page.evidence(finding.evidence, kIndent + 2);
  for (const Explanation& explanation : finding.explanations) page.explanation(explanation, kIndent + 2);
  page.help(finding.help, kIndent);
}

void write_cases(Page& page, const Check& check) {
  for (const CaseCoverage& covered : check.cases) {
    const std::string matched = covered.matched == 0 && covered.exact
                                    ? "never matched"
                                    : fmt::format("matched in {}{}", covered.exact ? "" : "at least ",
                                                  counted(covered.matched, "window"));
    page.cell("", kVerdictWidth)
        .put(fmt::format("{} \"{}\": {}", covered.kind, covered.name, matched), Ink::Dim)
        .end_line();
    for (const DeadlineMargin& margin : covered.deadlines) {
      if (!margin.slowest) continue;
      const std::string where =
          covered.deadlines.size() > 1 ? fmt::format(" for `{}`", shorten(margin.link, 60)) : "";
      page.cell("", kVerdictWidth + 2)
          .put(fmt::format("slowest {} of {}{}", format_duration(*margin.slowest),
                           format_duration(margin.limit), where),
               Ink::Dim)
          .end_line();
    }
  }
}

// A column for each semantics.
void write_disagreements(Page& page, const std::vector<Disagreement>& rows) {
  std::vector<std::string> heads{"the semantics disagree"};
  std::vector<std::vector<std::string>> table;
  for (const Disagreement& row : rows) {
    std::vector<std::string>& cells = table.emplace_back(1, shorten(row.query, 60));
    for (const Disagreement::Side& side : row.answers) {
      const std::string& head = side.engine.empty() ? side.semantics : side.engine;
      if (!side.engine.empty()) heads[0] = "the answers differ";
      const auto column = static_cast<std::size_t>(std::ranges::find(heads, head) - heads.begin());
      if (column == heads.size()) heads.push_back(head);
      cells.resize(heads.size());
      cells[column] = shorten(side.actual, 60) + (side.passed ? "" : " (fails)");
    }
  }
  table.insert(table.begin(), heads);
  page.blank_line().table(table, kIndent);
}

void write_check(Page& page, const Check& check) {
  page.cell(upper(to_string(check.verdict)), kVerdictWidth, ink_of(check.verdict))
      .put(check.title(), Ink::Bold);
  page.put(fmt::format("  ({})", location(check.file, check.line)), Ink::Dim)
      .put("  ")
      .put(describe_counts(check))
      .end_line();
  if (check.verdict != Verdict::Vacuous) write_cases(page, check);
  if (check.reason)
    page.diagnostic(check.outcome.empty() ? to_string(check.verdict) : check.outcome, ink_of(check.verdict),
                    *check.reason, kIndent);
  write_findings(page, check);
  for (const Diagnostic& warning : check.warnings)
    page.blank_line().diagnostic("warning", Ink::Yellow, warning, kIndent);
  if (!check.disagreements.empty()) write_disagreements(page, check.disagreements);
  if (check.reason || !check.findings.empty() || !check.warnings.empty() || !check.disagreements.empty())
    page.blank_line();
}

void write_subject(Page& page, const Subject& subject) {
  if (subject.order.empty()) {
    page.blank_line()
        .put(subject.name, Ink::Bold)
        .put(subject.title.empty() ? "" : ": ")
        .put(subject.title)
        .end_line()
        .blank_line();
    return;
  }
  const std::string unparsed =
      subject.unparsed > 0 ? fmt::format(" ({} unparsed)", grouped(subject.unparsed)) : "";
  page.blank_line().put(subject.name, Ink::Bold);
  page.put(fmt::format(": {}{}, {}, in {} order", counted(subject.events, "event"), unparsed, subject.format,
                       subject.order));
  const Gaps& gaps = subject.gaps;
  for (const auto& [count, noun] : {std::pair{gaps.missing_parents, "missing parent"},
                                    {gaps.missing_senders, "missing sender"},
                                    {gaps.missing_spans, "missing span"},
                                    {gaps.repeated_spans, "repeated span id"}}) {
    if (count > 0) page.put("; ").put(counted(count, noun), Ink::Yellow);
  }
  page.end_line().blank_line();
}

void write_total(Page& page, const Result& result, const FailOn& fail_on) {
  constexpr std::array<std::string_view, 6> kWords{"passed",  "failed",  "pending",
                                                   "vacuous", "skipped", "not judged"};
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < kWords.size(); ++i) {
    const std::size_t count = result.count(static_cast<Verdict>(i));
    if (count > 0) parts.push_back(fmt::format("{} {}", grouped(count), kWords[i]));
  }
  std::string total =
      counted(result.checks.size(), "check") + (parts.empty() ? "" : ": " + join(parts, ", "));
  if (result.warning_count() > 0) total += "; " + counted(result.warning_count(), "warning");
  if (!result.errors.empty()) total += "; " + counted(result.errors.size(), "error");
  const ExitStatus status = exit_status(result, fail_on);
  const bool tripped = status == ExitStatus::Failed && result.verdict() != Verdict::Fail;
  if (const auto cause = fail_on.tripped_by(result); tripped && cause)
    total += fmt::format("; fails by --fail-on {}", *cause);
  if (result.coverage && result.coverage->falls_short()) total += "; fails by --min-coverage";
  const Verdict verdict = tripped ? Verdict::Fail : result.verdict();
  page.blank_line().put(status == ExitStatus::NothingDecided ? "NOTHING DECIDED" : upper(to_string(verdict)),
                        ink_of(verdict));
  page.put("  ").put(total).end_line();
}

}  // namespace

std::string describe_counts(const Check& check) {
  std::vector<std::string> parts;
  const Counts& counts = check.counts;
  for (const auto& [count, word] :
       {std::pair{counts.pass, "passed"}, {counts.fail, "failed"}, {counts.pending, "pending"}}) {
    if (count > 0) parts.push_back(fmt::format("{} {}", grouped(count), word));
  }
  return join(parts, ", ");
}

void write_findings(Page& page, const Check& check) {
  std::uint64_t hidden = check.unlisted;
  for (const Finding& finding : check.findings) {
    if (finding.verdict == Verdict::Fail) write_failure(page, finding);
  }
  std::size_t pending = 0;
  for (const Finding& finding : check.findings) {
    if (finding.verdict != Verdict::Pending) continue;
    if (pending == 0) page.blank_line();
    if (++pending > kPendingShown && check.unlisted > 0) {
      ++hidden;
      continue;
    }
    page.cell("", kIndent).put("pending", Ink::Yellow).put(": ").put(location(finding), Ink::Blue);
    page.put(": ").put(finding.message).end_line();
  }
  if (hidden == 0) return;
  page.cell("", kIndent)
      .put(fmt::format("... and {} more; --max-findings 0 lists all", grouped(hidden)), Ink::Dim)
      .end_line();
}

std::string as_text(const Result& result, const ReportOptions& options) {
  Page page(options.colour);
  auto check = result.checks.begin();
  for (const Subject& subject : result.subjects) {
    write_subject(page, subject);
    std::optional<std::string> segment;
    for (; check != result.checks.end() && check->subject == subject.name; ++check) {
      if (check->segment && check->segment != segment)
        page.blank_line().put("segment " + *check->segment, Ink::Bold).end_line();
      segment = check->segment;
      write_check(page, *check);
    }
  }
  if (result.coverage) {
    write_holes(page.blank_line(), *result.coverage);
    write_shares(page.blank_line(), *result.coverage);
  }
  for (const Diagnostic& warning : result.warnings)
    page.blank_line().diagnostic("warning", Ink::Yellow, warning);
  for (const Diagnostic& error : result.errors) page.blank_line().diagnostic("error", Ink::Red, error);
  if (!result.checks.empty() || result.errors.empty()) write_total(page, result, options.fail_on);
  return (result.log.empty() ? "" : result.log + "\n") + page.take();
}

std::string warning_as_text(const Diagnostic& warning, const ReportOptions& options) {
  Page page(options.colour);
  page.diagnostic("warning", Ink::Yellow, warning);
  return page.take();
}

std::string as_text(const Diagnostic& error, const ReportOptions& options) {
  Page page(options.colour);
  page.diagnostic("error", Ink::Red, error);
  return page.take();
}

}  // namespace abide
