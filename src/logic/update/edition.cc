#include "logic/update/edition.h"

#include "logic/audit.h"
#include "logic/language/load.h"
#include "logic/testing/test_run.h"

namespace abide::logic {
namespace {

std::filesystem::file_time_type last_change(const std::string& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored))
    throw Error("an update may have to read this again, so it must be a regular file", {file});
  return std::filesystem::last_write_time(file, ignored);
}

// It may change how a table's cell is read, and draws a warning.
bool has_twin(const Terms& terms, Term value) {
  const Sort sort = terms.sort(value);
  return (sort == Sort::Symbol || sort == Sort::String) &&
         terms.find(sort == Sort::Symbol ? Sort::String : Sort::Symbol, terms.text(value));
}

}  // namespace

Edition::Edition(const RuleBase& base, std::string text)
    : program(load(base.files, base.options, std::move(text))),
      draft(program->sources[base.options.constants.size()]),
      stated(*program),
      options_(base.options),
      runs_(runs_of(*program, options_)),
      in_rules_(occurring_in_rules(*program)) {
  for (std::size_t i = options_.constants.size() + 1; i < program->sources.size(); ++i)
    files_.emplace_back(program->sources[i].name(), last_change(program->sources[i].name()));
  for (const Test& test : program->tests) {
    if (!test.table.empty()) files_.emplace_back(test.table, last_change(test.table));
  }
}

Reasoner& Edition::reasoner() {
  if (!reasoner_)
    reasoner_ = std::make_unique<Reasoner>(*program, options_, rules_of(*program), goals_of_tests(*program));
  return *reasoner_;
}

const std::vector<Diagnostic>& Edition::warnings() {
  if (!warnings_) warnings_ = audit(*program);
  return *warnings_;
}

Ledger Edition::judge(std::span<const Run> runs) {
  return keep_ledger(*program, [&]() -> Reasoner& { return reasoner(); }, runs);
}

bool Edition::can_take_in_place(const Rewrite& rewrite) {
  if (rewrite.changes_rules) return false;
  absl::flat_hash_map<PredicateId, std::size_t> going;
  for (const Fact& fact : rewrite.facts.retracted) ++going[fact.predicate];
  const auto is_plain = [&](const Fact& fact) {
    const bool keeps_occurring =
        fact.predicate < in_rules_.size() &&
        (in_rules_[fact.predicate] || stated.count(fact.predicate) > going[fact.predicate]);
    return keeps_occurring &&
           std::ranges::none_of(fact.tuple, [&](Term value) { return has_twin(program->terms, value); });
  };
  if (!std::ranges::all_of(rewrite.facts.retracted, is_plain) ||
      !std::ranges::all_of(rewrite.facts.asserted, is_plain))
    return false;
  try {
    warnings();
    reasoner();
    return true;
  } catch (const Error&) {
    return false;
  }
}

void Edition::require_same_files() const {
  for (const auto& [file, time] : files_) {
    if (last_change(file) != time)
      throw Error("this has changed since the rule base was loaded", {file}, "load it again");
  }
}

}  // namespace abide::logic
