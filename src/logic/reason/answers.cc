#include "logic/reason/answers.h"

#include <random>

namespace abide::logic {
namespace {

// Whether no two instances have the same binding.
bool binds_all(const Rule& query) {
  return query.head_slots.size() == query.variables.size() &&
         std::ranges::count(query.body, Literal::Kind::Range, &Literal::kind) == 0;
}

// Looks for a model with each goal and one without it. A model that is found settles all the goals that it
// can, and while many are open, random ones settle half of them at a time.
std::vector<Truth> truths_in_models(Search& search, const std::vector<int>& goals, bool some) {
  constexpr std::size_t kMany = 32;
  std::vector<std::array<bool, 2>> seen(goals.size());  // without and with
  std::mt19937 random(1);                               // NOLINT(cert-msc51-cpp): answers must be repeatable
  std::vector<int> wishes;
  for (const int side : {1, 0}) {
    const auto is_open = [&](std::size_t goal) {
      return !seen[goal][side] && (side == 1 || (seen[goal][1] && !some));
    };
    const auto wanted = [&](std::size_t goal) { return side == 1 ? goals[goal] : -goals[goal]; };
    bool wishing = true;
    for (std::size_t goal = 0; goal < goals.size(); ++goal) {
      if (!is_open(goal)) continue;
      wishes.clear();
      for (std::size_t other = goal + 1; wishing && other < goals.size(); ++other) {
        if (is_open(other)) wishes.push_back(wanted(other));
      }
      if (wishes.size() > kMany) {
        for (const AtomId atom : search.residual.atoms())
          wishes.push_back(search.residual.number(atom) * ((random() & 1) != 0 ? 1 : -1));
        std::ranges::reverse(wishes);
      }
      const auto model = search.models.find(std::array{wanted(goal)}, wishes);
      // A goal without a model is mostly refuted at once, and wishes would cost more than that.
      wishing = model.has_value();
      for (std::size_t other = 0; model && other < goals.size(); ++other)
        seen[other][holds_in(*model, goals[other]) ? 1 : 0] = true;
    }
  }
  std::vector<Truth> truths;
  truths.reserve(goals.size());
  for (const auto [without, with] : seen)
    truths.push_back(!with ? Truth::False : (without && !some ? Truth::Unknown : Truth::True));
  return truths;
}

class Asking {
 public:
  Asking(World& world, const Question& question)
      : world_(world),
        question_(question),
        rule_(world.store.rules.query(question.query.goal)),
        answers_{.variables = variables_of(rule_)},
        unique_(binds_all(rule_)),
        seen_(rule_.head_slots.size()) {}

  Answers run() {
    world_.store.budget.restart();
    world_.require_meaning(question_.semantics, question_.query.goal);
    if (!world_.is_consistent(question_.semantics)) return {Answer::Inconsistent, answers_.variables};
    Join join(world_.store, rule_, {.seed = seed_for(rule_, question_.pattern)});
    join.run(question_.pattern, [&] { return add(join); });
    if (!open_.empty()) search();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < answers_.truths.size(); ++i) {
      if (answers_.truths[i] == Truth::False) continue;
      ++(answers_.truths[i] == Truth::True ? answers_.true_count : answers_.unknown_count);
      if (kept < i)
        std::ranges::copy(answers_.binding(i), answers_.cells.data() + (kept * answers_.variables.size()));
      answers_.truths[kept++] = answers_.truths[i];
    }
    answers_.truths.resize(kept);
    answers_.answer = answers_.true_count > 0
                          ? Answer::True
                          : (answers_.unknown_count > 0 ? Answer::Unknown : Answer::False);
    return std::move(answers_);
  }

 private:
  bool add(const Join& instance) {
    const bool certain = instance.is_certain();
    if (certain && unique_ && question_.only_counts) return ++answers_.true_count > 0;
    const std::size_t number = unique_ ? answers_.truths.size() : seen_.insert(instance.head(), {});
    if (number == answers_.truths.size()) {
      for (const Slot slot : rule_.head_slots) answers_.cells.push_back(instance.registers()[slot]);
      answers_.truths.push_back(Truth::Unknown);
      world_.store.budget.limit(number, "answers", question_.query.goal);
    }
    if (certain) answers_.truths[number] = Truth::True;
    if (answers_.truths[number] == Truth::True || question_.semantics == Semantics::WellFounded) return true;
    Residual& residual = world_.search().residual;
    if (open_.empty()) residual.forget_totals();
    residual.write_body(instance, open_[number].emplace_back());
    return true;
  }

  void search() {
    std::erase_if(open_, [&](const auto& entry) { return answers_.truths[entry.first] == Truth::True; });
    std::vector<int> goals;
    goals.reserve(open_.size());
    for (auto& [number, bodies] : open_)
      goals.push_back(world_.search().residual.circuit.any_of(std::move(bodies)));
    const std::vector<Truth> truths = truths_in_models(world_.search(), goals, question_.query.some);
    auto truth = truths.begin();
    for (const auto& [number, bodies] : open_) answers_.truths[number] = *truth++;
  }

  World& world_;
  const Question& question_;
  const Rule& rule_;
  Answers answers_;
  bool unique_;
  Relation seen_;
  std::map<std::size_t, std::vector<Circuit::Conjunction>> open_;  // by binding
};

}  // namespace

Answers ask(World& world, const Question& question) { return Asking(world, question).run(); }

Tuple variables_of(const Rule& query) {
  Tuple names;
  for (const Variable& variable : query.variables) {
    if (variable.name) names.push_back(variable.name);
  }
  return names;
}

Slots seed_for(const Rule& rule, TupleView pattern) {
  Slots seed;
  for (std::size_t i = 0; i < pattern.size(); ++i)
    seed.push_back(pattern[i] ? rule.head_slots[i] : Join::kAny);
  return seed;
}

}  // namespace abide::logic
