#include "logic/ground/loops.h"

#include <algorithm>

namespace abide::logic {

Loops::Loops(const GroundProgram& program) : program_(program) {
  const auto each_condition = [&](const auto& visit) {
    for (GroundRuleId rule = 0; rule < program.rules(); ++rule) {
      for (const int literal : program.body(rule)) {
        if (literal > 0) visit(rule, program.head(rule), literal);
      }
    }
  };
  components_ = {program.atoms(), Grouping<std::uint32_t>(program.atoms(), [&](const auto& give) {
                   each_condition([&](GroundRuleId, int head, int atom) { give(head, atom); });
                 })};
  const auto is_cyclic = [&](int atom) { return components_.cyclic[components_.number[atom]]; };
  for (int atom = 1; atom < static_cast<int>(program.atoms()); ++atom) {
    if (is_cyclic(atom)) atoms_.push_back(atom);
  }
  if (atoms_.empty()) return;
  by_head_ = {program.atoms(), [&](const auto& give) {
                for (GroundRuleId rule = 0; rule < program.rules(); ++rule) {
                  if (is_cyclic(program.head(rule))) give(program.head(rule), rule);
                }
              }};
  users_ = {program.atoms(), [&](const auto& give) {
              each_condition([&](GroundRuleId rule, int head, int atom) {
                if (on_cycle_with(atom, head)) give(atom, rule);
              });
            }};
  sources_.assign(program.atoms(), UINT32_MAX);
  waiting_.resize(program.rules());
  suspected_.resize(program.atoms());
}

std::vector<int> Loops::unfounded(std::vector<int> suspects, IsAlive is_alive) {
  std::vector<GroundRuleId> ready;
  for (const int atom : suspects) suspected_[atom] = true;
  for (const int atom : suspects) {
    for (const GroundRuleId rule : by_head_[atom]) {
      const auto is_suspect = [&](int literal) {
        return on_cycle_with(literal, atom) && suspected_[literal];
      };
      waiting_[rule] =
          is_alive(rule) ? static_cast<std::uint32_t>(std::ranges::count_if(program_.body(rule), is_suspect))
                         : UINT32_MAX;
      if (waiting_[rule] == 0) ready.push_back(rule);
    }
  }
  for (std::size_t i = 0; i < ready.size(); ++i) {
    const int atom = program_.head(ready[i]);
    if (!suspected_[atom]) continue;
    suspected_[atom] = false;
    sources_[atom] = ready[i];
    for (const GroundRuleId user : users_[atom]) {
      if (suspected_[program_.head(user)] && --waiting_[user] == 0) ready.push_back(user);
    }
  }
  std::erase_if(suspects, [&](int atom) { return !suspected_[atom]; });
  for (const int atom : suspects) suspected_[atom] = false;
  return suspects;
}

}  // namespace abide::logic
