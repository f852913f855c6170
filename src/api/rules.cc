#include "abide/rules.h"

#include "logic/update/session.h"
#include "logic/values/term.h"
#include "report/page.h"
#include "report/report.h"

namespace abide {
namespace {

logic::Options options_from(const RuleBaseOptions& given) {
  if (!given.division.empty() && given.division != "exact" && given.division != "integer")
    throw Error("the division is `exact` or `integer`");
  logic::Options options{.facts = given.facts,
                         .constants = given.constants,
                         .division = given.division,
                         .date_format = given.date_format};
  options.semantics = logic::require_semantics(given.semantics);
  options.max_atoms = given.max_atoms.value_or(options.max_atoms);
  options.timeout = given.timeout.value_or(options.timeout);
  return options;
}

std::optional<logic::Semantics> semantics_if_named(const std::string& name) {
  return name.empty() ? std::nullopt : std::optional(logic::require_semantics({name})[0]);
}

}  // namespace

struct RuleBase::Parts {
  logic::Session session;
};

RuleBase::RuleBase(std::vector<std::string> files, const RuleBaseOptions& options)
    : parts_(new Parts{logic::Session({std::move(files), options_from(options)})}) {
  parts_->session.evaluate();
}

RuleBase::RuleBase(RuleBase&& other) noexcept = default;
RuleBase& RuleBase::operator=(RuleBase&& other) noexcept = default;
RuleBase::~RuleBase() = default;

RuleAnswer RuleBase::ask(const std::string& goal, const std::string& semantics) {
  const Reply reply =
      parts_->session.inquire({.goal = goal, .reveals_secrets = true}, semantics_if_named(semantics));
  RuleAnswer found{reply.answer};
  const std::size_t width = reply.variables.size();
  for (std::size_t at = 0; at < reply.cells.size(); ++at) {
    if (at % width == 0) found.bindings.push_back({.unknown = at / width >= reply.true_count});
    found.bindings.back().values[reply.variables[at % width]] = reply.values[reply.cells[at]].plain;
  }
  return found;
}

Explanation RuleBase::why(const std::string& goal, const std::string& semantics) {
  const logic::Inquiry inquiry{.goal = goal, .lists = false, .explanation_lines = logic::kLinesOfWhy};
  return parts_->session.inquire(inquiry, semantics_if_named(semantics)).explanations[0];
}

UpdateResult RuleBase::update(const Transaction& transaction) { return parts_->session.update(transaction); }

void RuleBase::save() { parts_->session.save(LockedFile(parts_->session.file())); }

std::vector<Diagnostic> RuleBase::warnings() { return parts_->session.warnings(); }

std::string as_rule_string(const std::string& text) { return logic::quote_string(text); }

std::string to_text(const UpdateResult& result) { return as_text(result, {}); }

std::string to_text(const Explanation& explanation) {
  Page page(false);
  page.explanation(explanation, 0);
  return page.take();
}

}  // namespace abide
