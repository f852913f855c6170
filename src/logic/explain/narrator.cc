#include "logic/explain/narrator.h"

#include <fmt/core.h>

#include "base/append.h"
#include "base/secrets.h"
#include "base/text.h"

namespace abide::logic {
namespace {

constexpr std::size_t kDeepest = 60;
constexpr std::size_t kTuplesShown = 5;

std::string verb(bool holds) { return holds ? "holds" : "does not hold"; }

}  // namespace

Explanation Narrator::line(const std::string& text, Explanations because) {
  return {.text = mask_secrets(shorten(text, 600)), .because = std::move(because)};
}

Explanation Narrator::about(const Statement& statement, const std::string& text, Explanations because) {
  Explanation made = line(text, std::move(because));
  made.file = statement.source->name();
  made.line = made.file.empty() ? 0 : statement.source->line(statement.span.begin);
  return made;
}

Explanation Narrator::expand(Explanation claim, absl::FunctionRef<Explanations()> reasons) {
  if (brief_) return claim;
  if (std::ranges::count(path_, claim.text) > 0) {
    claim.text += " (in a circle)";
  } else if (told_.contains(claim.text)) {
    claim.text += " (see above)";
  } else if (path_.size() >= kDeepest || written_ >= lines_) {
    claim.text += " (ask why about it to go on)";
  } else {
    path_.push_back(claim.text);
    claim.because = reasons();
    path_.pop_back();
    if (!claim.because.empty()) told_.insert(claim.text);
  }
  return claim;
}

Explanation Narrator::why_true(AtomId atom) {
  if (reading_.store[atom.predicate].state(atom.row).given) {
    const Origin origin = reading_.world.origin(atom);
    Explanation fact = line(reading_.spell(atom) + " is a fact");
    fact.file = origin.source->name();
    fact.line = origin.line();
    return fact;
  }
  const Instance proof = reading_.proof(atom);
  const Statement& statement = *proof.rule->statement;
  const char* const how = proof.rule->role == Rule::Role::Choice ? "is chosen" : "is true";
  return expand(about(statement, fmt::format("{} {}, by {}", reading_.spell(atom), how,
                                             Printer(reading_.program)(statement))),
                [&] { return conditions(proof); });
}

Explanations Narrator::conditions(const Instance& instance) {
  Explanations lines;
  for (std::size_t number = 0; number < instance.rule->conditions.size(); ++number) {
    const Literal* literal = deciding_literal(*instance.rule, number);
    if (literal != nullptr &&
        (!literal->reads_relation() || reading_.truth(*literal, instance.registers) != Truth::Unknown))
      lines.push_back(condition(instance, number, true));
  }
  return lines;
}

Explanation Narrator::condition(const Instance& instance, std::size_t number, bool holds) {
  ++written_;
  const Literal& literal = *deciding_literal(*instance.rule, number);
  if (literal.kind == Literal::Kind::Total) return total_condition(instance, literal, holds);
  if (literal.reads_relation()) return atom_condition(instance, literal, holds);
  const Condition& written = *instance.rule->conditions[number];
  std::string text = reading_.printer(instance)(written) + " " + verb(holds);
  for (std::size_t side = 0; literal.kind == Literal::Kind::Compare && side < 2; ++side) {
    const Term value = instance.registers[literal.slots[side]];
    if (value && written.terms[side].kind == Expression::Kind::Operation)
      text +=
          fmt::format("; the {} side is {}", side == 0 ? "left" : "right", reading_.store.terms.spell(value));
  }
  return line(text);
}

Explanation Narrator::atom_condition(const Instance& instance, const Literal& literal, bool holds) {
  const Tuple pattern = gather(literal.slots, instance.registers);
  const bool present = holds == (literal.kind == Literal::Kind::Atom);
  if (!reading_.rules.is_helper(literal.predicate)) {
    if (present) return why_true(reading_.atom(literal, instance.registers));
    // Something may fit the pattern, and yet not a repeated variable or a function term.
    const Relation& relation = reading_.store[literal.predicate];
    const bool partial = std::ranges::count(pattern, Term()) > 0;
    for (Row row = 0; partial && row < relation.size(); ++row) {
      if (fits(pattern, relation[row]) && reading_.truth({literal.predicate, row}) != Truth::False)
        return line("nothing fits " +
                    reading_.printer(instance)(*instance.rule->conditions[literal.condition]));
    }
    return why_false(literal.predicate, pattern);
  }
  const Rule& finder = *reading_.rules.rules_for(literal.predicate)[0];
  const Instance found = present ? reading_.proof(reading_.atom(literal, instance.registers)) : [&] {
    Instance sought{&finder, finder.registers};
    for (std::size_t i = 0; i < pattern.size(); ++i) sought.registers[finder.head_slots[i]] = pattern[i];
    return sought;
  }();
  Explanation behind = atom_condition(found, finder.body.back(), present);
  if (behind.text.starts_with("nothing fits not "))
    behind = line(reading_.printer(instance)(*finder.conditions[0]) + " holds");
  return behind;
}

Explanation Narrator::total_condition(const Instance& instance, const Literal& literal, bool holds) {
  const Terms& terms = reading_.store.terms;
  const Group group = reading_.group(literal, instance.registers);
  const Extent extent = reading_.extent(group);
  std::vector<AtomId> tuples;
  group.each_tuple([&](AtomId tuple) {
    if (reading_.truth(tuple) == Truth::True) tuples.push_back(tuple);
  });
  std::ranges::reverse(tuples);
  const Condition& written = *instance.rule->conditions[literal.condition];
  const Statement& statement = *instance.rule->statement;
  const bool of_choice = statement.head && &written == &*statement.head;
  const std::string value =
      extent.least == extent.most
          ? terms.spell(extent.least)
          : fmt::format("from {} to {}", terms.spell(extent.least), terms.spell(extent.most));
  return expand(line(fmt::format("{} {}: it is {}, over {}", reading_.printer(instance)(written),
                                 verb(holds != of_choice), value, counted(tuples.size(), "tuple"))),
                [&] {
                  Explanations lines;
                  for (const AtomId tuple : std::span(tuples).first(std::min(tuples.size(), kTuplesShown)))
                    append(lines, conditions(reading_.proof(tuple)));
                  if (tuples.size() > kTuplesShown)
                    lines.push_back(line(fmt::format("and {} more", grouped(tuples.size() - kTuplesShown))));
                  return lines;
                });
}

}  // namespace abide::logic
