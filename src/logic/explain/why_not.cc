// The part of `Narrator` that tells why something is false.
//
// A rule is tried with more and more of its conditions, in their written order as far as their variables
// allow. The first that leaves no instance blocks it.
#include <fmt/core.h>

#include "base/append.h"
#include "base/text.h"
#include "logic/explain/narrator.h"
#include "logic/reason/answers.h"

namespace abide::logic {
namespace {

constexpr std::size_t kAttemptsShown = 3;
constexpr std::size_t kRulesShown = 20;

// The rule with these conditions, and with what computes the arguments of the next one.
Rule part_of(const Rule& rule, const std::vector<bool>& taken, std::size_t next) {
  Rule part = rule;
  const Literal* const deciding = deciding_literal(rule, next);
  part.body.clear();
  for (const Literal& literal : rule.body) {
    const bool prepares =
        literal.condition == next && &literal != deciding && literal.kind != Literal::Kind::Total;
    const bool in_head = literal.condition == Literal::kImplied;
    if (in_head ? literal.kind != Literal::Kind::Compute || literal.operation <= Operation::Subtract
                : taken[literal.condition] || prepares)
      part.body.push_back(literal);
  }
  return part;
}

// An aggregate goes last, since it has a value only where the other conditions hold.
std::size_t next_condition(const Rule& rule, TupleView pattern, std::vector<bool> taken) {
  for (const bool aggregates : {false, true}) {
    for (std::size_t next = 0; next < taken.size(); ++next) {
      if (taken[next] || (rule.conditions[next]->kind == Condition::Kind::Aggregate) != aggregates) continue;
      taken[next] = true;
      const Rule part = part_of(rule, taken, taken.size());
      taken[next] = false;
      Bound bound(rule);
      for (const Slot slot : seed_for(rule, pattern)) {
        if (slot != Join::kAny) bound.add(slot);
      }
      bound.close(part, [](const Literal&) { return true; });
      // What the head asks of an aggregate is better told by its value.
      if (bound.can_run(*deciding_literal(rule, next))) return next;
    }
  }
  return static_cast<std::size_t>(std::ranges::find(taken, false) - taken.begin());
}

}  // namespace

Explanation Narrator::why_false(PredicateId predicate, const Tuple& pattern) {
  const std::string atom = reading_.program.spell(predicate, pattern);
  const std::span<const Rule* const> rules = reading_.rules.rules_for(predicate);
  if (rules.empty()) return line(atom + " is false: there is no such fact", near_facts(predicate, pattern));
  bool any = true;
  Explanation claim = expand(line(atom + " is false"), [&] {
    Explanations lines;
    for (const Rule* rule : rules) {
      if (lines.size() == kRulesShown) return append(lines, {line("and further rules are not shown")}), lines;
      Explanations stop = blocked(*rule, pattern);
      if (stop.empty()) continue;
      ++written_;
      lines.push_back(
          about(*rule->statement, "not by " + Printer(reading_.program)(*rule->statement), std::move(stop)));
    }
    any = !lines.empty();
    return lines;
  });
  return any ? claim : line(atom + " is false: no fact or rule gives it", near_facts(predicate, pattern));
}

// Those with the same first argument, where more was asked for.
Explanations Narrator::near_facts(PredicateId predicate, const Tuple& pattern) {
  Explanations lines;
  if (brief_ || pattern.empty() || !pattern[0] ||
      std::ranges::count(pattern, Term()) + 1 == std::ssize(pattern))
    return lines;
  reading_.store[predicate].each_with_prefix(TupleView(pattern).first(1), [&](Row row) {
    if (lines.size() == kAttemptsShown || !reading_.store[predicate].state(row).given) return;
    lines.push_back(why_true({predicate, row}));
    lines.back().text.insert(0, "but ");
  });
  return lines;
}

Explanations Narrator::blocked(const Rule& rule, TupleView pattern) {
  std::vector<bool> taken(rule.conditions.size());
  const auto first_with_taken = [&] {
    return reading_.first_instance(part_of(rule, taken, taken.size()), pattern, Truth::Unknown);
  };
  std::optional<Instance> reached = first_with_taken();
  if (!reached) return {};
  for (std::size_t count = 0; count < taken.size(); ++count) {
    const std::size_t next = next_condition(rule, pattern, taken);
    taken[next] = true;
    reached = first_with_taken();
    if (reached) continue;
    taken[next] = false;
    Explanations lines;
    std::vector<Instance> attempts;
    reading_.each_instance(part_of(rule, taken, next), pattern, Truth::Unknown, [&](const Instance& attempt) {
      attempts.push_back({&rule, attempt.registers});
      return attempts.size() <= kAttemptsShown;
    });
    if (attempts.empty()) return {line(Printer(reading_.program)(*rule.conditions[next]) + " does not hold")};
    for (const Instance& attempt : std::span(attempts).first(std::min(attempts.size(), kAttemptsShown))) {
      const auto add = [&](Explanation told) {
        const auto repeats = [&](const Explanation& other) { return told.text.starts_with(other.text); };
        if (std::ranges::none_of(lines, repeats)) lines.push_back(std::move(told));
      };
      const bool was_brief = std::exchange(brief_, true);
      for (std::size_t held = 0; held < taken.size(); ++held) {
        const Literal& literal = *deciding_literal(rule, held);
        if (taken[held] && literal.kind == Literal::Kind::Atom &&
            reading_.truth(literal, attempt.registers) == Truth::True)
          add(condition(attempt, held, true));
      }
      brief_ = was_brief;
      add(condition(attempt, next, false));
    }
    if (attempts.size() > kAttemptsShown)
      lines.push_back(line("and it stops there for all other values too"));
    return lines;
  }
  return {all_held({&rule, reached->registers})};
}

// Then the head's arithmetic gives another atom, or a choice was not taken.
Explanation Narrator::all_held(const Instance& instance) {
  const Rule& rule = *instance.rule;
  Join::Start start{.forgiving = true};
  for (const Variable& variable : rule.variables) start.seed.push_back(variable.slot);
  const Tuple values = gather(start.seed, instance.registers);
  Join join(reading_.store, rule, start);
  AtomId given{rule.head};
  join.run(values, [&] {
    given.row = reading_.store[rule.head].find(join.head());
    return false;
  });
  if (reading_.truth(given) == Truth::False)
    return line(rule.role == Rule::Role::Choice ? "its conditions hold, and this model does not choose it"
                                                : "its conditions hold, but its head has no value");
  return line(fmt::format("its conditions hold, but it gives {}", reading_.spell(given)),
              conditions(instance));
}

}  // namespace abide::logic
