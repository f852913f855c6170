// The interpreter's terms.
#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "temporal/interpreter.h"

namespace abide::temporal {

Interpreter::Frame::Frame(Interpreter& owner, const Site& site) : base(owner.stack_.size()), owner_(owner) {
  if (owner.depth_ >= limits::kRuleDepth)
    throw RunError{{fmt::format("calls, loops and sent events may nest at most {} deep", limits::kRuleDepth)},
                   site};
  owner.count_step(site);
  ++owner.depth_;
}

void Interpreter::count_step(const Site& site) {
  if (++steps_ > limits::kRuleSteps)
    throw RunError{{fmt::format("one event may cause at most {} calls and rounds of loops",
                                grouped(limits::kRuleSteps))},
                   site};
}

// Most operations have a constant on their right, and many have the time on their left.
template <class Result>
[[gnu::always_inline]] inline Result Interpreter::on_operands(const Term& term,
                                                              Result (&apply)(Operator, const Datum&,
                                                                              const Datum&)) {
  const Term& second = term.operands[1];
  const Datum left = term.operands[0].kind == Term::Kind::Time ? now() : evaluate(term.operands[0]);
  return at_site(term.site, [&] {
    return second.kind == Term::Kind::Constant ? apply(term.op, left, second.constant)
                                               : apply(term.op, left, evaluate(second));
  });
}

bool Interpreter::test(const Term& term) {
  using enum Term::Kind;
  switch (term.kind) {
    case Occurs: return world_.latest[term.index].time == world_.now;
    case Not: return !test(term.operands[0]);
    case And:
    case Or:
      for (const Term& part : term.operands) {
        if (test(part) == (term.kind == Or)) return term.kind == Or;
      }
      return term.kind == And;
    case Relation: {
      return on_operands(term, relate);
    }
    case Transition: {
      const Machine& machine = world_.machines[program_.symbols[term.index].machine];
      return machine.stepped == world_.now && machine.state == term.index && machine.previous == term.other;
    }
    case Past: return past(term.index, false);
    case Call: return call(term, false);
    default: return evaluate(term).truth();
  }
}

Datum Interpreter::evaluate(const Term& term) {
  using enum Term::Kind;
  switch (term.kind) {
    case Constant: return term.constant;
    case Variable: return world_.variables[term.index];
    case Time: return now();
    case Argument:
      return world_.slots[term.other].is(Datum::Kind::Void) && !term.operands.empty()
                 ? evaluate(term.operands[0])
                 : world_.slots[term.other];
    case Arithmetic: {
      return on_operands(term, calculate);
    }
    default: return at_site(term.site, [&] { return evaluate_other(term); });
  }
}

Datum Interpreter::evaluate_other(const Term& term) {
  using enum Term::Kind;
  switch (term.kind) {
    case Parameter: return stack_[frame_ + term.index];
    case TimeAlert: unsettled = true; return world_.amount(world_.now - run_->woke);
    case OwnArgument: {
      unsettled = true;
      Datum value = world_.argument(term.index);
      if (!value.is(Datum::Kind::Void)) world_.keys_seen[term.index] = 1;
      return value;
    }
    case Placed:
    case EventTime:
    case EventCount:
    case TimeInState: return of_symbol(term);
    case Negate:
      return calculate(Operator::Multiply, evaluate(term.operands[0]),
                       Datum::count(term.op == Operator::Add ? 1 : -1));
    case Step: {
      const Datum old = assign(term.operands[0], Datum::count(1), term.op);
      return term.index == 1 ? old : calculate(term.op, old, Datum::count(1));
    }
    case Item:
    case Slice:
    case NewList:
    case NewMap: return of_container(term);
    case Builtin: return call_builtin(term);
    default: return Datum::boolean(test(term));
  }
}

Datum Interpreter::of_symbol(const Term& term) {
  const Latest& latest = world_.latest[term.index];
  if (term.kind == Term::Kind::EventCount) return Datum::count(latest.count);
  if (term.kind == Term::Kind::EventTime)
    return latest.count > 0 ? world_.amount(latest.time.time_since_epoch()) : Datum::real(-1e37);
  if (term.kind == Term::Kind::Placed) {
    const Datum place = evaluate(term.operands[0]);
    return item_of(latest.places, place);
  }
  unsettled = true;
  const Machine& machine = world_.machines[program_.symbols[term.index].machine];
  return latest.count > 0 ? world_.amount(world_.now - machine.entered) : Datum::real(0);
}

Datum Interpreter::of_container(const Term& term) {
  const std::vector<Term>& operands = term.operands;
  if (term.kind == Term::Kind::Item || term.kind == Term::Kind::Slice) {
    const Datum container = evaluate(operands[0]);
    const Datum key = evaluate(operands[1]);
    return term.kind == Term::Kind::Item ? item_of(container, key)
                                         : slice_of(container, key, evaluate(operands[2]));
  }
  Datum made = term.kind == Term::Kind::NewList ? Datum::new_list() : Datum::new_map();
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Datum key = term.kind == Term::Kind::NewMap ? evaluate(operands[i++]) : Datum();
    Datum item = Datum::lasting(evaluate(operands[i]));
    (term.kind == Term::Kind::NewMap ? made.map().insert(key) : made.list().emplace_back()) = std::move(item);
  }
  return made;
}

