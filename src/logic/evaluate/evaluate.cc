// A component runs semi-naively: each new row is joined once with the rows before it. If the component has no
// negative cycle, no choice and no unknown input, that is its model. Otherwise it gave the atoms that may be
// true, and a second pass grounds their rules and settles them.
#include "logic/evaluate/evaluate.h"

#include <absl/container/node_hash_map.h>

#include <deque>

#include "logic/evaluate/settler.h"
#include "logic/evaluate/totals.h"

namespace abide::logic {
namespace {

class Evaluation {
 public:
  explicit Evaluation(Store& store)
      : store_(store),
        rules_(store.rules),
        settler_(store),
        joined_(rules_.predicates()),
        queued_(rules_.predicates()) {}

  void run(ComponentId component) {
    const std::span<const PredicateId> members = rules_.members(component);
    if (const Aggregate* aggregate = rules_.aggregate(members[0]);
        aggregate != nullptr && aggregate->totals == members[0]) {
      compute_totals(store_, *aggregate);
      return;
    }
    const auto guesses = store_.guesses().find(component);
    bool open = rules_.cycles(component).negative || guesses != store_.guesses().end();
    each_rule(component, [&](const Rule& rule) { open = open || may_leave_unknown(rule); });
    state_ = RowState{.now = open ? Truth::Unknown : Truth::True, .ranked = !open};
    each_rule(component, [&](const Rule& rule) {
      if (std::ranges::none_of(rule.body, [&](const Literal& literal) { return feeds(rule, literal); }))
        derive_all(rule);
    });
    if (members.size() > 1 || rules_.cycles(component).positive) reach_fixpoint(members);
    // A guess may need atoms of the component that are off its own cycle.
    for (std::uint64_t before = UINT64_MAX;
         guesses != store_.guesses().end() && std::exchange(before, store_.derived) != store_.derived;) {
      for (const Rule& guess : guesses->second) derive_all(guess);
      reach_fixpoint(members);
    }
    if (open) settle(component);
  }

 private:
  static constexpr std::size_t kBuffered = 512;

  template <class Visit>
  void each_rule(ComponentId component, const Visit& visit) const {
    for (const PredicateId member : rules_.members(component)) {
      for (const Rule* rule : rules_.rules_for(member)) visit(*rule);
    }
  }

  bool feeds(const Rule& rule, const Literal& literal) const {
    return literal.kind == Literal::Kind::Atom && rules_.is_recursive(rule, literal);
  }

  bool may_leave_unknown(const Rule& rule) const {
    if (rule.role == Rule::Role::Choice || rule.role == Rule::Role::Context)
      return rule.role == Rule::Role::Choice;
    return std::ranges::any_of(rule.body, [&](const Literal& literal) {
      if (!literal.reads_relation()) return false;
      return store_[literal.kind == Literal::Kind::Total ? rules_.aggregate(literal.predicate)->tuples
                                                         : literal.predicate]
                 .unknown() > 0;
    });
  }

  // `run` is given the sink for its join.
  template <class Run>
  void derive(const Join& join, const Run& run) {
    const Rule& rule = join.rule();
    Relation& head = store_[rule.head];
    if (buffer_.size() < kBuffered * head.arity()) buffer_.resize(kBuffered * head.arity());
    Term* free = buffer_.data();
    std::size_t count = 0;
    const auto flush = [&] {
      store_.derived -= head.size();
      head.insert_all(buffer_.data(), std::exchange(count, 0), state_);
      store_.budget.limit(store_.derived += head.size(), "atoms", *rule.statement);
      free = buffer_.data();
    };
    run([&] {
      free = join.write_head(free);
      if (++count == kBuffered) flush();
      return true;
    });
    if (count > 0) flush();
  }

  void derive_all(const Rule& rule) {
    Join join(store_, rule, {.heads_only = true});
    derive(join, [&](Join::Sink sink) { join.run({}, sink); });
  }

  void enqueue(PredicateId predicate) {
    if (queued_[predicate] || joined_[predicate] == store_[predicate].size()) return;
    queued_[predicate] = true;
    queue_.push_back(predicate);
  }

  void reach_fixpoint(std::span<const PredicateId> members) {
    absl::node_hash_map<const Literal*, Join> joins;
    for (const PredicateId member : members) enqueue(member);
    for (std::uint32_t stage = 1; !queue_.empty(); ++stage) {
      const PredicateId grown = queue_.front();
      queue_.pop_front();
      queued_[grown] = false;
      if (store_.rounds > 0 && stage > store_.rounds) {
        store_.cut_short = true;
        continue;
      }
      const Row begin = std::exchange(joined_[grown], store_[grown].size());
      for (const auto& [rule, fed] : rules_.uses(grown)) {
        if (!feeds(*rule, *fed)) continue;
        auto known = joins.find(fed);
        if (known == joins.end())
          known = joins.try_emplace(fed, store_, *rule, Join::Start{fed->slots, fed, true}).first;
        Join& join = known->second;
        const auto limit = [&](const Literal& other) {
          if (!feeds(*rule, other)) return kNoRow;
          return other.predicate == grown && &other < fed ? begin : joined_[other.predicate];
        };
        Relation& head = store_[rule->head];
        const Row first = head.size();
        derive(join,
               [&](Join::Sink sink) { join.run_rows(store_[grown], begin, joined_[grown], limit, sink); });
        if (head.size() > first && state_.ranked) head.mark_stage(first, stage);
        enqueue(rule->head);
      }
    }
  }

  void settle(ComponentId component) {
    for (const PredicateId member : rules_.members(component)) {
      for (Row row = 0; row < store_[member].size(); ++row) {
        if (!store_[member].state(row).given) settler_.add_candidate({member, row});
      }
    }
    each_rule(component, [&](const Rule& rule) {
      Join join(store_, rule);
      const Relation& head = store_[rule.head];
      join.run({}, [&] {
        settler_.add_instance(
            join, head.find_by([&](std::size_t i) { return join.registers()[rule.head_slots[i]]; }));
        return true;
      });
    });
    settler_.settle(component);
  }

  Store& store_;
  const RuleSet& rules_;
  Settler settler_;
  RowState state_{};  // of new rows
  std::vector<Term> buffer_;
  std::vector<Row> joined_;  // for each predicate, the rows that have been followed up
  std::vector<bool> queued_;
  std::deque<PredicateId> queue_;
};

}  // namespace

void evaluate(Store& store) {
  Evaluation evaluation(store);
  for (ComponentId component = 0; component < store.rules.components(); ++component)
    evaluation.run(component);
}

}  // namespace abide::logic
