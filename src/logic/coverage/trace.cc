#include "logic/coverage/trace.h"

#include <absl/container/node_hash_map.h>

#include "logic/explain/conflict.h"
#include "logic/reason/answers.h"

namespace abide::logic {
namespace {

// A rule without one of its conditions and without those that need its variables, and that condition alone.
struct Halves {
  Rule others;
  Rule alone;
  Slots known;  // once the others have run
  std::optional<Join> others_join;
  std::optional<Join> alone_join;

  Halves(Store& store, const Rule& rule, std::size_t condition, const Slots& seed)
      : others(rule), alone(rule) {
    Bound bound(rule);
    for (const Slot slot : seed) {
      if (slot != Join::kAny) bound.add(slot);
    }
    const Literal* const deciding = deciding_literal(rule, condition);
    const auto runnable = bound.close(rule, [&](const Literal& literal) {
      return literal.condition != condition || (&literal != deciding && literal.kind != Literal::Kind::Total);
    });
    others.body.clear();
    alone.body.clear();
    for (const Literal& literal : rule.body) {
      const bool runs = std::ranges::count(runnable, &literal) > 0;
      if (runs || literal.condition == condition) (runs ? others : alone).body.push_back(literal);
    }
    for (Slot slot = 0; slot < rule.registers.size(); ++slot)
      known.push_back(bound[slot] ? slot : Join::kAny);
    // The condition may be what guards the others against a fault.
    others_join.emplace(store, others, Join::Start{.seed = seed, .overlooks = true});
    alone_join.emplace(store, alone, Join::Start{.seed = known, .forgiving = true});
  }
};

class Tracer {
 public:
  Tracer(World& world, Semantics semantics, RuleCoverage& coverage)
      : world_(world),
        store_(world.store),
        rules_(store_.rules),
        founded_(semantics == Semantics::WellFounded),
        coverage_(coverage) {
    find_open();
  }

  void follow(const Rule& start) {
    follow_conditions(start, {});
    while (!waiting_.empty()) {
      const FactKey next = std::move(waiting_.back());
      waiting_.pop_back();
      for (const Rule* rule : rules_.rules_for(next.first)) {
        if (rule->role <= Rule::Role::Choice) credit_instances(*rule, next.second);
        if (rule->role != Rule::Role::Context) follow_conditions(*rule, next.second);
      }
    }
  }

 private:
  static constexpr std::size_t kMostMadeUp = 200;

  // By component: whether it or one below has a goal that is not met. Nothing else is worth following.
  void find_open() {
    open_.assign(rules_.components(), false);
    for (ComponentId component = 0; component < open_.size(); ++component) {
      for (const PredicateId member : rules_.members(component)) {
        const Aggregate* aggregate = rules_.aggregate(member);
        bool open = open_[component] || (aggregate != nullptr && leads_to_goal(aggregate->tuples));
        for (const Rule* rule : rules_.rules_for(member)) {
          open = open || coverage_.is_open(*rule) ||
                 std::ranges::any_of(rule->body, [&](const Literal& literal) {
                   return literal.condition != Literal::kImplied && literal.reads_relation() &&
                          leads_to_goal(literal.predicate);
                 });
        }
        open_[component] = open;
      }
    }
    found_open_at_ = coverage_.progress();
    steps_ = 0;
  }

  bool leads_to_goal(PredicateId predicate) const { return open_[rules_.component(predicate)]; }

  void step() {
    if (++steps_ > rules_.rules().size() && found_open_at_ != coverage_.progress()) find_open();
  }

  void credit_instances(const Rule& rule, TupleView pattern) {
    if (!coverage_.lacks_variety(*rule.statement)) return;
    const Slots seed = seed_for(rule, pattern);
    Join& join =
        wholes_.try_emplace({&rule, seed}, store_, rule, Join::Start{.seed = seed, .forgiving = true})
            .first->second;
    join.run(pattern, [&] {
      if (founded_ && !join.is_certain()) {
        coverage_.was_unknown(*rule.statement);
      } else if (can_hold(join)) {
        coverage_.applied(rule, join.registers());
      }
      return coverage_.lacks_variety(*rule.statement);
    });
  }

  void follow_conditions(const Rule& rule, TupleView pattern) {
    const Slots seed = seed_for(rule, pattern);
    for (std::size_t number = 0; number < rule.conditions.size(); ++number) {
      const Condition& condition = *rule.conditions[number];
      const Literal& deciding = *deciding_literal(rule, number);
      const auto goes_on = [&] { return deciding.reads_relation() && leads_to_goal(deciding.predicate); };
      if (!goes_on() && !coverage_.never_failed_alone(condition)) continue;
      Halves& halves = halves_.try_emplace({&rule, number, seed}, store_, rule, number, seed).first->second;
      Join& others = *halves.others_join;
      others.run(pattern, [&] {
        step();
        if (coverage_.never_failed_alone(condition) && can_fail_alone(halves))
          coverage_.failed_alone(condition);
        if (goes_on()) demand(deciding, halves);
        return goes_on() || coverage_.never_failed_alone(condition);
      });
    }
  }

