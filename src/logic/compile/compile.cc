// From statements to rules. Choices, aggregates, `not` with `_` and classical negation become plain rules
// over helper predicates, so that everything after this knows one kind of rule.
#include <fmt/core.h>

#include "logic/compile/rule_builder.h"
#include "logic/compile/rule_set.h"

namespace abide::logic {
namespace {

using Conditions = absl::InlinedVector<const Condition*, 8>;

// One rule of a statement. A choice has one for each atom, and a constraint for its bounds.
struct Branch {
  const Statement& statement;
  Rule::Role role;
  const Condition* head;
  Conditions conditions;
};

Conditions addresses(std::span<const Condition> conditions, Conditions first = {}) {
  for (const Condition& condition : conditions) first.push_back(&condition);
  return first;
}

void each_branch(const Statement& statement, absl::FunctionRef<void(const Branch&)> visit) {
  Conditions body = addresses(statement.body);
  if (!statement.is_choice()) {
    visit({statement, statement.head ? Rule::Role::Normal : Rule::Role::Constraint,
           statement.head ? &*statement.head : nullptr, body});
    return;
  }
  for (const Element& element : statement.head->elements)
    visit({statement, Rule::Role::Choice, element.conditions.data(),
           addresses(std::span(element.conditions).subspan(1), body)});
  body.push_back(&*statement.head);
  if (!statement.head->terms.empty()) visit({statement, Rule::Role::Constraint, nullptr, body});
}

void each_read_atom(const Condition& condition, absl::FunctionRef<void(PredicateId)> visit) {
  if (condition.kind == Condition::Kind::Atom) visit(condition.predicate);
  for (const Element& element : condition.elements) {
    for (const Condition& inner : element.conditions) each_read_atom(inner, visit);
  }
}

template <class Written>
bool has_anonymous(const Written& written) {
  bool found = false;
  each_part(written,
            [&](const Expression& part) { found = found || part.kind == Expression::Kind::Anonymous; });
  return found;
}

// The variables of the aggregate's elements that the statement also has outside any braces.
std::vector<Expression> keys_of(const Statement& statement, const Condition& aggregate) {
  std::vector<Term> outer;
  const auto note_outer = [&](const Condition& condition) {
    for (const Expression& term : condition.terms)
      each_part(term, [&](const Expression& part) {
        if (part.kind == Expression::Kind::Variable) outer.push_back(part.value);
      });
  };
  if (statement.head) note_outer(*statement.head);
  for (const Condition& condition : statement.body) note_outer(condition);
  Condition inside = aggregate;
  inside.terms.clear();
  std::vector<Expression> keys;
  each_part(inside, [&](const Expression& part) {
    if (part.kind == Expression::Kind::Variable && std::erase(outer, part.value) > 0) keys.push_back(part);
  });
  return keys;
}

class Compiler {
 public:
  Compiler(Program& program, std::span<const Statement* const> rules)
      : program_(program), statements_(rules) {}

  Rule query(const Statement& goal) {
    return lower({goal, Rule::Role::Query, nullptr, addresses(goal.body)});
  }

  Compiled run(std::span<const Statement* const> goals) {
    for (const Predicate& predicate : program_.predicates()) compiled_.arities.push_back(predicate.arity);
    const auto add_rule = [&](const Branch& branch) { compiled_.rules.push_back(lower(branch)); };
    for (const Statement* statement : statements_) each_branch(*statement, add_rule);
    for (PredicateId predicate = 0; predicate < program_.predicates().size(); ++predicate) {
      if (const Statement* exclusion = exclude(predicate)) each_branch(*exclusion, add_rule);
    }
    for (const Statement* goal : goals) compiled_.queries[goal] = query(*goal);
    return std::move(compiled_);
  }

 private:
  struct Pending {
    const Condition* condition;
    const Aggregate* aggregate;
    std::vector<Expression> keys;
  };

  PredicateId helper(std::size_t arity) {
    compiled_.arities.push_back(static_cast<std::uint32_t>(arity));
    return static_cast<PredicateId>(compiled_.arities.size() - 1);
  }

  const Statement* exclude(PredicateId negative) {
    static const Source kBuiltIn("", " ");
    const std::size_t arity = compiled_.arities[negative];
    const std::string_view name = program_.name(negative);
    const auto positive =
        name.starts_with('-') ? program_.find_predicate(name.substr(1), arity) : std::nullopt;
    if (!positive) return nullptr;
    Statement& exclusion = compiled_.implied.emplace_back(Statement{.source = &kBuiltIn});
    exclusion.body = {{.predicate = *positive}, {.predicate = negative}};
    for (std::size_t i = 1; i <= arity; ++i)
      exclusion.body[0].terms.push_back(
          {.kind = Expression::Kind::Variable, .value = program_.terms.symbol(fmt::format("X{}", i))});
    exclusion.body[1].terms = exclusion.body[0].terms;
    return &exclusion;
  }

