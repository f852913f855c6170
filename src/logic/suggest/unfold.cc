#include "logic/explain/reading.h"
#include "logic/suggest/sketch.h"

namespace abide::logic {
namespace {

class Unfolder {
 public:
  Unfolder(const RuleSet& rules, const Domains& domains, const Aim& aim, Dice& dice)
      : rules_(rules),
        domains_(domains),
        aim_(aim),
        dice_(dice),
        sharing_(dice.one_of(std::array{1.0, 1.0, 1.0, 0.8, 0.4})),
        care_(dice.one_of(std::array{0.0, 0.3, 0.6, 0.9})) {}

  std::optional<Sketch> run() {
    std::vector<const Rule*> branches;
    for (const Rule& rule : rules_.rules()) {
      if (rule.statement == aim_.statement &&
          (rule.role <= Rule::Role::Choice || (rule.role == Rule::Role::Constraint && !rule.statement->head)))
        branches.push_back(&rule);
    }
    if (branches.empty()) return std::nullopt;
    const Rule& rule = *dice_.one_of(branches);
    const Unknowns slots = enter(rule, {});
    sketch_.goal = {rule.head, pick(slots, rule.head_slots)};
    if (rule.role == Rule::Role::Constraint) {
      const auto asked = std::ranges::find_if(rule.body, [&](const Literal& literal) {
        return literal.kind <= Literal::Kind::Not && !rules_.is_helper(literal.predicate);
      });
      sketch_.goal =
          asked != rule.body.end() ? Sketch::Atom{asked->predicate, pick(slots, asked->slots)} : any_atom();
    }
    unfold_body(rule, slots, aim_.fails ? aim_.condition : nullptr, true);
    return clashed_ ? std::nullopt : std::optional(std::move(sketch_));
  }

 private:
  static constexpr std::size_t kMostCells = 5000;
  static constexpr int kMostDepth = 200;
  static constexpr int kMostRecursion = 3;
  static constexpr std::int64_t kMostElements = 100;

  static Unknowns pick(const Unknowns& slots, std::span<const Slot> wanted) {
    Unknowns cells;
    for (const Slot slot : wanted) cells.push_back(slots[slot]);
    return cells;
  }

  Sketch::Atom any_atom() {
    Sketch::Atom atom{0};
    while (atom.arguments.size() < rules_.arity(0)) atom.arguments.push_back(sketch_.add(nullptr));
    return atom;
  }

  bool can_equal(Unknown cell, Term value) const {
    return !value || !sketch_[cell].value || sketch_[cell].value == value;
  }

  void unify(Unknown kept, Unknown other) {
    Sketch::Cell& into = sketch_[kept];
    Sketch::Cell& from = sketch_[other];
    clashed_ = clashed_ || !can_equal(kept, from.value);
    into = {into.same_as,
            into.value ? into.value : from.value,
            into.domain != nullptr ? into.domain : from.domain,
            into.name ? into.name : from.name,
            into.placed || from.placed,
            into.is_new || from.is_new};
    from.same_as = into.same_as;
  }

  // A cell for each slot. The head's first ones are given.
  Unknowns enter(const Rule& rule, const Unknowns& head) {
    Unknowns slots;
    for (Slot slot = 0; slot < rule.registers.size(); ++slot)
      slots.push_back(sketch_.add(&domains_.of(rule, slot), rule.registers[slot]));
    for (const Variable& variable : rule.variables) sketch_[slots[variable.slot]].name = variable.name;
    for (std::size_t i = 0; i < head.size(); ++i) unify(head[i], slots[rule.head_slots[i]]);
    clashed_ = clashed_ || sketch_.cells.size() > kMostCells || depth_ > kMostDepth;
    return slots;
  }