  void demand(const Literal& literal, const Halves& halves) {
    const Join& others = *halves.others_join;
    const PredicateId predicate = literal.kind == Literal::Kind::Total
                                      ? rules_.aggregate(literal.predicate)->tuples
                                      : literal.predicate;
    FactKey wanted{predicate, Tuple(rules_.arity(predicate))};
    for (std::size_t i = 0; i < literal.keys().size(); ++i) {
      if (halves.known[literal.slots[i]] != Join::kAny)
        wanted.second[i] = others.registers()[literal.slots[i]];
    }
    // A fact holds whatever its rules say.
    const Row row = store_[predicate].find(wanted.second);
    if ((row != kNoRow && store_[predicate].state(row).given) || demanded_.contains(wanted) ||
        (!founded_ && !can_hold(others)))
      return;
    // `n(X + 1) :- n(X)` would ask for ever smaller numbers.
    const bool is_made_up =
        row == kNoRow && rules_.is_recursive(halves.others, literal) && makes_values(halves.others);
    if (is_made_up && ++made_up_ > kMostMadeUp) return;
    demanded_.insert(waiting_.emplace_back(std::move(wanted)));
    store_.budget.limit(demanded_.size(), "atoms", *others.rule().statement);
  }

  bool can_fail_alone(Halves& halves) {
    const Join& others = *halves.others_join;
    Join& alone = *halves.alone_join;
    std::vector<Circuit::Conjunction> ways;
    const bool may_fail = alone.run(others.registers(), [&] {
      if (founded_ || alone.is_certain()) return false;
      residual().write_body(alone, ways.emplace_back());
      return true;
    });
    if (!may_fail || founded_) return may_fail && others.is_certain();
    return can_hold(others, ways.empty() ? 0 : -residual().circuit.any_of(std::move(ways)));
  }

  // Whether one model has the instance's conditions, and the literal if that is not 0.
  bool can_hold(const Join& instance, int literal = 0) {
    constexpr std::size_t kModelsKept = 64;
    if (literal == 0 && instance.is_certain()) return true;
    std::vector<int> assumed;
    residual().write_body(instance, assumed);
    if (literal != 0) assumed.push_back(literal);
    const auto satisfies = [&](const Model& model) {
      return std::ranges::all_of(
          assumed, [&](int one) { return std::abs(one) < std::ssize(model) && holds_in(model, one); });
    };
    if (std::ranges::any_of(models_, satisfies)) return true;
    std::optional<Model> model = world_.search().models.find(assumed);
    if (model) models_.push_front(std::move(*model));
    if (models_.size() > kModelsKept) models_.pop_back();
    return model.has_value();
  }

  Residual& residual() {
    Residual& found = world_.search().residual;
    if (!std::exchange(has_searched_, true)) found.forget_totals();
    return found;
  }

  World& world_;
  Store& store_;
  const RuleSet& rules_;
  bool founded_;
  RuleCoverage& coverage_;
  std::vector<bool> open_;
  std::uint64_t found_open_at_ = 0;
  std::size_t steps_ = 0;
  std::size_t made_up_ = 0;
  absl::flat_hash_set<FactKey> demanded_;
  std::vector<FactKey> waiting_;
  absl::node_hash_map<std::pair<const Rule*, Slots>, Join> wholes_;
  absl::node_hash_map<std::tuple<const Rule*, std::size_t, Slots>, Halves> halves_;
  std::deque<Model> models_;
  bool has_searched_ = false;
};

// Then the answer depends on the constraints that cause it, and not on the query.
void trace_inconsistency(World& world, RuleCoverage& coverage) {
  for (const Rule* constraint : world.store.rules.constraints()) {
    if (world.store[constraint->head].size() == 0 || world.store[constraint->head].truth(0) != Truth::True)
      continue;
    if (!constraint->statement->head) coverage.applied(*constraint->statement);
    // There is no model to search, so only what is certain counts.
    Tracer(world, Semantics::WellFounded, coverage).follow(*constraint);
  }
  if (world.constraint_that_is(Truth::True) != nullptr) return;
  for (const ConflictingRule& rule : find_conflict(world.store)) coverage.applied(*rule.statement);
}

}  // namespace

void trace_coverage(World& world, Semantics semantics, const Expectation& expectation,
                    RuleCoverage& coverage) {
  world.store.budget.restart();
  if (!world.is_consistent(semantics)) {
    trace_inconsistency(world, coverage);
    return;
  }
  Tracer tracer(world, semantics, coverage);
  tracer.follow(world.store.rules.query(expectation.query.goal));
  if (const auto* other = std::get_if<Query>(&expectation.expected))
    tracer.follow(world.store.rules.query(other->goal));
}

}  // namespace abide::logic
