#include "logic/explain/conflict.h"

#include "logic/reason/answers.h"

namespace abide::logic {
namespace {

constexpr std::size_t kAlways = SIZE_MAX;
constexpr std::size_t kNever = SIZE_MAX - 1;

// A minimal set of groups without a model. `group_of` has a number, `kAlways` or `kNever` for each ground
// rule. Nothing if the first one found has more than `most`.
std::vector<std::size_t> minimal_groups(const Store& store, const Residual& residual,
                                        const std::vector<std::size_t>& group_of, std::size_t groups,
                                        std::size_t most) {
  const GroundProgram& whole = residual.program;
  GroundProgram switched;
  const int first_switch = static_cast<int>(whole.atoms());
  while (switched.atoms() < whole.atoms() + groups) switched.new_atom();
  std::vector<int> open;
  for (std::size_t group = 0; group < groups; ++group)
    switched.add(open.emplace_back(first_switch + static_cast<int>(group)), {}, true);
  for (GroundRuleId rule = 0; rule < whole.rules(); ++rule) {
    std::vector<int> body(whole.body(rule).begin(), whole.body(rule).end());
    std::vector<int> off;
    if (group_of[rule] < kNever)
      off.push_back(-body.emplace_back(first_switch + static_cast<int>(group_of[rule])));
    if (group_of[rule] != kNever) switched.add(whole.head(rule), body, whole.is_choice(rule));
    if (group_of[rule] != kAlways && whole.head(rule) != GroundProgram::kNothing)
      switched.add(whole.head(rule), off, true);
  }
  Models models(switched, !store.self_support(), store.budget, residual.culprit());
  std::vector<int> needed;
  const auto conflicts = [&] {
    std::vector<int> assumed = needed;
    assumed.insert(assumed.end(), open.begin(), open.end());
    if (models.find(assumed)) return false;
    std::erase_if(open, [&](int on) { return !models.blames(on); });
    return true;
  };
  if (!conflicts() || open.size() > most) return {};
  while (!open.empty()) {
    const int tried = open.back();
    open.pop_back();
    if (!conflicts()) needed.push_back(tried);
  }
  std::vector<std::size_t> found(needed.size());
  std::ranges::transform(needed, found.rbegin(),
                         [&](int on) { return static_cast<std::size_t>(on - first_switch); });
  return found;
}

}  // namespace

int goal_literal(Store& store, Residual& residual, const Rule& query, TupleView pattern) {
  std::vector<Circuit::Conjunction> bodies;
  residual.forget_totals();
  Join join(store, query, {.seed = seed_for(query, pattern)});
  join.run(pattern, [&] {
    residual.write_body(join, bodies.emplace_back());
    return true;
  });
  return residual.circuit.any_of(std::move(bodies));
}

std::vector<ConflictingRule> find_conflict(Store& store, const Rule* query, TupleView pattern) {
  constexpr std::size_t kMostSearched = 2000;
  constexpr std::size_t kMostShown = 100;
  std::vector<std::pair<GroundRuleId, Instance>> instances;
  Residual residual(store, [&](GroundRuleId rule, const Join& instance) {
    if (instance.rule().role != Rule::Role::Helper)
      instances.emplace_back(rule, Instance{&instance.rule(), instance.registers()});
  });
  if (query != nullptr)
    residual.program.add(GroundProgram::kNothing,
                         std::array{-goal_literal(store, residual, *query, pattern)});
  std::vector<const Statement*> statements;
  std::vector<std::size_t> group_of(residual.program.rules(), kAlways);
  for (const auto& [rule, instance] : instances) {
    if (statements.empty() || statements.back() != instance.rule->statement)
      statements.push_back(instance.rule->statement);
    group_of[rule] = statements.size() - 1;
  }
  std::vector<ConflictingRule> conflict;
  absl::flat_hash_map<const Statement*, std::size_t> places;
  for (const std::size_t group : minimal_groups(store, residual, group_of, statements.size(), SIZE_MAX)) {
    places[statements[group]] = conflict.size();
    conflict.push_back({statements[group]});
  }
  std::vector<const Instance*> involved;
  for (const auto& [rule, instance] : instances) {
    group_of[rule] = places.contains(instance.rule->statement) ? involved.size() : kNever;
    if (group_of[rule] != kNever) involved.push_back(&instance);
  }
  if (involved.size() > kMostSearched) return conflict;
  for (const std::size_t group : minimal_groups(store, residual, group_of, involved.size(), kMostShown))
    conflict[places[involved[group]->rule->statement]].instances.push_back(*involved[group]);
  return conflict;
}

}  // namespace abide::logic