Datum Interpreter::call_builtin(const Term& term) {
  const Frame frame(*this, term.site);
  for (const Term& argument : term.operands) stack_.push_back(evaluate(argument));
  if (term.builtin->changes) note_container_change();
  return temporal::call(*term.builtin, std::span(stack_).subspan(frame.base));
}

// Only where the call is itself a check is a failure inside it one of the rule.
bool Interpreter::call(const Term& term, bool is_check) {
  unsettled = true;
  const Datum callee = evaluate(term.operands[0]);
  if (!callee.is(Datum::Kind::Function)) {
    throw RunError{
        {fmt::format("`{}` is {}, and not a function", term.operands[0].site.quote(), describe_kind(callee)),
         "define functions in `on $INIT`, before they are called"},
        term.site};
  }
  const Function& function = callee.function();
  if (function.parameters + 1 != term.operands.size())
    throw RunError{{fmt::format("the function takes {}, and gets {}",
                                counted(function.parameters, "argument"), term.operands.size() - 1)},
                   term.site};
  const Frame frame(*this, term.site);
  for (const Term& argument : std::span(term.operands).subspan(1)) stack_.push_back(evaluate(argument));
  const std::size_t outer = std::exchange(frame_, frame.base);
  Run aside{.woke = run_->woke};
  const bool held = run(function.body, is_check ? *run_ : aside);
  frame_ = outer;
  return held;
}

// While an event is judged, its conditions are read as they stand. What counts for later events is how they
// stand when it is over, so that they see what its rules assigned and sent.
bool Interpreter::past(Index index, bool advances) {
  using enum PastOperator::Kind;
  unsettled = true;
  PastState& state = world_.past[index];
  const PastOperator& past = program_.past[index];
  if (!world_.has_event) return state.latest;
  if (state.column != nullptr) return state.column[world_.row] != 0;
  // Here `$event` is the trace's, also while one that was sent is judged.
  if (world_.event.traced == nullptr) {
    const Occurrence sent =
        std::exchange(world_.event, {world_.origin[FieldId::Name].text(), &world_.origin});
    const bool holds = this->past(index, advances);
    world_.event = sent;
    return holds;
  }
  if (past.kind == Previously)
    return advances ? std::exchange(state.previous, test(past.conditions[0])) : state.previous;
  const bool negates = past.kind == Historically;
  const bool a = past.kind != Since || test(past.conditions[0]);
  const bool b = test(past.conditions.back()) != negates;
  return (advances ? state.since.step(world_.now, a, b) : state.since.peek(world_.now, a, b)) != negates;
}

void Interpreter::advance_past(Index index) { world_.past[index].latest = past(index, true); }

}  // namespace abide::temporal