  Rule lower(const Branch& branch) {
    RuleBuilder builder(branch.role, branch.statement);
    Rule& rule = builder.rule;
    if (branch.head != nullptr) rule.head_slots = builder.slots(branch.head->terms);
    std::vector<Pending> pending;
    for (const Condition* condition : branch.conditions) {
      builder.begin(*condition);
      if (condition->kind == Condition::Kind::Aggregate) {
        pending.push_back(add_total(builder, branch, *condition));
      } else {
        add_condition(builder, *condition);
      }
    }
    require_safe(rule, 0);
    for (const Variable& variable : rule.variables) {
      if (branch.role == Rule::Role::Query && variable.name) rule.head_slots.push_back(variable.slot);
    }
    if (branch.role != Rule::Role::Query)
      rule.head = branch.head != nullptr ? branch.head->predicate : helper(0);
    for (const Pending& aggregate : pending) add_elements(branch, rule, aggregate);
    return std::move(rule);
  }

  void add_condition(RuleBuilder& builder, const Condition& condition) {
    if (condition.kind == Condition::Kind::Comparison) {
      builder.compare(condition);
    } else if (condition.negated && has_anonymous(condition)) {
      RuleBuilder finder(Rule::Role::Helper, *builder.rule.statement);
      finder.begin(condition);
      Slots given;
      Slots sought;
      for (const Expression& term : condition.terms) sought.push_back(project(term, builder, finder, given));
      finder.add(Literal::Kind::Atom, sought, condition.span).predicate = condition.predicate;
      require_safe(finder.rule, 0);
      finder.rule.head = builder.add(Literal::Kind::Not, given, condition.span).predicate =
          helper(given.size());
      compiled_.rules.push_back(std::move(finder.rule));
    } else {
      builder
          .add(condition.negated ? Literal::Kind::Not : Literal::Kind::Atom, builder.slots(condition.terms),
               condition.span)
          .predicate = condition.predicate;
    }
  }

  // The parts without `_` are computed by the outer rule, and handed to the finder as its head.
  static Slot project(const Expression& term, RuleBuilder& outer, RuleBuilder& finder, Slots& given) {
    if (!has_anonymous(term)) {
      given.push_back(outer.slot(term));
      return finder.rule.head_slots.emplace_back(finder.fresh());
    }
    if (term.kind == Expression::Kind::Anonymous) return finder.slot(term);
    if (term.kind != Expression::Kind::Compound)
      outer.rule.statement->source->fail(term.span, "under `not`, `_` cannot be part of arithmetic");
    Slots parts{finder.fresh(), finder.constant(term.value)};
    for (const Expression& operand : term.operands) parts.push_back(project(operand, outer, finder, given));
    return finder.add(Literal::Kind::Build, parts, term.span).slots[0];
  }

  Pending add_total(RuleBuilder& builder, const Branch& branch, const Condition& condition) {
    if (is_recursive(branch, condition)) {
      branch.statement.source->fail(
          condition.span,
          fmt::format("abide's rules have no recursive aggregates, and this one depends on `{}`",
                      program_.signature(branch.head->predicate)));
    }
    std::vector<Expression> keys = keys_of(branch.statement, condition);
    std::size_t width = 0;
    for (const Element& element : condition.elements)
      width = std::max(width, element.tuple ? element.tuple->size() : element.conditions[0].terms.size() + 1);
    const Aggregate& aggregate = compiled_.aggregates.emplace_back(
        Aggregate{condition.function, helper(keys.size() + width), helper(keys.size() + 2), keys.size(),
                  &branch.statement, condition.span});
    // The bounds of a choice must not be broken.
    const bool negated =
        condition.negated || (branch.statement.head && &condition == &*branch.statement.head);
    const Slots bounds = builder.slots(condition.terms);
    // Apart, one bound may assign what the other tests.
    const std::size_t step = negated ? 2 : 1;
    for (std::size_t first = 0; first == 0 || first < bounds.size(); first += step) {
      Literal& total = builder.add(Literal::Kind::Total, builder.slots(keys), condition.span);
      total.predicate = aggregate.totals;
      total.negated = negated;
      for (std::size_t i = first; i < std::min(first + step, bounds.size()); ++i) {
        total.comparisons[total.bounds++] = condition.comparisons[i];
        total.slots.push_back(bounds[i]);
      }
    }
    return {&condition, &aggregate, std::move(keys)};
  }

  // The keys that the rest of the rule allows, so that no others are computed and none of them can fault.
  // Returns the helper's atom, unless it has no arguments.
  std::optional<Condition> add_context(const Branch& branch, const Rule& rule, const Pending& pending) {
    Rule context = rule;
    context.role = Rule::Role::Context;
    context.body.clear();
    context.head_slots.clear();
    Bound bound(rule);
    for (const Literal* literal : Bound(rule).close(rule, [&](const Literal& candidate) {
           return candidate.condition != Literal::kImplied &&
                  !is_recursive(branch, *rule.conditions[candidate.condition]);
         })) {
      if (rule.conditions[literal->condition] == pending.condition && literal->kind == Literal::Kind::Total)
        break;
      context.body.push_back(*literal);
      bound.add(*literal);
    }
    Condition atom;
    for (const Expression& key : pending.keys) {
      const Slot slot = std::ranges::find(rule.variables, key.value, &Variable::name)->slot;
      if (bound[slot]) context.head_slots.push_back(slot);
      if (bound[slot]) atom.terms.push_back(key);
    }
    if (atom.terms.empty()) return std::nullopt;
    atom.predicate = context.head = helper(atom.terms.size());
    compiled_.rules.push_back(std::move(context));
    return atom;
  }