  // Atoms go first, so that the rest finds their values in place.
  void unfold_body(const Rule& rule, const Unknowns& slots, const Condition* failing, bool aimed) {
    ++depth_;
    for (const int turn : {0, 1, 2}) {
      for (const Literal& literal : rule.body) {
        const bool implied = literal.condition == Literal::kImplied;
        const bool decides = !implied && &literal == deciding_literal(rule, literal.condition);
        const bool fails = decides && rule.conditions[literal.condition] == failing;
        const bool is_atom = literal.kind == Literal::Kind::Atom;
        const int own_turn = is_atom && !fails ? 0 : (literal.kind <= Literal::Kind::Not ? 2 : 1);
        if (own_turn == turn && !clashed_ && (!is_atom || !implied))
          take(literal, pick(slots, literal.slots), !fails, aimed,
               aimed && decides && rule.conditions[literal.condition] == aim_.condition);
      }
    }
    --depth_;
  }

  void take(const Literal& literal, Unknowns cells, bool holds, bool aimed, bool tight) {
    switch (literal.kind) {
      case Literal::Kind::Atom:
      case Literal::Kind::Not:
        holds == (literal.kind == Literal::Kind::Atom) ? make_true({literal.predicate, cells})
                                                       : make_false({literal.predicate, cells});
        break;
      case Literal::Kind::Compare: compare(cells[0], literal.comparisons[0], cells[1], holds, tight); break;
      case Literal::Kind::Range:
        if (holds) compare(cells[0], Comparison::GreaterEqual, cells[1], true, false);
        compare(cells[0], Comparison::LessEqual, cells[2], holds, tight);
        break;
      case Literal::Kind::Total: {
        const Unknown value = total(literal, cells, aimed);
        const bool within = holds != literal.negated;
        const std::size_t broken = dice_.below(std::max<std::size_t>(literal.bounds, 1));
        for (std::size_t i = 0; i < literal.bounds; ++i)
          compare(value, literal.comparisons[i], cells[literal.keys().size() + i], within || i != broken,
                  tight);
        break;
      }
      default:
        if (!holds)
          compare(std::exchange(cells[0], sketch_.add(nullptr)), Comparison::NotEqual,
                  static_cast<Unknown>(sketch_.cells.size() - 1), true, false);
        sketch_.formulas.push_back(
            {literal.kind == Literal::Kind::Compute ? std::optional(literal.operation) : std::nullopt,
             cells});
    }
  }

  void compare(Unknown left, Comparison comparison, Unknown right, bool holds, bool tight) {
    if (!holds) comparison = negation(comparison);
    if (comparison == Comparison::Equal) {
      unify(right, left);
    } else {
      sketch_.demands.push_back({left, comparison, right, tight});
    }
  }

  // Those whose heads can be the atom.
  std::vector<const Rule*> rules_for(const Sketch::Atom& atom) const {
    std::vector<const Rule*> fitting;
    for (const Rule* rule : rules_.rules_for(atom.predicate)) {
      bool fits = recursion_ < kMostRecursion || !rules_.is_recursive(*rule);
      for (std::size_t i = 0; i < atom.arguments.size(); ++i)
        fits = fits && can_equal(atom.arguments[i], rule->registers[rule->head_slots[i]]);
      if (fits) fitting.push_back(rule);
    }
    return fitting;
  }

  void unfold_rule(const Rule& rule, const Unknowns& slots, const Condition* failing) {
    const int deeper = rules_.is_recursive(rule) ? 1 : 0;
    recursion_ += deeper;
    unfold_body(rule, slots, failing, false);
    recursion_ -= deeper;
  }

  // So that one customer has one age.
  bool share(const Sketch::Atom& atom) {
    if (depth_ == unshared_depth_ || !dice_.chance(sharing_)) return false;
    const auto earlier = std::ranges::find_if(made_true_, [&](const Sketch::Atom& other) {
      return other.predicate == atom.predicate &&
             std::ranges::equal(atom.arguments, other.arguments, [&](Unknown own, Unknown theirs) {
               return sketch_.root(own) == sketch_.root(theirs) ||
                      (!sketch_[own].placed && can_equal(own, sketch_[theirs].value));
             });
    });
    for (std::size_t i = 0; earlier != made_true_.end() && i < atom.arguments.size(); ++i)
      unify(earlier->arguments[i], atom.arguments[i]);
    return earlier != made_true_.end();
  }

