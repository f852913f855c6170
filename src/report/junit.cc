#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/coverage.h"
#include "report/report.h"
#include "report/text.h"

namespace abide {
namespace {

// XML cannot hold control characters at all, so they are spelled out first.
std::string escape(std::string_view text) {
  std::string escaped;
  for (const std::string_view line : split(text, '\n')) {
    if (line.data() != text.data()) escaped += '\n';
    for (const char c : printable(line)) {
      escaped += std::string_view("<>&\"").contains(c) ? fmt::format("&#{};", static_cast<int>(c))
                                                       : std::string(1, c);
    }
  }
  return escaped;
}

struct TestCase {
  std::string name;
  std::string group;
  Place place;
  std::vector<Annotation> properties;
  std::string outcome;  // failure, error, skipped, or empty for a pass
  std::string message;
  std::string details;
};

TestCase from_check(const Check& check, const FailOn& fail_on) {
  TestCase test{
      check.title(), subject_name(check.subject, check.segment), {check.file, check.line}, check.annotations};
  Page page(false);
  if (check.reason) page.diagnostic(to_string(check.verdict), Ink::Plain, *check.reason);
  write_findings(page, check);
  for (const Diagnostic& warning : check.warnings) page.diagnostic("warning", Ink::Plain, warning);
  test.details = page.take();
  test.message = check.reason ? check.reason->message : describe_counts(check);
  const auto failure = std::ranges::find(check.findings, Verdict::Fail, &Finding::verdict);
  if (failure != check.findings.end()) test.message += ": " + failure->message;
  if (check.verdict == Verdict::Error) {
    test.outcome = "error";
  } else if (check.verdict == Verdict::Fail || fail_on.tripped_by(check)) {
    test.outcome = "failure";
  } else if (check.verdict != Verdict::Pass) {
    test.outcome = "skipped";
  }
  return test;
}

TestCase from_diagnostic(const Diagnostic& diagnostic, std::string_view severity, std::string outcome) {
  Page page(false);
  page.diagnostic(severity, Ink::Plain, diagnostic);
  return {fmt::format("reading {}", diagnostic.place.file),
          "abide",
          diagnostic.place,
          {},
          std::move(outcome),
          diagnostic.message,
          page.take()};
}

std::string element(const TestCase& test) {
  std::string xml =
      fmt::format(R"(    <testcase name="{}" classname="{}" file="{}" line="{}">)", escape(test.name),
                  escape(test.group), escape(test.place.file), test.place.line) +
      '\n';
  if (!test.properties.empty()) xml += "      <properties>\n";
  for (const Annotation& property : test.properties) {
    xml += fmt::format("        <property name=\"{}\" value=\"{}\"/>\n", escape(property.key),
                       escape(property.value));
  }
  if (!test.properties.empty()) xml += "      </properties>\n";
  if (!test.outcome.empty()) {
    xml += fmt::format("      <{0} message=\"{1}\">{2}</{0}>\n", test.outcome, escape(test.message),
                       escape(test.details));
  } else if (!test.details.empty()) {
    xml += fmt::format("      <system-out>{}</system-out>\n", escape(test.details));
  }
  return xml + "    </testcase>\n";
}

}  // namespace

std::string as_junit(const Result& result, const ReportOptions& options) {
  std::vector<TestCase> tests;
  tests.reserve(result.checks.size());
  for (const Check& check : result.checks) tests.push_back(from_check(check, options.fail_on));
  for (const Diagnostic& warning : result.warnings)
    tests.push_back(from_diagnostic(warning, "warning", options.fail_on.warning ? "failure" : "skipped"));
  for (const Diagnostic& error : result.errors) tests.push_back(from_diagnostic(error, "error", "error"));
  for (const std::string& line : result.coverage ? shortfalls(*result.coverage) : std::vector<std::string>())
    tests.push_back({.name = "coverage of " + line.substr(0, line.find(':')),
                     .group = "abide",
                     .outcome = "failure",
                     .message = line});
  const auto count = [&](std::string_view outcome) {
    return std::ranges::count(tests, outcome, &TestCase::outcome);
  };
  const std::string totals = fmt::format(R"(name="abide" tests="{}" failures="{}" errors="{}" skipped="{}")",
                                         tests.size(), count("failure"), count("error"), count("skipped"));
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n", totals);
  for (const TestCase& test : tests) xml += element(test);
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace abide
