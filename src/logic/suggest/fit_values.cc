// Values start out like those that the program has. For a demand that is not met, one value behind it is
// moved in growing steps until the comparison turns, and then back by halves. That finds a boundary through
// any formula that only rises or only falls, such as an age from a date of birth.
#include <numeric>

#include "logic/suggest/sketch.h"

namespace abide::logic {
namespace {

class Fitter {
 public:
  Fitter(Sketch& sketch, Program& program, Domains& domains, Dice& dice, bool odd, std::size_t first_name)
      : sketch_(sketch),
        terms_(program.terms),
        calculator_(program.terms, program.division),
        domains_(domains),
        dice_(dice),
        odd_(odd),
        fine_(odd && dice.chance(0.3)),
        first_name_(first_name),
        inputs_(sketch.cells.size()) {}

  bool run() {
    constexpr int kMostRepairs = 30;
    if (!order_formulas()) return false;
    for (const Unknown cell : free_) choose(cell);
    compute();
    for (int repairs = 0; !all_met(); ++repairs) {
      std::vector<const Sketch::Demand*> unmet;
      for (const Sketch::Demand& demand : sketch_.demands) {
        if (!is_met(demand)) unmet.push_back(&demand);
      }
      if (repairs == kMostRepairs || !repair(*dice_.one_of(unmet))) return false;
    }
    for (const Sketch::Demand& demand : sketch_.demands) {
      for (const Unknown cell : demand.tight ? inputs_of(demand) : std::vector<Unknown>())
        tighten(demand, cell);
    }
    return true;
  }

 private:
  // A cell is computed by its first formula. Another one becomes a demand for the same value.
  bool order_formulas() {
    std::vector<bool> computed(sketch_.cells.size());
    for (Sketch::Formula& formula : sketch_.formulas) {
      Unknown result = sketch_.root(formula.cells[0]);
      if (computed[result] || sketch_[result].value) {
        sketch_.demands.push_back({result, Comparison::Equal, sketch_.add(nullptr)});
        result = sketch_.demands.back().right;
        computed.push_back(false);
      }
      computed[formula.cells[0] = result] = true;
    }
    inputs_.resize(computed.size());
    for (Unknown cell = 0; cell < computed.size(); ++cell) {
      if (computed[cell] || sketch_.root(cell) != cell || sketch_[cell].value ||
          sketch_[cell].domain == nullptr)
        continue;
      free_.push_back(cell);
      inputs_[cell] = {cell};
    }
    for (auto next = sketch_.formulas.begin(); next != sketch_.formulas.end(); ++next) {
      const auto ready = std::find_if(next, sketch_.formulas.end(), [&](const Sketch::Formula& formula) {
        return std::none_of(formula.cells.begin() + 1, formula.cells.end(),
                            [&](Unknown cell) { return computed[sketch_.root(cell)]; });
      });
      if (ready == sketch_.formulas.end()) return false;
      std::iter_swap(next, ready);
      computed[next->cells[0]] = false;
      for (const Unknown operand : std::span(next->cells).subspan(1))
        add_inputs(operand, inputs_[next->cells[0]]);
    }
    return true;
  }

  void add_inputs(Unknown cell, std::vector<Unknown>& to) const {
    for (const Unknown input : inputs_[sketch_.root(cell)]) {
      if (std::ranges::count(to, input) == 0) to.push_back(input);
    }
  }

  std::vector<Unknown> inputs_of(const Sketch::Demand& demand) const {
    std::vector<Unknown> inputs;
    add_inputs(demand.left, inputs);
    add_inputs(demand.right, inputs);
    return inputs;
  }

  bool can_move(Unknown cell) const { return sketch_[cell].domain->measured || sketch_[cell].domain->dated; }

  void choose(Unknown number) {
    Sketch::Cell& cell = sketch_[number];
    const bool is_new =
        !can_move(number) && dice_.chance(cell.domain->is_subject || cell.is_new ? 0.97 : 0.3);
    cell.value = is_new ? Term() : domains_.usual_value(*cell.domain, dice_);
    for (std::size_t name = first_name_; !cell.value; ++name) {
      const Term value = domains_.new_value(*cell.domain, cell.name, name);
      if (std::ranges::none_of(free_, [&](Unknown other) {
            return sketch_[other].value == value && sketch_[other].domain == cell.domain;
          }))
        cell.value = value;
    }
  }

  // A fault leaves a cell without a value.
  void compute() {
    for (const Sketch::Formula& formula : sketch_.formulas) {
      Tuple operands;
      for (const Unknown cell : std::span(formula.cells).subspan(1)) operands.push_back(sketch_[cell].value);
      Term& result = sketch_[formula.cells[0]].value;
      result = {};
      if (std::ranges::count(operands, Term()) == 0)
        result = formula.operation ? calculator_.apply(*formula.operation, operands)
                                   : calculator_.compound(operands);
    }
  }

