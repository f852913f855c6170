#include "logic/explain/negative_loop.h"

#include <fmt/core.h>

#include "base/text.h"
#include "logic/explain/narrator.h"

namespace abide::logic {
namespace {

struct Need {
  AtomId from;
  const Rule* rule = nullptr;
  AtomId to;
  bool negative = false;
};

void each_need(const Reading& reading, AtomId from, const Instance& instance,
               absl::FunctionRef<void(const Need&)> visit) {
  for (const Literal& literal : instance.rule->body) {
    if (literal.kind > Literal::Kind::Not) continue;
    const AtomId to = reading.atom(literal, instance.registers);
    if (reading.truth(to) == Truth::Unknown)
      visit({from, instance.rule, to, literal.kind == Literal::Kind::Not});
  }
}

// The shortest way to a negation. An unknown atom always has one, since atoms that only need each other are
// false.
std::vector<Need> way_to_negation(const Reading& reading, AtomId start) {
  absl::flat_hash_map<AtomId, Need> reached_by{{start, {}}};
  std::vector<AtomId> queue{start};
  std::vector<Need> way;
  for (std::size_t next = 0; next < queue.size() && way.empty(); ++next) {
    const AtomId atom = queue[next];
    for (const Rule* rule : reading.rules.rules_for(atom.predicate)) {
      reading.each_instance(*rule, reading.store[atom.predicate][atom.row], Truth::Unknown,
                            [&](const Instance& instance) {
                              each_need(reading, atom, instance, [&](const Need& need) {
                                if (need.negative && way.empty()) way.push_back(need);
                                if (!need.negative && reached_by.emplace(need.to, need).second)
                                  queue.push_back(need.to);
                              });
                              return way.empty();
                            });
    }
  }
  while (way.back().from != start) way.push_back(reached_by[way.back().from]);
  std::ranges::reverse(way);
  return way;
}

}  // namespace

Explanations negative_loop(const Reading& reading, const Instance& start, std::size_t lines) {
  AtomId at;
  each_need(reading, {}, start, [&](const Need& need) { at = at.row == kNoRow ? need.to : at; });
  std::vector<Need> steps;
  // The atoms of one way differ, so an atom comes again only after a negation.
  absl::flat_hash_set<AtomId> passed{at};
  for (bool closed = false; !closed;) {
    for (const Need& step : way_to_negation(reading, at)) {
      at = steps.emplace_back(step).to;
      closed = !passed.insert(at).second;
      if (closed) break;
    }
  }
  const auto through_helper = [&](AtomId atom) {
    return reading.rules.is_helper(atom.predicate) ? way_to_negation(reading, atom)[0].to : atom;
  };
  std::erase_if(steps, [&](const Need& step) { return reading.rules.is_helper(step.from.predicate); });
  Explanations told;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (i == lines / 2 && steps.size() > lines + 1) {
      told.push_back(Narrator::line(fmt::format("and so on, for {}", counted(steps.size() - lines, "step"))));
      i += steps.size() - lines;
    }
    const Statement& statement = *steps[i].rule->statement;
    told.push_back(Narrator::about(
        statement,
        fmt::format("{} needs {}{}, by {}", reading.spell(steps[i].from), steps[i].negative ? "not " : "",
                    reading.spell(through_helper(steps[i].to)), Printer(reading.program)(statement))));
  }
  told.push_back(Narrator::line(fmt::format("so {} depends on itself through `not`, and nothing decides it",
                                            reading.spell(through_helper(at)))));
  return told;
}

}  // namespace abide::logic
