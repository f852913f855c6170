#include "logic/search/models.h"

#include <absl/container/flat_hash_map.h>

namespace abide::logic {

Models::Models(const GroundProgram& program, bool stable, const Budget& budget, const Statement& culprit)
    : program_(program), budget_(budget), culprit_(culprit), true_(solver_.new_variable()) {
  solver_.add({true_});
  if (stable && loops_.emplace(program).atoms().empty()) loops_.reset();
}

// Returns a variable that is true exactly when the body is: `as`, if that is given.
int Models::encode_body(GroundRuleId rule, int as) {
  const std::span<const int> body = program_.body(rule);
  if (as == 0 && body.size() <= 1) return body.empty() ? true_ : variable(body[0]);
  std::vector<int> clause{as != 0 ? as : solver_.new_variable()};
  for (const int literal : body) {
    solver_.add({-clause[0], variable(literal)});
    clause.push_back(-variable(literal));
  }
  solver_.add(clause);
  return clause[0];
}

void Models::encode() {
  const std::size_t first_atom = variables_.size();
  const auto first_rule = static_cast<GroundRuleId>(bodies_.size());
  while (variables_.size() < program_.atoms()) variables_.push_back(solver_.new_variable());
  bodies_.resize(program_.rules());
  std::vector<int> clause;
  const Grouping<GroundRuleId> by_head(program_.atoms() - first_atom, [&](const auto& give) {
    for (GroundRuleId rule = first_rule; rule < program_.rules(); ++rule) {
      if (program_.head(rule) != GroundProgram::kNothing) give(program_.head(rule) - first_atom, rule);
    }
  });
  for (std::size_t atom = first_atom; atom < program_.atoms(); ++atom) {
    const std::span<const GroundRuleId> rules = by_head[atom - first_atom];
    const int head = variables_[atom];
    if (rules.size() == 1 && !program_.is_choice(rules[0])) {
      bodies_[rules[0]] = encode_body(rules[0], head);
      continue;
    }
    clause = {-head};
    for (const GroundRuleId rule : rules) {
      clause.push_back(bodies_[rule] = encode_body(rule, 0));
      if (!program_.is_choice(rule)) solver_.add({-bodies_[rule], head});
    }
    solver_.add(clause);
  }
  for (GroundRuleId rule = first_rule; rule < program_.rules(); ++rule) {
    if (program_.head(rule) != GroundProgram::kNothing) continue;
    clause.clear();
    for (const int literal : program_.body(rule)) clause.push_back(-variable(literal));
    solver_.add(clause);
  }
}

std::optional<Model> Models::find(std::span<const int> assumptions, std::span<const int> wishes) {
  encode();
  // With any assumption, the solver skips trivial guesses that would ignore the wishes.
  std::vector<int> assumed{true_};
  for (const int literal : assumptions) assumed.push_back(variable(literal));
  for (const int literal : wishes) solver_.prefer(variable(literal));
  std::optional<Model> model;
  sat::Outcome outcome{};
  do {
    model.reset();
    outcome = solver_.solve(assumed, budget_.deadline());
    if (outcome != sat::Outcome::Satisfied) break;
    model.emplace(variables_.size());
    for (std::size_t atom = 1; atom < variables_.size(); ++atom)
      (*model)[atom] = solver_.holds(variables_[atom]);
  } while (loops_ && rule_out_loops(*model));
  for (const int literal : wishes) solver_.forget(variable(literal));
  if (outcome == sat::Outcome::OutOfTime)
    budget_.time_out("the search among the models of this rule", culprit_);
  return model;
}

// Each cycle among the unfounded atoms gets a formula of its own, which is much stronger than one for all.
bool Models::rule_out_loops(const Model& model) {
  const auto applies = [&](GroundRuleId rule) {
    return std::ranges::all_of(program_.body(rule), [&](int literal) { return holds_in(model, literal); });
  };
  std::vector<int> suspects;
  std::ranges::copy_if(loops_->atoms(), std::back_inserter(suspects), [&](int atom) { return model[atom]; });
  const std::vector<int> unfounded = loops_->unfounded(std::move(suspects), applies);
  absl::flat_hash_map<int, std::uint32_t> places;
  for (const int atom : unfounded) places.emplace(atom, places.size());
  const Components cycles(unfounded.size(), Grouping<std::uint32_t>(unfounded.size(), [&](const auto& give) {
                            for (const int atom : unfounded) {
                              for (const GroundRuleId user : loops_->users(atom)) {
                                if (places.contains(program_.head(user)) && applies(user))
                                  give(places[program_.head(user)], places[atom]);
                              }
                            }
                          }));
  std::vector<std::vector<int>> formulas(cycles.size());
  for (const int atom : unfounded) {
    const std::uint32_t cycle = cycles.number[places[atom]];
    if (!cycles.cyclic[cycle]) continue;
    std::vector<int>& outside = formulas[cycle];
    if (outside.empty()) outside.push_back(-solver_.new_variable());
    solver_.add({-variable(atom), -outside[0]});
    for (const GroundRuleId rule : loops_->rules_for(atom)) {
      const auto inside = [&](int literal) {
        return places.contains(literal) && cycles.number[places[literal]] == cycle;
      };
      if (std::ranges::none_of(program_.body(rule), inside)) outside.push_back(bodies_[rule]);
    }
  }
  for (const std::vector<int>& outside : formulas) {
    if (!outside.empty()) solver_.add(outside);
  }
  return !unfounded.empty();
}

}  // namespace abide::logic
