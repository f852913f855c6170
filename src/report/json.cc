// docs/commands.md describes these keys.
#include "report/json.h"

#include "base/value.h"
#include "report/coverage.h"
#include "report/report.h"

namespace abide {
namespace {

using abide::convert;

constexpr int kFormat = 1;

Json convert(const std::string& text) { return text; }
Json convert(const Diagnostic& diagnostic);
Json convert(const Evidence& evidence);
Json convert(const Annotation& annotation);
Json convert(const Finding& finding);
Json convert(const DeadlineMargin& margin);
Json convert(const CaseCoverage& coverage);
Json convert(const Check& check);
Json convert(const Subject& subject);
Json convert(const AttributeSummary& attribute);
Json convert(const NameSummary& name);
Json convert(const BehaviorSummary& behavior);
Json convert(const RuleSummary& rule) {
  return {{"name", rule.name}, {"file", rule.file}, {"line", rule.line}};
}
Json convert(const PredicateSummary& predicate) {
  return {{"name", predicate.signature},
          {"facts", predicate.facts},
          {"rules", predicate.rules},
          {"recursion", predicate.recursion}};
}
Json convert(const Disagreement& disagreement);
Json convert(const AggregateValue& value);
Json convert(const QueryAnswer& answer);

template <class T>
Json convert(const std::vector<T>& items) {
  Json list = Json::array();
  for (const T& item : items) list.push_back(convert(item));
  return list;
}

Json convert(const Place& place) {
  return {{"file", place.file},
          {"line", place.line},
          {"column", place.column},
          {"width", place.width},
          {"text", place.text}};
}

Json convert(const Diagnostic& diagnostic) {
  Json json{{"message", diagnostic.message}};
  if (!diagnostic.place.file.empty()) json.update(convert(diagnostic.place));
  if (!diagnostic.help.empty()) json["help"] = diagnostic.help;
  return json;
}

void add_spot(Json& json, const Spot& spot) {
  json["file"] = spot.file;
  if (spot.line > 0) json["line"] = spot.line;
  if (spot.event > 0) json["event"] = spot.event;
  if (!spot.id.empty()) json["id"] = spot.id;
}

Json convert(const Evidence& evidence) {
  Json json{{"role", evidence.role}};
  add_spot(json, evidence);
  if (!evidence.text.empty()) json["text"] = evidence.text;
  return json;
}

Json convert(const Annotation& annotation) { return {{"key", annotation.key}, {"value", annotation.value}}; }

Json convert(const Finding& finding) {
  Json json{{"verdict", to_string(finding.verdict)}, {"message", finding.message}};
  add_spot(json, finding);
  if (!finding.case_name.empty()) json["case"] = finding.case_name;
  if (!finding.spec.file.empty()) json["spec"] = convert(finding.spec);
  json["evidence"] = convert(finding.evidence);
  if (!finding.help.empty()) json["help"] = finding.help;
  if (!finding.details.empty()) json["details"] = finding.details;
  if (finding.mismatch)
    json.update(Json{{"expected", finding.mismatch->expected}, {"actual", finding.mismatch->actual}});
  if (!finding.explanations.empty()) json["explanations"] = convert(finding.explanations);
  return json;
}

Json convert(const Disagreement& disagreement) {
  Json answers = Json::array();
  for (const Disagreement::Side& side : disagreement.answers)
    answers.push_back({{"semantics", side.semantics},
                       {"engine", side.engine.empty() ? "abide" : side.engine},
                       {"expected", side.expected},
                       {"actual", side.actual},
                       {"passed", side.passed}});
  return {{"query", disagreement.query}, {"answers", answers}};
}

Json convert(const DeadlineMargin& margin) {
  return {{"link", margin.link},
          {"line", margin.line},
          {"limit_ns", margin.limit.count()},
          {"slowest_ns", margin.slowest ? Json(margin.slowest->count()) : Json()}};
}

Json convert(const CaseCoverage& coverage) {
  return {{"kind", coverage.kind},
          {"name", coverage.name},
          {"line", coverage.line},
          {"annotations", convert(coverage.annotations)},
          {"matched", coverage.matched},
          {"exact", coverage.exact},
          {"deadlines", convert(coverage.deadlines)}};
}

Json convert(const Check& check) {
  Json json{{"kind", check.kind},
            {"name", check.name},
            {"file", check.file},
            {"line", check.line},
            {"subject", check.subject}};
  if (check.segment) json["segment"] = *check.segment;
  if (!check.semantics.empty()) json["semantics"] = check.semantics;
  if (!check.semantics.empty()) json["engine"] = check.engine.empty() ? "abide" : check.engine;
  if (!check.outcome.empty()) json["outcome"] = check.outcome;
  if (!check.disagreements.empty()) json["disagreements"] = convert(check.disagreements);
  json["verdict"] = to_string(check.verdict);
  if (check.reason) json["reason"] = convert(*check.reason);
  json["counts"] = {
      {"pass", check.counts.pass}, {"fail", check.counts.fail}, {"pending", check.counts.pending}};
  json["findings"] = convert(check.findings);
  json.update(Json{{"unlisted", check.unlisted},
                   {"cases", convert(check.cases)},
                   {"annotations", convert(check.annotations)},
                   {"warnings", convert(check.warnings)}});
  return json;
}

Json convert(const Subject& subject) {
  return {{"name", subject.name},
          {"format", subject.format},
          {"order", subject.order},
          {"events", subject.events},
          {"unparsed", subject.unparsed},
          {"missing_parents", subject.gaps.missing_parents},
          {"missing_senders", subject.gaps.missing_senders},
          {"missing_spans", subject.gaps.missing_spans},
          {"repeated_spans", subject.gaps.repeated_spans}};
}

Json convert(const AttributeSummary& attribute) {
  return {{"key", attribute.key}, {"count", attribute.count}, {"example", attribute.example}};
}

Json convert(const NameSummary& name) {
  Json json{{"name", name.name}, {"count", name.count}};
  if (!name.attributes.empty()) json["attributes"] = convert(name.attributes);
  return json;
}

Json convert(const BehaviorSummary& behavior) {
  Json cases = convert(behavior.cases);
  for (Json& listed : cases) {
    for (const char* key : {"matched", "exact", "deadlines"}) listed.erase(key);
  }
  return {{"name", behavior.name},
          {"line", behavior.line},
          {"annotations", convert(behavior.annotations)},
          {"trigger", behavior.trigger ? Json(*behavior.trigger) : Json()},
          {"window", behavior.window},
          {"cases", cases}};
}

Json convert(const AggregateValue& value) {
  using Kind = AggregateValue::Kind;
  Json json{{"expression", value.expression}, {"value", nullptr}};
  if (value.kind == Kind::Number || value.kind == Kind::Boolean)
    json["value"] = Json::parse(value.text, nullptr, false);
  if (json["value"].is_discarded() || value.kind == Kind::Text) json["value"] = value.text;
  if (value.kind == Kind::Set) json["value"] = convert(value.members);
  if (value.kind == Kind::Time) json.update(Json{{"value", value.time.count()}, {"unit", "ns"}});
  return json;
}

Json convert(const QueryAnswer& answer) {
  Json json{{"subject", answer.subject}};
  if (answer.segment) json["segment"] = *answer.segment;
  json["count"] = answer.count;
  json["matches"] = convert(answer.matches);
  json["aggregates"] = convert(answer.aggregates);
  return json;
}

}  // namespace

// A text log may hold bytes that are not UTF-8.
std::string dump(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

Json convert(const Explanation& explanation) {
  Json json{{"text", explanation.text}};
  if (!explanation.file.empty()) json.update(Json{{"file", explanation.file}, {"line", explanation.line}});
  if (!explanation.because.empty()) json["because"] = convert(explanation.because);
  return json;
}

Json convert(const std::vector<Diagnostic>& diagnostics) { return convert<Diagnostic>(diagnostics); }

std::string one_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string as_json(const Result& result) {
  Json json{{"format", kFormat}, {"verdict", to_string(result.verdict())}};
  json["checks"] = convert(result.checks);
  json.update(Json{{"subjects", convert(result.subjects)},
                   {"warnings", convert(result.warnings)},
                   {"errors", convert(result.errors)}});
  if (result.coverage) json["coverage"] = convert(*result.coverage);
  if (!result.log.empty()) json["log"] = result.log;
  return dump(json);
}

std::string as_json(const SpecSummary& summary) {
  if (summary.rule_base) {
    return dump({{"file", summary.file},
                 {"predicates", convert(summary.rule_base->predicates)},
                 {"tests", convert(summary.rule_base->tests)},
                 {"warnings", convert(summary.warnings)}});
  }
  return dump({{"file", summary.file},
               {summary.rules ? "rules" : "behaviors",
                summary.rules ? convert(*summary.rules) : convert(summary.behaviors)},
               {"warnings", convert(summary.warnings)}});
}

std::string as_json(const TraceSummary& summary) {
  return dump({{"file", summary.subject.name},
               {"format", summary.subject.format},
               {"records", summary.records},
               {"unparsed", summary.subject.unparsed},
               {"time", convert(summary.time_fields)},
               {"name", convert(summary.name_fields)},
               {"timeline", convert(summary.timeline_fields)},
               {"order", summary.subject.order},
               {"steps_back", summary.steps_back},
               {"length_ns", summary.length ? Json(summary.length->count()) : Json()},
               {"timelines", convert(summary.timelines)},
               {"events", convert(summary.names)},
               {"under_other_names", summary.under_other_names},
               {"warnings", convert(summary.warnings)}});
}

std::string as_json(const QueryResult& result) {
  return dump({{"answers", convert(result.answers)}, {"warnings", convert(result.warnings)}});
}

}  // namespace abide