  void make_true(const Sketch::Atom& atom) {
    if (share(atom)) return;
    const std::vector<const Rule*> rules = rules_for(atom);
    const bool is_helper = rules_.is_helper(atom.predicate);
    const bool has_facts = !is_helper && rules_.program().facts(atom.predicate).size() > 0;
    const bool is_input = !is_helper && (has_facts || domains_.is_stated_by_tests(atom.predicate) ||
                                         rules_.rules_for(atom.predicate).empty());
    if (!rules.empty() && (!is_input || dice_.chance(0.7))) {
      const Rule& rule = *dice_.one_of(rules);
      unfold_rule(rule, enter(rule, atom.arguments), nullptr);
    } else if (has_facts && dice_.chance(domains_.is_reference(atom.predicate) ? 0.8 : 0.02)) {
      use_stated_fact(atom);
    } else if (is_input) {
      add_fact(atom, has_facts);
    } else {
      clashed_ = true;
    }
    made_true_.push_back(atom);
  }

  void use_stated_fact(const Sketch::Atom& atom) {
    constexpr std::size_t kMostTried = 1000;
    const Facts& facts = rules_.program().facts(atom.predicate);
    for (std::size_t tried = 0, start = dice_.below(facts.size()); tried < std::min(facts.size(), kMostTried);
         ++tried) {
      const TupleView fact = facts[(start + tried) % facts.size()];
      if (!std::ranges::equal(atom.arguments, fact,
                              [&](Unknown cell, Term value) { return can_equal(cell, value); }))
        continue;
      for (std::size_t i = 0; i < fact.size(); ++i) {
        sketch_[atom.arguments[i]].value = fact[i];
        sketch_[atom.arguments[i]].placed = true;
      }
      return;
    }
    clashed_ = true;
  }

  // It gets a key of its own, or takes the place of the stated facts that have its key.
  void add_fact(const Sketch::Atom& atom, bool has_facts) {
    sketch_.facts.push_back(atom);
    for (const Unknown cell : atom.arguments) sketch_[cell].placed = true;
    if (!has_facts || atom.arguments.empty()) return;
    sketch_[atom.arguments[0]].is_new = true;
    Sketch::Atom& rivals = sketch_.absences.emplace_back(atom);
    const bool is_setting =
        rules_.program().facts(atom.predicate).size() == 1 && sketch_[atom.arguments[0]].domain->measured;
    for (std::size_t i = is_setting ? 0 : 1; i < atom.arguments.size(); ++i)
      rivals.arguments[i] = sketch_.add(nullptr);
  }

  // Leaving things out does it for most atoms. With care, each rule is also made to miss by one condition.
  void make_false(const Sketch::Atom& atom) {
    if (!rules_.is_helper(atom.predicate)) sketch_.absences.push_back(atom);
    for (const Rule* rule : rules_for(atom)) {
      if (rule->conditions.empty() || clashed_ || !dice_.chance(care_)) continue;
      const Unknowns slots = enter(*rule, without_constants(atom, *rule));
      const std::size_t failing = dice_.below(rule->conditions.size());
      const Literal& literal = *deciding_literal(*rule, failing);
      if (literal.kind > Literal::Kind::Not || (literal.kind == Literal::Kind::Not && dice_.chance(0.5))) {
        unfold_rule(*rule, slots, rule->conditions[failing]);
        continue;
      }
      const int deeper = rules_.is_recursive(*rule) ? 1 : 0;
      recursion_ += deeper;
      take(literal, pick(slots, literal.slots), false, false, false);
      recursion_ -= deeper;
    }
  }

  // A rule that is to miss must not fix the atom's arguments.
  Unknowns without_constants(const Sketch::Atom& atom, const Rule& rule) {
    Unknowns head = atom.arguments;
    for (std::size_t i = 0; i < head.size(); ++i) {
      if (rule.registers[rule.head_slots[i]] || sketch_[head[i]].domain->measured)
        head[i] = sketch_.add(nullptr);
    }
    return head;
  }

