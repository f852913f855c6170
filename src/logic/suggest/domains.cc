#include "logic/suggest/domains.h"

#include <fmt/core.h>

#include <numeric>

#include "base/secrets.h"
#include "base/text.h"
#include "logic/language/folding.h"
#include "logic/reason/reasoner.h"
#include "logic/values/dates.h"

namespace abide::logic {

Domains::Domains(const RuleSet& rules)
    : rules_(rules),
      terms_(rules.program().terms),
      own_terms_(terms_.size()),
      stated_by_tests_(rules.predicates()) {
  std::size_t nodes = 0;
  for (PredicateId predicate = 0; predicate < rules.predicates(); ++predicate)
    columns_.push_back(std::exchange(nodes, nodes + rules.arity(predicate)));
  for (const Rule& rule : rules.rules()) slots_[&rule] = std::exchange(nodes, nodes + rule.registers.size());
  parents_.resize(nodes);
  std::iota(parents_.begin(), parents_.end(), 0);
  domains_.resize(nodes);
  for (const Rule& rule : rules.rules()) connect(rule);
  take_samples();
  // Whether a sum is of a date and days may show only in a later rule.
  for (int pass = 0; pass < 3; ++pass) {
    for (const Rule& rule : rules.rules()) describe(rule);
  }
  for (const Aggregate& aggregate : rules.aggregates()) {
    if (aggregate.function != Function::Count && rules.arity(aggregate.tuples) > aggregate.keys)
      domains_[root(column(aggregate.tuples, aggregate.keys))].measured = true;
  }
  find_subject();
  forget_secrets();
}

// Tests get made-up values in their place.
void Domains::forget_secrets() {
  for (PredicateId predicate = 0; !rules_.is_helper(predicate); ++predicate) {
    if (rules_.arity(predicate) == 0 || !is_secret_key(rules_.program().name(predicate))) continue;
    Domain& domain = domains_[root(column(predicate, rules_.arity(predicate) - 1))];
    for (std::vector<Term>* values : {&domain.samples, &domain.named}) {
      for (const Term value : *values) terms_.mark_secret(value);
      std::erase_if(*values, [&](Term value) { return terms_.is_secret(value); });
    }
  }
}

std::size_t Domains::root(std::size_t node) const {
  while (parents_[node] != node) node = parents_[node] = parents_[parents_[node]];
  return node;
}

void Domains::connect(const Rule& rule) {
  const std::size_t first = slots_[&rule];
  const auto join = [&](Slot slot, std::size_t node) { parents_[root(first + slot)] = root(node); };
  for (std::size_t i = 0; i < rule.head_slots.size(); ++i) join(rule.head_slots[i], column(rule.head, i));
  for (const Literal& literal : rule.body) {
    if (literal.kind == Literal::Kind::Compare || literal.kind == Literal::Kind::Range) {
      for (const Slot slot : literal.slots) join(slot, first + literal.slots[0]);
    }
    if (!literal.reads_relation()) continue;
    const Aggregate* aggregate =
        literal.kind == Literal::Kind::Total ? rules_.aggregate(literal.predicate) : nullptr;
    for (std::size_t i = 0; i < literal.slots.size(); ++i) {
      if (aggregate == nullptr) {
        join(literal.slots[i], column(literal.predicate, i));
      } else if (i < aggregate->keys || aggregate->function != Function::Count) {
        join(literal.slots[i], column(aggregate->tuples, std::min(i, aggregate->keys)));
      }
    }
  }
}

void Domains::describe(const Rule& rule) {
  const auto domain = [&](Slot slot) -> Domain& { return domains_[root(slots_[&rule] + slot)]; };
  for (Slot slot = 0; slot < rule.registers.size(); ++slot) {
    const Term value = rule.registers[slot];
    if (!value || std::ranges::count(domain(slot).named, value) > 0) continue;
    domain(slot).named.push_back(value);
    note(slots_[&rule] + slot, value, false);
  }
  for (const Literal& literal : rule.body) {
    const bool computes = literal.kind == Literal::Kind::Compute;
    if (computes || literal.kind == Literal::Kind::Range ||
        (literal.kind == Literal::Kind::Compare && is_ordering(literal.comparisons[0]))) {
      for (const Slot slot : literal.slots) domain(slot).measured = true;
    }
    if (literal.kind == Literal::Kind::Build) domain(literal.slots[0]).sorts |= bit_of(Sort::Compound);
    if (!computes) continue;
    const Operation operation = literal.operation;
    const bool shifts = operation <= Operation::Subtract && domain(literal.slots[0]).dated;
    if (shifts || (operation >= Operation::Year && operation != Operation::MakeDate))
      domain(literal.slots[1]).dated = true;
    if (operation >= Operation::MonthsBetween ||
        (operation == Operation::Subtract && !shifts && domain(literal.slots[1]).dated &&
         !rule.registers[literal.slots[2]] && domain(literal.slots[2]).samples.empty()))
      domain(literal.slots[2]).dated = true;
  }
}

void Domains::take_samples() {
  constexpr std::size_t kSamples = 50;
  Program& program = rules_.program();
  for (PredicateId predicate = 0; !rules_.is_helper(predicate); ++predicate) {
    const Facts& facts = program.facts(predicate);
    for (std::size_t fact = 0; fact < facts.size(); ++fact) {
      for (std::size_t i = 0; i < rules_.arity(predicate); ++i)
        note(column(predicate, i), facts[fact][i], fact % (1 + (facts.size() / kSamples)) == 0);
    }
  }
  for (const Test& test : program.tests) {
    for (const Case& written : test.cases) {
      for (const Statement& statement : written.edit.asserted) {
        for (const Fact& fact :
             is_ground_fact(statement) ? facts_of(program, statement) : std::vector<Fact>()) {
          stated_by_tests_[fact.predicate] = true;
          for (std::size_t i = 0; i < fact.tuple.size(); ++i)
            note(column(fact.predicate, i), fact.tuple[i], true);
        }
      }
    }
  }
}

void Domains::note(std::size_t node, Term value, bool as_sample) {
  constexpr int kMostPlaces = 6;
  Domain& domain = domains_[root(node)];
  domain.sorts |= bit_of(terms_.sort(value));
  if (as_sample && !terms_.is_secret(value)) domain.samples.push_back(value);
  if (terms_.sort(value) == Sort::String && !domain.dated)
    domain.dated = read_date(terms_.text(value)).has_value();
  if (terms_.sort(value) != Sort::Number) return;
  const Number number = terms_.as_number(value);
  domain.has_negatives = domain.has_negatives || number.sign() < 0;
  domain.greatest = std::max(domain.greatest, std::min(number.whole().value_or(0), INT64_MAX / 2));
  while (!number.is_whole() && domain.places < kMostPlaces &&
         !(number * Number(10).power(domain.places)).is_whole())
    ++domain.places;
}

void Domains::find_subject() {
  std::vector<std::size_t> votes(domains_.size());
  for (const Rule& rule : rules_.rules()) {
    if (rule.role > Rule::Role::Choice || rule.head_slots.empty() || rule.registers[rule.head_slots[0]])
      continue;
    const std::size_t node = root(column(rule.head, 0));
    votes[node] += domains_[node].measured ? 0 : 1;
  }
  const auto most = std::ranges::max_element(votes);
  if (most != votes.end() && *most > 0)
    domains_[static_cast<std::size_t>(most - votes.begin())].is_subject = true;
}

bool Domains::is_reference(PredicateId predicate) const {
  for (std::size_t i = 0; i < rules_.arity(predicate); ++i) {
    if (domains_[root(column(predicate, i))].is_subject) return false;
  }
  return !stated_by_tests_[predicate];
}

Term Domains::step(const Domain& domain, bool fine) const {
  return terms_.number(Number(10).power(domain.dated ? 0 : -std::max(domain.places, fine ? 2 : 0)));
}

// No value if the program shows none.
Term Domains::usual_value(const Domain& domain, Dice& dice) const {
  constexpr std::size_t kDays = 4000;
  const std::vector<Term>& known =
      domain.samples.empty() || (!domain.named.empty() && dice.chance(0.3)) ? domain.named : domain.samples;
  const Term value = known.empty() ? Term() : dice.one_of(known);
  if (!domain.measured && !domain.dated) return value;
  if (value && dice.chance(0.6)) return value;
  if (domain.dated) {
    const auto day =
        value && terms_.sort(value) == Sort::String ? read_date(terms_.text(value)) : std::nullopt;
    const auto text =
        write_date(day.value_or(Date(2026, 1, 1)) - static_cast<std::int64_t>(dice.below(kDays)));
    return text ? terms_.string(*text) : value;
  }
  if (value && terms_.sort(value) != Sort::Number) return value;
  const std::int64_t size =
      value ? std::min<std::int64_t>(std::abs(terms_.as_number(value).ceil().whole().value_or(0)), INT32_MAX)
            : 10;
  // Round numbers are easier to check.
  std::int64_t unit = 1;
  while (unit * 100 <= size) unit *= 10;
  return terms_.whole(
      unit * static_cast<std::int64_t>(1 + dice.below(static_cast<std::size_t>(3 + (2 * size / unit)))));
}

Term Domains::new_value(const Domain& domain, Term name, std::size_t number) {
  const std::vector<Term>& known = domain.samples.empty() ? domain.named : domain.samples;
  const Sort sort = known.empty() ? Sort::Symbol : terms_.sort(known[0]);
  if (sort == Sort::Number) return terms_.whole(domain.greatest + 1 + static_cast<std::int64_t>(number));
  std::string stem = name ? lower(terms_.text(name)) : "";
  std::erase_if(stem, [](char c) { return !is_letter(c); });
  if (stem.empty()) stem = "x";
  const auto is_taken = [&](const std::string& text) {
    return std::ranges::any_of(std::array{Sort::Symbol, Sort::String}, [&](Sort either) {
      const Term same = terms_.find(either, text);
      return same && same.index() < own_terms_;
    });
  };
  std::vector<std::string>& names = new_names_[stem];
  for (std::size_t suffix = 1; names.size() <= number; ++suffix) {
    if (!names.empty())
      suffix = std::max<std::size_t>(suffix, std::stoul(names.back().substr(stem.size())) + 1);
    if (std::string text = fmt::format("{}{}", stem, suffix); !is_taken(text))
      names.push_back(std::move(text));
  }
  return sort == Sort::String ? terms_.string(names[number]) : terms_.symbol(names[number]);
}

}  // namespace abide::logic
