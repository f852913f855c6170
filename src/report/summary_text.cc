// The text of `inspect` and `query`.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/page.h"
#include "report/report.h"

namespace abide {
namespace {

constexpr std::size_t kNamesShown = 40;
constexpr std::size_t kAttributesShown = 30;
constexpr std::size_t kTimelinesShown = 12;

std::string finish(Page& page, const std::vector<Diagnostic>& warnings) {
  for (const Diagnostic& warning : warnings) page.blank_line().diagnostic("warning", Ink::Yellow, warning);
  return page.take();
}

void write_fact(Page& page, std::string_view name, const std::string& value) {
  page.put("  ").cell(name, 11, Ink::Dim).put(value).end_line();
}

std::string fields(const std::vector<std::string>& keys, std::string_view otherwise) {
  return keys.empty() ? std::string(otherwise) : join(keys, ", else ");
}

std::string list_timelines(const std::vector<NameSummary>& timelines) {
  std::vector<std::string> parts;
  for (const NameSummary& timeline :
       std::span(timelines).first(std::min(timelines.size(), kTimelinesShown))) {
    parts.push_back(fmt::format("{} ({})", shorten(timeline.name, 60), grouped(timeline.count)));
  }
  if (timelines.size() > parts.size())
    parts.push_back(fmt::format("and {} more", grouped(timelines.size() - parts.size())));
  return join(parts, ", ");
}

void write_name(Page& page, const NameSummary& name, const std::vector<std::string>& roles) {
  page.put(fmt::format("{:>11}  ", grouped(name.count))).put(shorten(name.name, 140), Ink::Bold).end_line();
  std::vector<AttributeSummary> attributes = name.attributes;
  std::erase_if(attributes, [&](const AttributeSummary& attribute) {
    return std::ranges::any_of(roles, [&](const std::string& role) {
      return attribute.key == role || attribute.key == "attr." + role;
    });
  });
  const std::size_t more = attributes.size() - std::min(attributes.size(), kAttributesShown);
  attributes.resize(attributes.size() - more);
  std::size_t width = 0;
  for (const AttributeSummary& attribute : attributes) width = std::max(width, columns(attribute.key));
  for (const AttributeSummary& attribute : attributes) {
    page.cell("", 15)
        .cell("_." + attribute.key, std::min<std::size_t>(width, 40) + 3, Ink::Blue)
        .put(" ")
        .put(attribute.example);
    if (attribute.count < name.count) page.put(fmt::format("  (in {})", grouped(attribute.count)), Ink::Dim);
    page.end_line();
  }
  if (more > 0) page.cell("", 15).put(fmt::format("... and {} more", grouped(more)), Ink::Dim).end_line();
}

void write_annotations(Page& page, const std::vector<Annotation>& annotations, std::size_t indent) {
  for (const Annotation& annotation : annotations) {
    page.cell("", indent).put(fmt::format("@{} = {}", annotation.key, annotation.value), Ink::Dim).end_line();
  }
}

void write_rule_base(Page& page, const RuleBaseSummary& base) {
  page.put(base.contents).end_line().blank_line();
  std::vector<std::vector<std::string>> rows{{"predicate", "facts", "rules", "recursion", "example"}};
  for (const PredicateSummary& predicate : base.predicates)
    rows.push_back({predicate.signature, grouped(predicate.facts), grouped(predicate.rules),
                    predicate.recursion, predicate.example});
  page.table(rows, 2);
  page.blank_line();
  for (const RuleSummary& test : base.tests)
    page.put("  test ")
        .put(test.name, Ink::Bold)
        .put("  ")
        .put(location(test.file, test.line), Ink::Dim)
        .end_line();
}

}  // namespace

std::string as_text(const TraceSummary& summary, const ReportOptions& options) {
  Page page(options.colour);
  const Subject& subject = summary.subject;
  page.put(subject.name, Ink::Bold).end_line();
  write_fact(page, "format", subject.format);
  write_fact(
      page, "records",
      grouped(summary.records) +
          (summary.records != subject.events ? fmt::format(" ({})", counted(subject.events, "event")) : "") +
          (subject.unparsed > 0 ? fmt::format(" ({} unparsed)", grouped(subject.unparsed)) : ""));
  const std::string length = summary.length ? ", over " + format_duration(*summary.length) : "";
  write_fact(page, "time",
             summary.time_fields.empty()
                 ? "none"
                 : fmt::format("{}: {}{}", fields(summary.time_fields, ""), summary.clock, length));
  write_fact(page, "name", fields(summary.name_fields, "none, so every event is named `event`"));
  write_fact(page, "timeline", fields(summary.timeline_fields, "none, so it is the file's name"));
  write_fact(page, "order",
             subject.order + (summary.steps_back > 0 ? fmt::format("; the file steps back {}",
                                                                   counted(summary.steps_back, "time"))
                                                     : ""));
  write_fact(page, "timelines", list_timelines(summary.timelines));
  page.blank_line();
  std::vector<std::string> roles = summary.name_fields;
  roles.insert(roles.end(), summary.time_fields.begin(), summary.time_fields.end());
  std::uint64_t unlisted = summary.under_other_names;
  for (std::size_t i = 0; i < summary.names.size(); ++i) {
    if (i < kNamesShown) write_name(page, summary.names[i], roles);
    if (i >= kNamesShown) unlisted += summary.names[i].count;
  }
  if (unlisted > 0)
    page.put(fmt::format("{:>11}  under other names; --format json lists more", grouped(unlisted)), Ink::Dim)
        .end_line();
  return finish(page, summary.warnings);
}

std::string as_text(const SpecSummary& summary, const ReportOptions& options) {
  Page page(options.colour);
  page.put(summary.file, Ink::Bold).put(": ");
  if (summary.rule_base) {
    write_rule_base(page, *summary.rule_base);
    return finish(page, summary.warnings);
  }
  page.put(summary.rules ? counted(summary.rules->size(), "rule")
                         : counted(summary.behaviors.size(), "behavior"))
      .end_line();
  for (const RuleSummary& rule : summary.rules.value_or(std::vector<RuleSummary>()))
    page.put("  ")
        .put(rule.name)
        .put(fmt::format("  ({})", location(rule.file, rule.line)), Ink::Dim)
        .end_line();
  for (const BehaviorSummary& behavior : summary.behaviors) {
    page.blank_line()
        .put(behavior.name, Ink::Bold)
        .put(fmt::format("  (line {})", behavior.line), Ink::Dim)
        .end_line();
    write_annotations(page, behavior.annotations, 2);
    if (behavior.trigger) write_fact(page, "when", *behavior.trigger);
    write_fact(page, "window", behavior.window);
    for (const CaseCoverage& listed : behavior.cases) {
      write_fact(page, listed.kind, listed.name);
      write_annotations(page, listed.annotations, 13);
    }
  }
  return finish(page, summary.warnings);
}

std::string as_text(const QueryResult& result, const ReportOptions& options) {
  Page page(options.colour);
  for (const QueryAnswer& answer : result.answers) {
    for (const std::vector<Evidence>& match : answer.matches) {
      page.evidence(match, 0);
      if (match.size() > 1) page.blank_line();
    }
    const bool partial = answer.aggregates.empty() && answer.matches.size() < answer.count;
    page.put(subject_name(answer.subject, answer.segment), Ink::Bold)
        .put(": " + counted(answer.count, "match"));
    page.put(partial ? fmt::format(", of which {} are listed", grouped(answer.matches.size())) : "")
        .end_line();
    for (const AggregateValue& value : answer.aggregates) {
      const bool is_set = value.kind == AggregateValue::Kind::Set;
      page.put("  " + value.expression + " = ")
          .put(is_set ? "{" + join(value.members, ", ") + "}" : value.text, Ink::Bold)
          .end_line();
    }
  }
  return finish(page, result.warnings);
}

}  // namespace abide
