#include "logic/explain/explain.h"

#include <fmt/core.h>

#include "base/append.h"
#include "base/text.h"
#include "logic/explain/conflict.h"
#include "logic/explain/narrator.h"
#include "logic/explain/negative_loop.h"

namespace abide::logic {
namespace {

constexpr std::size_t kInstancesShown = 8;
constexpr std::size_t kDifferencesShown = 12;

std::string listing(std::vector<std::string> items, std::size_t most) {
  if (items.size() > most) {
    const std::size_t more = items.size() - most;
    items.resize(most);
    items.push_back(fmt::format("and {} more", grouped(more)));
  }
  return join(items, ", ");
}

Explanations tell_conflict(World& world, const std::vector<ConflictingRule>& conflict, std::size_t lines) {
  Narrator narrator(Reading(world), lines);
  const Printer plain(narrator.reading().program);
  Explanations told;
  for (const auto& [statement, instances] : std::span(conflict).first(std::min(conflict.size(), lines))) {
    Explanations uses;
    std::vector<std::string> shown;
    for (const Instance& instance : instances) {
      const std::string text = narrator.reading().printer(instance)(*statement);
      if (std::ranges::count(shown, text) > 0) continue;
      shown.push_back(text);
      if (shown.size() > kInstancesShown) continue;
      Explanation use = Narrator::line("as " + text, narrator.conditions(instance));
      if (text == plain(*statement)) {
        append(uses, std::move(use.because));
      } else {
        uses.push_back(std::move(use));
      }
    }
    if (shown.size() > kInstancesShown)
      uses.push_back(Narrator::line(fmt::format("and in {} more ways", shown.size() - kInstancesShown)));
    told.push_back(Narrator::about(*statement, plain(*statement), std::move(uses)));
  }
  if (conflict.size() > lines)
    told.push_back(Narrator::line(fmt::format("and {} more", grouped(conflict.size() - lines))));
  return told;
}

class Explainer {
 public:
  Explainer(World& world, const Question& question, std::size_t lines)
      : world_(world),
        question_(question),
        rule_(world.store.rules.query(question.query.goal)),
        lines_(lines),
        pattern_(question.pattern) {}

  Explanation run() {
    const Answers answers = ask(world_, question_);
    if (answers.answer == Answer::Inconsistent) return explain_inconsistency(world_, lines_);
    choose_binding(answers);
    Instance asked{&rule_, rule_.registers};
    for (std::size_t i = 0; i < pattern_.size(); ++i) asked.registers[rule_.head_slots[i]] = pattern_[i];
    const Reading founded(world_);
    goal_ = founded.printer(asked).list<Condition>(question_.query.goal.body);
    const std::string claim = fmt::format("{} is {}", goal_, to_string(answers.answer));
    const auto possible = founded.first_instance(rule_, pattern_, Truth::Unknown);
    if (!possible || founded.first_instance(rule_, pattern_, Truth::True))
      return without_repeating(claim, tell({}));
    if (question_.semantics == Semantics::WellFounded)
      return Narrator::line(claim, negative_loop(founded, *possible, lines_));
    return among_models(answers.answer, claim);
  }

 private:
  // The first of the best.
  void choose_binding(const Answers& answers) {
    const auto less = [&](Term a, Term b) { return world_.store.terms.order(a, b) < 0; };
    std::optional<TupleView> first;
    for (std::size_t i = 0; i < answers.truths.size(); ++i) {
      if (answers.truths[i] == static_cast<Truth>(answers.answer) &&
          (!first || std::ranges::lexicographical_compare(answers.binding(i), *first, less)))
        first = answers.binding(i);
    }
    if (first) pattern_.assign(first->begin(), first->end());
  }

  Explanation without_repeating(const std::string& claim, Explanations reasons) const {
    const bool repeats = reasons.size() == 1 && reasons[0].text.starts_with(goal_ + " is ");
    return repeats ? std::move(reasons[0]) : Narrator::line(claim, std::move(reasons));
  }

  Explanations tell(std::optional<Model> model) const {
    const bool halves = model.has_value();
    Narrator narrator(Reading(world_, std::move(model)), halves ? lines_ / 2 : lines_);
    const auto instance = narrator.reading().first_instance(rule_, pattern_, Truth::True);
    return instance ? narrator.conditions(*instance) : narrator.blocked(rule_, pattern_);
  }

