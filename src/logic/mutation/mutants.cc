#include "logic/mutation/mutants.h"

#include <fmt/core.h>

#include "base/secrets.h"
#include "logic/compile/rule_set.h"
#include "logic/language/printer.h"

namespace abide::logic {
namespace {

template <class Conditions>
struct Site {
  Conditions* list;
  std::size_t index;
  bool may_go;  // an element's own atom may not
};

// The same sites in the same order for a statement and for its copy.
template <class Written>
auto sites_of(Written& statement) {
  std::vector<Site<std::remove_reference_t<decltype((statement.body))>>> sites;
  const auto add_elements = [&](auto& condition) {
    for (auto& element : condition.elements) {
      for (std::size_t i = element.tuple ? 0 : 1; i < element.conditions.size(); ++i)
        sites.push_back({&element.conditions, i, true});
    }
  };
  if (statement.head) add_elements(*statement.head);
  for (std::size_t i = 0; i < statement.body.size(); ++i) {
    sites.push_back({&statement.body, i, statement.head || statement.body.size() > 1});
    add_elements(statement.body[i]);
  }
  return sites;
}

Comparison with_other_edge(Comparison comparison) {
  return static_cast<Comparison>(static_cast<int>(comparison) ^ static_cast<int>(Comparison::Equal));
}

// One in its last place.
Number step_of(const Number& value) {
  constexpr int kMostPlaces = 12;
  Number step(1);
  for (int places = 0; places < kMostPlaces && !(value / step).is_whole(); ++places) step = step / Number(10);
  return step;
}

class Mutator {
 public:
  explicit Mutator(Program& program) : program_(program), print_(program) {}

  std::deque<Mutant> run() {
    for (const Statement& rule : program_.rules) {
      mutants_.push_back({&rule, nullptr, std::nullopt, {"drop_rule", rule.place(), "the rule is dropped"}});
      if (rule.is_choice()) {
        for (const Condition& moved : moved_boundaries(*rule.head)) {
          Statement changed = rule;
          changed.head = moved;
          add(rule, *rule.head, std::move(changed), "boundary", &moved);
        }
      }
      for (std::size_t site = 0, count = sites_of(rule).size(); site < count; ++site) mutate(rule, site);
    }
    return std::move(mutants_);
  }

 private:
  void mutate(const Statement& rule, std::size_t number) {
    const auto site = sites_of(rule)[number];
    const Condition& condition = (*site.list)[site.index];
    const auto replace = [&](const char* kind, const Condition* by) {
      Statement changed = rule;
      std::vector<Condition>& list = *sites_of(changed)[number].list;
      if (by != nullptr) list[site.index] = *by;
      if (by == nullptr) list.erase(list.begin() + static_cast<std::ptrdiff_t>(site.index));
      add(rule, condition, std::move(changed), kind, by);
    };
    if (site.may_go) replace("drop_condition", nullptr);
    Condition flipped = condition;
    if (condition.kind == Condition::Kind::Comparison && !condition.negated) {
      flipped.comparisons[0] = negation(condition.comparisons[0]);
    } else {
      flipped.negated = !condition.negated;
    }
    replace("flip", &flipped);
    for (const Condition& moved : moved_boundaries(condition)) replace("boundary", &moved);
  }

  // `X > 9` becomes `X >= 9`, which moves it one way, and `X > 10`, which moves it the other.
  std::vector<Condition> moved_boundaries(const Condition& condition) const {
    const bool is_comparison = condition.kind == Condition::Kind::Comparison;
    std::vector<Condition> moved;
    for (std::size_t i = 0;
         condition.kind != Condition::Kind::Atom && i < (is_comparison ? 1 : condition.terms.size()); ++i) {
      const Comparison comparison = condition.comparisons[i];
      if (!is_ordering(comparison)) continue;
      moved.emplace_back(condition).comparisons[i] = with_other_edge(comparison);
      const bool on_left = is_comparison && !is_number(condition.terms[1]);
      const std::size_t bound = is_comparison && !on_left ? 1 : i;
      if (!is_number(condition.terms[bound])) continue;
      const bool rises =
          (comparison == Comparison::Greater || comparison == Comparison::LessEqual) != on_left;
      const Number value = program_.terms.as_number(condition.terms[bound].value);
      moved.emplace_back(condition).terms[bound].value =
          program_.terms.number(rises ? value + step_of(value) : value - step_of(value));
    }
    return moved;
  }

  bool is_number(const Expression& term) const {
    return term.kind == Expression::Kind::Constant && program_.terms.sort(term.value) == Sort::Number;
  }

  void add(const Statement& rule, const Condition& condition, Statement changed, const char* kind,
           const Condition* by) {
    try {
      compile(program_, std::array<const Statement*, 1>{&changed}, {});
    } catch (const Error&) {
      return;
    }
    const std::string change = by != nullptr
                                   ? fmt::format("`{}` becomes `{}`", print_(condition), print_(*by))
                                   : fmt::format("`{}` is dropped", print_(condition));
    mutants_.push_back({&rule,
                        &condition,
                        std::move(changed),
                        {kind, rule.source->place(condition.span), mask_secrets(change)}});
  }

  Program& program_;
  Printer print_;
  std::deque<Mutant> mutants_;
};

}  // namespace

std::deque<Mutant> mutants_of(Program& program) { return Mutator(program).run(); }

}  // namespace abide::logic
