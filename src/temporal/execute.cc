// The interpreter's statements. Each says whether it held.
#include <absl/container/inlined_vector.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/secrets.h"
#include "temporal/interpreter.h"

namespace abide::temporal {

bool Interpreter::run(const Statement& body, Run& run) {
  Run* const outer = std::exchange(run_, &run);
  const bool held = execute(body);
  run_ = outer;
  return held;
}

bool Interpreter::execute(const Statement& statement) {
  using enum Statement::Kind;
  if (run_->only_deadlines && !statement.has_deadline) return true;
  switch (statement.kind) {
    case Check: return check(statement.terms[0]);
    case Block: {
      bool held = true;
      for (const Statement& part : statement.bodies) held = execute(part) && held;
      return held;
    }
    case If: {
      std::size_t branch = 0;
      while (branch < statement.terms.size() && !test(statement.terms[branch])) ++branch;
      return branch == statement.bodies.size() || execute(statement.bodies[branch]);
    }
    default: return at_site(statement.site, [&] { return execute_other(statement); });
  }
}

bool Interpreter::execute_other(const Statement& statement) {
  using enum Statement::Kind;
  const std::vector<Term>& terms = statement.terms;
  switch (statement.kind) {
    case Switch: return choose(statement);
    case For: return loop(statement);
    case Send: return send(statement);
    case Assign: assign(terms[0], evaluate(terms[1]), std::nullopt); break;
    case Update: assign(terms[0], evaluate(terms[1]), statement.op); break;
    case Print: print(statement); break;
    case Freeze:
      unsettled = true;
      effects_.freeze(program_.freezings[statement.index]);
      break;
    default: evaluate(terms[0]);
  }
  return true;
}

bool Interpreter::check(const Term& term) {
  run_->checked = true;
  if (term.kind == Term::Kind::Call) return call(term, true);
  if (test(term)) return true;
  fail(term.site, [&](Failure& failure) { return explain(term, failure); });
  return false;
}

void Interpreter::fail(const Site& site, const std::function<std::string(Failure&)>& describe) {
  if (run_->failure) {
    ++run_->further_failures;
    return;
  }
  Failure& failure = run_->failure.emplace(site);
  if (run_->explains) failure.message = describe(failure);
}

bool Interpreter::choose(const Statement& statement) {
  const Datum value = evaluate(statement.terms[0]);
  std::size_t branch = 0;
  for (const Term& relation : std::span(statement.terms).subspan(1)) {
    const Datum other = evaluate(relation.operands[0]);
    if (at_site(relation.site, [&] { return relate(relation.op, value, other); })) break;
    ++branch;
  }
  return branch == statement.bodies.size() || execute(statement.bodies[branch]);
}

// It visits the items that there were at its start.
bool Interpreter::loop(const Statement& statement) {
  const Term& source = statement.terms[1];
  const Datum container = evaluate(source);
  const Frame frame(*this, statement.site);
  if (container.is(Datum::Kind::List)) {
    stack_.insert(stack_.end(), container.list().begin(), container.list().end());
  } else if (container.is(Datum::Kind::Map)) {
    container.map().each([&](const Datum& key, const Datum&) { stack_.push_back(key); });
  } else {
    fail(source.site, [&](Failure&) {
      return fmt::format("`for` needs a list or a map, and `{}` is {}", source.site.quote(),
                         describe_kind(container));
    });
    return false;
  }
  bool held = true;
  for (std::size_t i = frame.base, end = stack_.size(); i < end; ++i) {
    count_step(statement.site);
    assign(statement.terms[0], stack_[i], std::nullopt);
    held = execute(statement.bodies[0]) && held;
  }
  return held;
}

bool Interpreter::send(const Statement& statement) {
  unsettled = true;
  const Frame frame(*this, statement.site);
  const Sending& sending = program_.sendings[statement.index];
  absl::InlinedVector<Argument, 6> arguments;
  for (std::size_t i = 0; i < statement.terms.size(); ++i)
    arguments.push_back({sending.argument_names[i], evaluate(statement.terms[i])});
  const bool held = effects_.send(statement.index, {arguments.data(), arguments.size()});
  unsettled = true;
  if (!held)
    fail(statement.site,
         [&](Failure&) { return fmt::format("the `{}` that it sent broke a rule", sending.name); });
  return held;
}

// Without a log the values are still evaluated, as they may have effects or faults.
void Interpreter::print(const Statement& statement) {
  unsettled = unsettled || effects_.prints();
  std::string text;
  for (const Term& term : statement.terms) {
    const Datum value = evaluate(term);
    const bool is_read = term.kind == Term::Kind::Variable || term.kind == Term::Kind::Argument ||
                         term.kind == Term::Kind::OwnArgument;
    if (effects_.prints())
      text += is_read && is_secret_key(term.site.quote()) ? std::string(kMask) : display(value);
  }
  if (effects_.prints()) effects_.print(text);
}

void Interpreter::note_container_change() {
  unsettled = true;
  world_.agenda.add(program_.variable_readers);
}

Datum Interpreter::assign(const Term& target, Datum value, std::optional<Operator> op) {
  unsettled = true;
  Datum container;
  Datum* place = nullptr;
  if (target.kind == Term::Kind::Item) {
    container = evaluate(target.operands[0]);
    place = &item_to_set(container, evaluate(target.operands[1]));
    note_container_change();
  } else if (target.kind == Term::Kind::Variable) {
    place = &world_.variables[target.index];
    world_.agenda.add(program_.variables[target.index].readers);
  } else {
    place = &stack_[frame_ + target.index];
  }
  if (!op) {
    place->store(std::move(value));
    return {};
  }
  Datum old = *place;
  if (old.is(Datum::Kind::Void))
    old = value.is(Datum::Kind::Boolean) ? Datum::boolean(false) : Datum::real(0);
  place->store(calculate(*op, old, value));
  return old;
}

}  // namespace abide::temporal