  Explanation among_models(Answer answer, const std::string& claim) {
    Search& search = world_.search();
    const int goal = goal_literal(world_.store, search.residual, rule_, pattern_);
    const Model first = *search.models.find(std::array{answer == Answer::False ? -goal : goal});
    if (answer == Answer::True)
      return Narrator::line(
          claim + (question_.query.some ? " in this model"
                                        : ": it holds in every model, and in this one as follows"),
          tell(first));
    if (answer == Answer::False) {
      Explanations reasons{Narrator::line("in one model", tell(first))};
      Explanations conflict =
          tell_conflict(world_, find_conflict(world_.store, &rule_, pattern_), lines_ / 2);
      if (!conflict.empty())
        reasons.push_back(Narrator::line("and in any other, these rules exclude it", std::move(conflict)));
      return Narrator::line(claim + ": it holds in no model", std::move(reasons));
    }
    std::vector<int> alike;
    for (const AtomId atom : search.residual.atoms())
      alike.push_back(search.residual.number(atom) * (first[search.residual.number(atom)] ? 1 : -1));
    const Model second = *search.models.find(std::array{-goal}, alike);
    return Narrator::line(claim + ": two models differ on it",
                          {Narrator::line("it holds in a model " + difference(first, second), tell(first)),
                           Narrator::line("and not in a model " + difference(second, first), tell(second))});
  }

  // By the atoms that `#show` names, if they differ.
  std::string difference(const Model& model, const Model& other) const {
    const Reading reading(world_);
    const Residual& residual = world_.search().residual;
    std::vector<AtomId> atoms = residual.atoms();
    std::erase_if(atoms, [&](AtomId atom) {
      return reading.rules.is_helper(atom.predicate) ||
             model[residual.number(atom)] == other[residual.number(atom)];
    });
    const auto hidden = [&](AtomId atom) {
      return reading.program.shown && std::ranges::count(*reading.program.shown, atom.predicate) == 0;
    };
    if (!std::ranges::all_of(atoms, hidden)) std::erase_if(atoms, hidden);
    const auto lacks = [&](AtomId atom) { return !model[residual.number(atom)]; };
    const bool has_none = std::ranges::all_of(atoms, lacks);
    if (!has_none) std::erase_if(atoms, lacks);
    std::vector<std::string> names;
    names.reserve(atoms.size());
    for (const AtomId atom : atoms) names.push_back(reading.spell(atom));
    return (has_none ? "without " : "with ") + listing(std::move(names), kDifferencesShown);
  }

  World& world_;
  const Question& question_;
  const Rule& rule_;
  std::size_t lines_;
  Tuple pattern_;
  std::string goal_;
};

template <class Tell>
Explanation within_limits(World& world, const Tell& tell) {
  world.store.budget.restart();
  try {
    return tell();
  } catch (const Error& error) {
    return Narrator::line(fmt::format("there is no explanation, since {}", error.what()));
  }
}

}  // namespace

Explanation explain(World& world, const Question& question, std::size_t lines) {
  return within_limits(world, [&] { return Explainer(world, question, lines).run(); });
}

Explanation explain_inconsistency(World& world, std::size_t lines) {
  return within_limits(world, [&] {
    if (const Rule* broken = world.constraint_that_is(Truth::True)) {
      Narrator narrator(Reading(world), lines);
      const Statement& statement = *broken->statement;
      const std::string cause = statement.source->name().empty()
                                    ? "an atom and its classical negation are both true"
                                    : "this is violated: " + Printer(narrator.reading().program)(statement);
      return Narrator::about(
          statement, "the rules are inconsistent, as " + cause,
          narrator.conditions(*narrator.reading().first_instance(*broken, {}, Truth::True)));
    }
    const std::vector<ConflictingRule> conflict = find_conflict(world.store);
    return Narrator::line(
        conflict.size() == 1
            ? "the rules are inconsistent, as no model satisfies this one"
            : fmt::format("the rules are inconsistent, as no model satisfies these {} together",
                          conflict.size()),
        tell_conflict(world, conflict, lines));
  });
}

std::string spell_binding(const Terms& terms, TupleView variables, TupleView values) {
  std::vector<std::string> parts;
  parts.reserve(variables.size());
  for (std::size_t i = 0; i < variables.size(); ++i)
    parts.push_back(fmt::format("{} = {}", terms.text(variables[i]), terms.spell(values[i])));
  return join(parts, ", ");
}

}  // namespace abide::logic