  // One atom that has all the keys costs no more than reading it.
  static bool needs_context(const Element& element, std::span<const Expression> keys) {
    if (element.conditions.size() != 1 || element.conditions[0].kind != Condition::Kind::Atom ||
        element.conditions[0].negated)
      return true;
    const std::vector<Expression>& arguments = element.conditions[0].terms;
    const auto is_plain = [](const Expression& term) { return term.operands.empty(); };
    return !std::ranges::all_of(arguments, is_plain) ||
           (element.tuple && !std::ranges::all_of(*element.tuple, is_plain)) ||
           std::ranges::any_of(keys, [&](const Expression& key) {
             return std::ranges::count(arguments, key.value, &Expression::value) == 0;
           });
  }

  void add_elements(const Branch& branch, const Rule& outer, const Pending& pending) {
    const std::vector<Element>& elements = pending.condition->elements;
    const bool wanted = std::ranges::any_of(
        elements, [&](const Element& element) { return needs_context(element, pending.keys); });
    const auto context = wanted ? add_context(branch, outer, pending) : std::nullopt;
    for (const Element& element : elements) {
      RuleBuilder builder(Rule::Role::Helper, branch.statement);
      Rule& rule = builder.rule;
      rule.head = pending.aggregate->tuples;
      rule.head_slots = builder.slots(pending.keys);
      if (context) add_condition(builder, *context);
      for (const Expression& term : element.tuple ? std::span(*element.tuple) : std::span<const Expression>())
        rule.head_slots.push_back(builder.slot(term));
      for (const Condition& condition : element.conditions) {
        builder.begin(condition);
        add_condition(builder, condition);
        if (element.tuple || &condition != element.conditions.data()) continue;
        rule.head_slots.push_back(builder.constant(program_.terms.symbol(
            (condition.negated ? "not " : "") + program_.signature(condition.predicate))));
        rule.head_slots.insert(rule.head_slots.end(), rule.body.back().slots.begin(),
                               rule.body.back().slots.end());
      }
      while (rule.head_slots.size() < compiled_.arities[rule.head])
        rule.head_slots.push_back(builder.constant(program_.terms.symbol("#none")));
      require_safe(rule, pending.keys.size());
      compiled_.rules.push_back(std::move(rule));
    }
  }

  // An element's first variables are its aggregate's keys.
  void require_safe(const Rule& rule, std::size_t keys) const {
    if (rule.variables.empty()) return;
    Bound bound(rule);
    bound.close(rule, [](const Literal&) { return true; });
    for (const Variable& variable : rule.variables) {
      if (bound[variable.slot]) continue;
      const std::string name = program_.terms.spell(variable.name);
      if (&variable < rule.variables.data() + keys) {
        rule.statement->source->fail(
            variable.span,
            fmt::format("the aggregate needs `{}`, which only a recursive condition binds", name),
            "add a condition from outside the recursion that lists its values");
      }
      rule.statement->source->fail(
          variable.span, fmt::format("the variable `{}` is unsafe: nothing gives it a value", name),
          "it must be an argument of a condition without `not`, or be computed by `=`");
    }
  }

  // Whether the condition reads something that depends on the branch's head.
  bool is_recursive(const Branch& branch, const Condition& condition) {
    if (branch.head == nullptr) return false;
    if (written_components_.empty()) {
      const auto edges = [&](const auto& give) {
        for (const Statement* statement : statements_)
          each_branch(*statement, [&](const Branch& other) {
            for (std::size_t i = 0; other.head != nullptr && i < other.conditions.size(); ++i)
              each_read_atom(*other.conditions[i],
                             [&](PredicateId read) { give(other.head->predicate, read); });
          });
      };
      const std::size_t count = program_.predicates().size();
      written_components_ = Components(count, Grouping<std::uint32_t>(count, edges)).number;
    }
    bool found = false;
    each_read_atom(condition, [&](PredicateId read) {
      found = found || written_components_[read] == written_components_[branch.head->predicate];
    });
    return found;
  }

  Program& program_;
  std::span<const Statement* const> statements_;
  Compiled compiled_;
  std::vector<std::uint32_t> written_components_;
};

}  // namespace

Compiled compile(Program& program, std::span<const Statement* const> rules,
                 std::span<const Statement* const> goals) {
  return Compiler(program, rules).run(goals);
}

std::optional<Rule> compile_plain_query(Program& program, const Statement& goal) {
  const auto needs_helper = [](const Condition& condition) {
    return condition.kind == Condition::Kind::Aggregate || (condition.negated && has_anonymous(condition));
  };
  if (std::ranges::any_of(goal.body, needs_helper)) return std::nullopt;
  return Compiler(program, {}).query(goal);
}

}  // namespace abide::logic