  std::int64_t number_of_elements(const Aggregate& aggregate, const Literal& literal, const Unknowns& cells) {
    if (aggregate.function != Function::Count)
      return dice_.one_of(std::array{aggregate.function >= Function::Min ? 1 : 0, 1, 1, 1, 2});
    if (literal.bounds > 0 && dice_.chance(0.8)) {
      const Sketch::Cell& bound = sketch_[cells[aggregate.keys + dice_.below(literal.bounds)]];
      const Term near =
          bound.value || bound.domain->named.empty() ? bound.value : dice_.one_of(bound.domain->named);
      if (near.is_small_whole())
        return std::clamp<std::int64_t>(near.whole() + dice_.one_of(std::array{-1, 0, 0, 1, 1, 2}), 0,
                                        kMostElements);
    }
    return dice_.one_of(std::array{0, 1, 2, 3});
  }

  // The cell of its value.
  Unknown total(const Literal& literal, const Unknowns& cells, bool aimed) {
    const Aggregate& aggregate = *rules_.aggregate(literal.predicate);
    const std::span<const Rule* const> elements = rules_.rules_for(aggregate.tuples);
    const Unknowns keys(cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(aggregate.keys));
    const auto target = std::ranges::find_if(elements, [&](const Rule* element) {
      return aimed && std::ranges::count(element->conditions, aim_.condition) > 0;
    });
    const std::int64_t count = elements.empty() ? 0 : number_of_elements(aggregate, literal, cells);
    Unknown value =
        sketch_.add(nullptr, Term::small_whole(aggregate.function == Function::Count ? count : 0));
    const int outer_unshared = unshared_depth_;
    for (std::int64_t i = 0; i < count && !clashed_; ++i) {
      const bool is_target = i == 0 && target != elements.end() && !aim_.fails;
      const Rule& element = is_target ? **target : *dice_.one_of(elements);
      const Unknowns slots = enter(element, keys);
      unfold_body(element, slots, nullptr, is_target);
      unshared_depth_ = depth_ + 1;
      for (std::size_t place = aggregate.keys + (aggregate.function == Function::Count ? 0 : 1);
           place < element.head_slots.size(); ++place)
        sketch_[slots[element.head_slots[place]]].is_new = true;
      if (aggregate.function != Function::Count)
        value = combine(aggregate.function, i == 0, value, slots[element.head_slots[aggregate.keys]]);
    }
    if (target != elements.end() && aim_.fails)
      unfold_body(**target, enter(**target, keys), aim_.condition, true);
    unshared_depth_ = outer_unshared;
    return value;
  }

  Unknown combine(Function function, bool first, Unknown so_far, Unknown weight) {
    if (first) return weight;
    if (function >= Function::Min) {
      compare(weight, function == Function::Min ? Comparison::GreaterEqual : Comparison::LessEqual, so_far,
              true, false);
      return so_far;
    }
    const Unknown sum = sketch_.add(sketch_[weight].domain);
    sketch_.formulas.push_back({Operation::Add, {sum, so_far, weight}});
    return sum;
  }

  const RuleSet& rules_;
  const Domains& domains_;
  const Aim& aim_;
  Dice& dice_;
  double sharing_;  // how often an atom is taken to be one that is true already
  double care_;     // how often a rule is made to miss, and not just left alone
  Sketch sketch_;
  std::vector<Sketch::Atom> made_true_;
  int depth_ = 0;
  int recursion_ = 0;
  int unshared_depth_ = -1;  // the elements of an aggregate must differ
  bool clashed_ = false;
};

}  // namespace

std::optional<Sketch> unfold(const RuleSet& rules, const Domains& domains, const Aim& aim, Dice& dice) {
  return Unfolder(rules, domains, aim, dice).run();
}

}  // namespace abide::logic
