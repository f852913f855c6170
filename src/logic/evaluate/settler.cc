#include "logic/evaluate/settler.h"

#include "logic/ground/well_founded.h"

namespace abide::logic {

void Settler::add_candidate(AtomId atom) {
  std::vector<int>& numbers = numbers_[atom.predicate];
  if (atom.row >= numbers.size()) numbers.resize(store_[atom.predicate].size());
  numbers[atom.row] = program_.new_atom();
  candidates_.push_back(atom);
  at_least_.push_back(Truth::False);
}

bool Settler::add_instance(const Join& instance, Row head) {
  const Rule& rule = instance.rule();
  const int atom = number(rule.head, head);
  if (atom == 0 || at_least_[atom - 1] == Truth::True) return false;
  bool vague = rule.role == Rule::Role::Choice;
  body_.clear();
  instance.each_unknown([&](const Literal& literal, Row row) {
    const int other = number(literal.predicate, row);
    if (other != 0) body_.push_back(literal.kind == Literal::Kind::Not ? -other : other);
    vague = vague || (other == 0 && rule.role != Rule::Role::Context);
  });
  if (body_.empty()) {
    const Truth given = vague ? Truth::Unknown : Truth::True;
    if (std::exchange(at_least_[atom - 1], given) == given) return true;
  }
  program_.add(atom, body_, vague);
  store_.budget.limit(program_.rules(), "ground rules", *rule.statement);
  return at_least_[atom - 1] != Truth::True;
}

void Settler::settle(ComponentId component) {
  const bool cuts_loops = store_.rules.cycles(component).positive && !store_.self_support();
  const std::vector<Truth> model =
      program_.literals() > 0 ? well_founded_model(program_, cuts_loops) : std::vector<Truth>();
  for (std::size_t i = 0; i < candidates_.size(); ++i) {
    Relation& relation = store_[candidates_[i].predicate];
    RowState state = relation.state(candidates_[i].row);
    state.now = model.empty() ? at_least_[i] : model[i + 1];
    relation.set_state(candidates_[i].row, state);
  }
  clear();
}

void Settler::clear() {
  for (const AtomId atom : candidates_) numbers_[atom.predicate][atom.row] = 0;
  candidates_.clear();
  at_least_.clear();
  program_ = {};
}

}  // namespace abide::logic