  std::optional<Comparison> standing(const Sketch::Demand& demand) const {
    const Term left = sketch_[demand.left].value;
    const Term right = sketch_[demand.right].value;
    return left && right ? std::optional(outcome(terms_.order(left, right))) : std::nullopt;
  }

  bool is_met(const Sketch::Demand& demand) const {
    const auto now = standing(demand);
    return now && accepts(demand.comparison, *now);
  }

  bool all_met() const {
    return std::ranges::all_of(sketch_.demands, [&](const Sketch::Demand& demand) { return is_met(demand); });
  }

  void set(Unknown cell, Term value) {
    sketch_[cell].value = value;
    compute();
  }

  // Returns whether there is such a value.
  bool move(Unknown cell, Term from, std::int64_t steps) {
    const Domain& domain = *sketch_[cell].domain;
    Term value = calculator_.apply(
        Operation::Add,
        std::array{from, calculator_.apply(Operation::Multiply,
                                           std::array{terms_.whole(steps), domains_.step(domain, fine_)})});
    const Term zero = Term::small_whole(0);
    if (value && !odd_ && !domain.has_negatives && terms_.order(value, zero) < 0) value = zero;
    if (value) set(cell, value);
    return static_cast<bool>(value);
  }

  // Moves the cell to the last value for which `stays` holds, or one step past it. Otherwise it is left
  // alone.
  bool find_edge(Unknown cell, std::int64_t direction, bool past, absl::FunctionRef<bool()> stays) {
    const Term from = sketch_[cell].value;
    const std::int64_t farthest = std::int64_t{1} << (sketch_[cell].domain->dated ? 16 : 44);
    std::int64_t inside = 0;
    std::int64_t outside = 1;
    for (;; inside = std::exchange(outside, 2 * outside)) {
      if (outside > farthest || !move(cell, from, direction * outside)) {
        set(cell, from);
        return false;
      }
      if (!stays()) break;
    }
    while (outside - inside > 1) {
      const std::int64_t middle = std::midpoint(inside, outside);
      move(cell, from, direction * middle);
      (stays() ? inside : outside) = middle;
    }
    return move(cell, from, direction * (past ? outside : inside));
  }

  // Returns false if nothing can be done about it.
  bool repair(const Sketch::Demand& demand) {
    const std::vector<Unknown> inputs = inputs_of(demand);
    if (inputs.empty()) return false;
    const Unknown cell = dice_.one_of(inputs);
    const Term from = sketch_[cell].value;
    const std::int64_t first = dice_.chance(0.5) ? 1 : -1;
    for (const std::int64_t direction : {first, -first}) {
      // From "less" it may come to "equal", and then to "greater".
      for (int turns = 0; turns < 2 && can_move(cell) && standing(demand); ++turns) {
        if (!find_edge(cell, direction, true,
                       [&, was = standing(demand)] { return standing(demand) == was; }))
          break;
        if (!is_met(demand)) continue;
        if (!demand.tight && dice_.chance(0.5)) loosen(demand, cell, direction);
        return true;
      }
      set(cell, from);
    }
    choose(cell);
    compute();
    return true;
  }

  // Otherwise every value would lie on its boundary.
  void loosen(const Sketch::Demand& demand, Unknown cell, std::int64_t direction) {
    const Term edge = sketch_[cell].value;
    move(cell, edge,
         direction *
             dice_.one_of(sketch_[cell].domain->dated ? std::array{30, 400, 2000} : std::array{1, 5, 100}));
    if (!is_met(demand)) set(cell, edge);
  }

  void tighten(const Sketch::Demand& demand, Unknown cell) {
    const Term from = sketch_[cell].value;
    for (const std::int64_t direction : {1, -1}) {
      if (can_move(cell) && find_edge(cell, direction, false, [&] { return is_met(demand); }) && all_met())
        return;
      set(cell, from);
    }
  }

  Sketch& sketch_;
  Terms& terms_;
  Calculator calculator_;
  Domains& domains_;
  Dice& dice_;
  bool odd_;
  bool fine_;
  std::size_t first_name_;
  std::vector<Unknown> free_;
  std::vector<std::vector<Unknown>> inputs_;  // by cell, the free ones that it is computed from
};

}  // namespace

bool fit_values(Sketch& sketch, Program& program, Domains& domains, Dice& dice, bool odd,
                std::size_t first_name) {
  return Fitter(sketch, program, domains, dice, odd, first_name).run();
}

}  // namespace abide::logic
