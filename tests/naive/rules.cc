#include "naive/rules.h"

#include <algorithm>
#include <map>

namespace abide::naive {
namespace {

// Aggregates read only the lower predicates, and no rule for those reads an upper one.
constexpr std::size_t kLowerPredicates = 6;

std::uint32_t bit_of(const RuleAtom& atom) {
  static const std::map<std::string, std::uint32_t> bits = [] {
    std::map<std::string, std::uint32_t> all;
    for (const RuleAtom& predicate : all_predicates()) {
      for (const RuleAtom& instance : instances_of(predicate))
        all.emplace(instance.predicate + instance.arguments, 1U << all.size());
    }
    return all;
  }();
  return bits.at(atom.predicate + atom.arguments);
}

RuleAtom with_values(RuleAtom atom, char x, char y) {
  std::ranges::replace(atom.arguments, 'X', x);
  std::ranges::replace(atom.arguments, 'Y', y);
  return atom;
}

bool compares(int left, const std::string& comparison, int right) {
  return (left < right && (comparison.contains('<') || comparison == "!=")) ||
         (left > right && (comparison.contains('>') || comparison == "!=")) ||
         (left == right && comparison.contains('=') && comparison != "!=");
}

bool aggregate_holds(const RuleCondition& condition, std::uint32_t atoms) {
  int total = condition.aggregate == "#min" ? 99 : (condition.aggregate == "#max" ? -99 : 0);
  for (const int z : {1, 2}) {
    RuleAtom atom = condition.atom;
    std::ranges::replace(atom.arguments, 'Z', static_cast<char>('0' + z));
    if ((bit_of(atom) & atoms) == 0) continue;
    if (condition.aggregate == "#count" || condition.aggregate == "#sum")
      total += condition.aggregate == "#sum" ? z : 1;
    if (condition.aggregate == "#min") total = std::min(total, z);
    if (condition.aggregate == "#max") total = std::max(total, z);
  }
  return compares(total, condition.comparison, condition.bound - '0') != condition.negated;
}

}  // namespace

std::vector<RuleAtom> all_predicates() {
  return {{"a", ""}, {"b", ""}, {"p", "X"}, {"q", "X"}, {"-q", "X"}, {"e", "XY"}, {"u", ""}, {"v", "X"}};
}

std::vector<RuleAtom> instances_of(const RuleAtom& atom) {
  const std::size_t open = atom.arguments.find_first_not_of("12");
  if (open == std::string::npos) return {atom};
  std::vector<RuleAtom> all;
  for (const char value : {'1', '2'}) {
    RuleAtom instance = atom;
    instance.arguments[open] = value;
    for (const RuleAtom& ground : instances_of(instance)) all.push_back(ground);
  }
  return all;
}

std::string RuleAtom::text() const {
  std::string spelled = predicate;
  for (const char& argument : arguments) spelled += {&argument == arguments.data() ? '(' : ',', argument};
  return arguments.empty() ? spelled : spelled + ")";
}

std::string RuleCondition::text() const {
  const std::string sign = negated ? "not " : "";
  if (!aggregate.empty())
    return sign + aggregate + " { Z : " + atom.text() + " } " + comparison + " " + bound;
  return comparison.empty() ? sign + atom.text() : "X " + comparison + " Y";
}

std::string LogicRule::text() const {
  std::string spelled = choice ? "{ " + head.text() + " }" : head.text();
  for (const RuleCondition& condition : body)
    spelled += (&condition == body.data() ? " :- " : ", ") + condition.text();
  return spelled + ".";
}

std::string program_text(const std::vector<LogicRule>& rules) {
  std::string text = "d(1). d(2).\n";
  for (const LogicRule& rule : rules) text += rule.text() + "\n";
  for (const RuleAtom& predicate : all_predicates())
    text += "#defined " + predicate.predicate + "/" + std::to_string(predicate.arguments.size()) + ".\n";
  return text;
}

RuleAtom RuleGenerator::atom(const std::string& values, bool upper) {
  RuleAtom made = all_predicates()[below(upper ? all_predicates().size() : kLowerPredicates)];
  if (made.predicate == "-q" && (!features_.constraints || below(2) == 0)) made.predicate = "p";
  for (char& argument : made.arguments) argument = values[below(values.size())];
  return made;
}

LogicRule RuleGenerator::fact() { return {atom("12", true)}; }

std::vector<RuleCondition> RuleGenerator::ground_query() {
  return {{atom("12", true), below(3) == 0}, {atom("12", true), below(3) == 0}};
}

LogicRule RuleGenerator::rule() {
  LogicRule made{.head = features_.constraints && below(12) == 0 ? RuleAtom{} : atom("XXY12", true)};
  const bool upper = made.head.predicate.empty() || made.head.predicate >= "u";
  made.choice = features_.choices && !made.head.predicate.empty() && below(6) == 0;
  for (unsigned count = 1 + below(3); count > 0; --count) {
    const std::string comparison = std::vector<std::string>{"<", "<=", "=", "!=", ">", ">="}[below(6)];
    const bool negated = below(5) < 2;
    if (features_.choices && upper && below(2) == 0) {
      RuleAtom counted = below(2) == 0 ? RuleAtom{"e", below(2) == 0 ? "XZ" : "Z1"}
                                       : RuleAtom{below(2) == 0 ? "p" : "q", "Z"};
      made.body.push_back({counted, below(4) == 0,
                           std::vector<std::string>{"#count", "#sum", "#min", "#max"}[below(4)], comparison,
                           (features_.far_bounds ? "0123XY" : "1122XY")[below(6)]});
    } else if (below(10) == 0) {
      made.body.push_back({.comparison = comparison});
    } else {
      made.body.push_back({atom(negated ? "XXY12_" : "XXYY12", upper), negated});
    }
  }
  for (const char variable : {'X', 'Y'}) {
    const auto binds = [&](const RuleCondition& condition) {
      const bool assigns =
          condition.aggregate == "#count" && condition.comparison == "=" && condition.bound == variable;
      return !condition.negated && condition.aggregate.empty() && !assigns &&
             condition.atom.arguments.contains(variable);
    };
    const bool counts = std::ranges::any_of(
        made.body, [](const RuleCondition& condition) { return !condition.aggregate.empty(); });
    if (made.text().contains(variable) && (counts || std::ranges::none_of(made.body, binds)))
      made.body.insert(made.body.begin() + below(made.body.size() + 1), {{"d", {variable}}});
  }
  return made;
}

std::vector<LogicRule> RuleGenerator::program() {
  std::vector<LogicRule> rules;
  std::set<std::string> facts;
  for (unsigned count = below(5); count > 0; --count) {
    if (const LogicRule made = fact(); facts.insert(made.text()).second) rules.push_back(made);
  }
  for (unsigned count = 2 + below(8); count > 0; --count) rules.push_back(rule());
  return rules;
}

BruteForce::Ground BruteForce::ground(const std::vector<RuleCondition>& body, char x, char y, bool& holds) {
  Ground made;
  for (RuleCondition condition : body) {
    condition.atom = with_values(condition.atom, x, y);
    condition.bound = with_values({"", {condition.bound}}, x, y).arguments[0];
    if (!condition.aggregate.empty()) {
      made.aggregates.push_back(condition);
    } else if (!condition.comparison.empty()) {
      holds = holds && compares(x, condition.comparison, y);
    } else if (condition.atom.predicate != "d") {
      for (const RuleAtom& atom : instances_of(condition.atom))
        (condition.negated ? made.negative : made.positive) |= bit_of(atom);
    }
  }
  return made;
}

bool BruteForce::applies(const Ground& rule, Atoms positive, Atoms negative) {
  return (rule.positive & ~positive) == 0 && (rule.negative & negative) == 0 &&
         std::ranges::all_of(rule.aggregates, [&](const RuleCondition& aggregate) {
           return aggregate_holds(aggregate, negative);
         });
}

BruteForce::Atoms BruteForce::consequences(Atoms positive, Atoms assumed) const {
  Atoms heads = 0;
  for (const Ground& rule : rules_)
    heads |= applies(rule, positive, assumed) ? rule.head & (rule.choice ? assumed : ~0U) : 0;
  return heads;
}

BruteForce::Atoms BruteForce::derivable(Atoms assumed) const {
  Atoms derived = 0;
  while (consequences(derived, assumed) != derived) derived = consequences(derived, assumed);
  return derived;
}

bool BruteForce::violates(Atoms positive, Atoms negative) const {
  return std::ranges::any_of(
      rules_, [&](const Ground& rule) { return rule.head == 0 && applies(rule, positive, negative); });
}

BruteForce::BruteForce(const std::vector<LogicRule>& rules, const std::string& semantics)
    : well_founded_(semantics == "well_founded") {
  std::vector<LogicRule> all = rules;
  all.push_back({.body = {{{"q", "X"}}, {{"-q", "X"}}}});
  Atoms heads = 0;
  for (const LogicRule& rule : all) {
    for (const RuleAtom& values : instances_of({"", "XY"})) {
      bool holds = true;
      Ground made = ground(rule.body, values.arguments[0], values.arguments[1], holds);
      made.head = rule.head.predicate.empty()
                      ? 0
                      : bit_of(with_values(rule.head, values.arguments[0], values.arguments[1]));
      made.choice = rule.choice;
      heads |= made.head;
      if (holds) rules_.push_back(made);
    }
  }
  if (well_founded_) {
    Atoms lower = 0;
    while (derivable(derivable(lower)) != lower) lower = derivable(derivable(lower));
    if (!violates(lower, derivable(lower))) models_ = {lower, derivable(lower)};
    return;
  }
  for (Atoms model = heads;; model = (model - 1) & heads) {
    const auto breaks = [&](const Ground& rule) {
      return !rule.choice && (rule.head & model) == 0 && applies(rule, model, model);
    };
    if (std::ranges::none_of(rules_, breaks) &&
        (semantics == "stable" ? derivable(model) : consequences(model, model)) == model)
      models_.push_back(model);
    if (model == 0) break;
  }
}

std::string BruteForce::answer(const std::vector<RuleCondition>& query, bool some) const {
  if (models_.empty()) return "inconsistent";
  bool holds = true;
  const Ground goal = ground(query, '1', '1', holds);
  if (well_founded_)
    return applies(goal, models_[0], models_[1])
               ? "true"
               : (applies(goal, models_[1], models_[0]) ? "unknown" : "false");
  const auto count = std::ranges::count_if(models_, [&](Atoms model) { return applies(goal, model, model); });
  return count == 0 ? "false" : (some || count == std::ssize(models_) ? "true" : "unknown");
}

}  // namespace abide::naive
