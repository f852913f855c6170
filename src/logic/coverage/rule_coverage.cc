#include "logic/coverage/rule_coverage.h"

#include <fmt/core.h>

#include "base/secrets.h"
#include "logic/language/printer.h"

namespace abide::logic {
namespace {

bool only_computes(const Rule& rule, std::size_t condition) {
  if (rule.conditions[condition]->kind == Condition::Kind::Atom) return false;
  Bound bound(rule);
  bound.close(rule, [&](const Literal& literal) { return literal.condition != condition; });
  return std::ranges::any_of(rule.variables, [&](const Variable& variable) { return !bound[variable.slot]; });
}

// One that is set equal to a constant or to another cannot vary by itself.
Tuple free_variables(const Rule& rule) {
  std::vector<Variable> free = rule.variables;
  for (const Literal& literal : rule.body) {
    if (literal.kind != Literal::Kind::Compare || literal.comparisons[0] != Comparison::Equal) continue;
    for (const Slot slot : literal.slots) {
      if (std::erase_if(free, [&](const Variable& variable) { return variable.slot == slot; }) > 0) break;
    }
  }
  Tuple names;
  for (const Variable& variable : free) {
    if (variable.name) names.push_back(variable.name);
  }
  return names;
}

bool is_in_bounds_of_choice(const Rule& rule) {
  return rule.role == Rule::Role::Helper && rule.statement->is_choice() &&
         rule.conditions[0]->span.end <= rule.statement->head->span.end;
}

}  // namespace

struct RuleCoverage::Catalogue {
  struct Entry {
    const Statement* statement;
    std::vector<const Condition*> conditions;
    std::optional<Tuple> variables;  // that all its branches have. A constraint has none
  };

  Program& program;
  std::vector<Entry> entries;
  absl::flat_hash_map<const Statement*, std::size_t> statements;
  absl::flat_hash_map<const Condition*, std::size_t> conditions;

  void add(const Rule& rule, Entry& entry) {
    const bool is_element =
        rule.role == Rule::Role::Helper && rule.conditions.size() > 1 && !is_in_bounds_of_choice(rule);
    const bool is_branch = rule.role == Rule::Role::Normal || rule.role == Rule::Role::Choice;
    for (std::size_t i = 0; (is_branch || is_element) && i < rule.conditions.size(); ++i) {
      if (!only_computes(rule, i) && conditions.emplace(rule.conditions[i], conditions.size()).second)
        entry.conditions.push_back(rule.conditions[i]);
    }
    if (!is_branch) return;
    Tuple names = free_variables(rule);
    if (entry.variables)
      names.erase(std::remove_if(names.begin(), names.end(),
                                 [&](Term name) { return std::ranges::count(*entry.variables, name) == 0; }),
                  names.end());
    entry.variables = names;
  }

  std::optional<std::size_t> number(const Statement& statement) const {
    const auto found = statements.find(&statement);
    return found != statements.end() ? std::optional(found->second) : std::nullopt;
  }
};

RuleCoverage::RuleCoverage(const RuleSet& rules) {
  auto catalogue = std::make_shared<Catalogue>(Catalogue{rules.program()});
  for (const Statement& statement : rules.program().rules) {
    catalogue->statements[&statement] = catalogue->entries.size();
    catalogue->entries.push_back({&statement});
  }
  for (const Rule& rule : rules.rules()) {
    const auto number = catalogue->number(*rule.statement);
    if (number && rule.statement->head) catalogue->add(rule, catalogue->entries[*number]);
  }
  for (Catalogue::Entry& entry : catalogue->entries)
    std::ranges::sort(entry.conditions, {}, [](const Condition* condition) { return condition->span.begin; });
  statements_.resize(catalogue->entries.size());
  failed_alone_.resize(catalogue->conditions.size());
  catalogue_ = std::move(catalogue);
}

std::span<const Condition* const> RuleCoverage::conditions(const Statement& statement) const {
  return catalogue_->entries[*catalogue_->number(statement)].conditions;
}

const Generalisation& RuleCoverage::generalisation(const Statement& statement) const {
  return statements_[*catalogue_->number(statement)].values;
}

bool RuleCoverage::never_applied(const Statement& statement) const {
  const auto number = catalogue_->number(statement);
  return number && !statements_[*number].applied;
}

bool RuleCoverage::lacks_variety(const Statement& statement) const {
  const auto number = catalogue_->number(statement);
  return number && catalogue_->entries[*number].variables && !statements_[*number].values.is_complete();
}

bool RuleCoverage::never_failed_alone(const Condition& condition) const {
  const auto found = catalogue_->conditions.find(&condition);
  return found != catalogue_->conditions.end() && !failed_alone_[found->second];
}

bool RuleCoverage::is_open(const Rule& rule) const {
  return (rule.role <= Rule::Role::Choice && lacks_variety(*rule.statement)) ||
         std::ranges::any_of(rule.conditions,
                             [&](const Condition* condition) { return never_failed_alone(*condition); });
}

void RuleCoverage::applied(const Statement& statement) {
  if (!never_applied(statement)) return;
  statements_[*catalogue_->number(statement)].applied = true;
  ++progress_;
}

void RuleCoverage::applied(const Rule& rule, TupleView registers) {
  applied(*rule.statement);
  const std::size_t number = *catalogue_->number(*rule.statement);
  Tuple values;
  for (const Term name : *catalogue_->entries[number].variables)
    values.push_back(registers[std::ranges::find(rule.variables, name, &Variable::name)->slot]);
  progress_ += statements_[number].values.add(catalogue_->program.terms, values) ? 1 : 0;
}

void RuleCoverage::was_unknown(const Statement& statement) {
  statements_[*catalogue_->number(statement)].unknown = true;
}

void RuleCoverage::failed_alone(const Condition& condition) {
  failed_alone_[catalogue_->conditions.at(&condition)] = true;
  ++progress_;
}

std::vector<CoverageGoal> RuleCoverage::report() const {
  const Printer print(catalogue_->program);
  std::vector<CoverageGoal> goals;
  for (std::size_t number = 0; number < statements_.size(); ++number) {
    const auto& [statement, conditions, variables] = catalogue_->entries[number];
    const Seen& seen = statements_[number];
    const CoverageGoal whole{.file = statement->source->name(),
                             .line = statement->source->line(statement->span.begin),
                             .name = mask_secrets(print(*statement))};
    const auto add = [&](Measure measure, std::string part, bool met, std::string hint) {
      goals.push_back(
          {measure, whole.file, whole.line, whole.name, std::move(part), met ? 1U : 0U, std::move(hint)});
    };
    const char* const unmet = seen.unknown ? "no test in which it applies, only some in which that is unknown"
                                           : "no test in which it applies";
    add(Measure::Rules, "", seen.applied, statement->head ? unmet : "no test is inconsistent because of it");
    for (const Condition* condition : conditions) {
      const std::string text = mask_secrets(print(*condition));
      add(Measure::Conditions, text, !never_failed_alone(*condition),
          fmt::format("no test in which only `{}` fails", text));
    }
    if (variables)
      add(Measure::Generalisation, "", seen.values.is_complete(),
          seen.values.hint(catalogue_->program.terms, *variables));
  }
  return goals;
}

}  // namespace abide::logic
