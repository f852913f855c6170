#include "logic/rules_support.h"

#include "base/text.h"
#include "report/report.h"

namespace abide::testing {
namespace {

std::string inquire_as_text(const logic::Inquiry& inquiry, const std::string& rules,
                            const std::string& semantics) {
  const Workspace files;
  try {
    const logic::RuleBase base{{files.write("r.lp", rules)},
                               {.semantics = {*logic::semantics_named(semantics)}}};
    std::string text = as_text(logic::inquire(base, inquiry), {});
    for (std::size_t at = 0; (at = text.find(files.path(""))) != std::string::npos;)
      text.erase(at, files.path("").size());
    return text;
  } catch (const Error& error) {
    return "line " + std::to_string(error.diagnostic().place.line) + ": " + error.what();
  }
}

}  // namespace

std::string answer_to(const std::string& goal, const std::string& rules, const std::string& semantics) {
  std::string text = inquire_as_text({.goal = goal}, rules, semantics);
  if (text.starts_with("line ")) return text;
  std::vector<std::string> bindings;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with("  ")) bindings.emplace_back(trim(line));
  }
  return bindings.empty() ? text.substr(0, text.find_first_of(" \n")) : join(bindings, "; ");
}

std::string told_why(const std::string& goal, const std::string& rules, const std::string& semantics) {
  return inquire_as_text({.goal = goal, .lists = false, .explanation_lines = 100}, rules, semantics);
}

Result run_rule_tests(const std::string& rules, const logic::Options& options) {
  const Workspace files;
  return check({.files = {files.write("r.lp", rules)}, .rules = options});
}

}  // namespace abide::testing
