#include "logic/interchange/formula_nodes.h"

#include <fmt/core.h>

#include "io/xml.h"
#include "logic/datatypes/builtins.h"
#include "logic/explain/reading.h"
#include "logic/language/folding.h"
#include "logic/language/printer.h"
#include "logic/reason/reasoner.h"
#include "logic/values/names.h"

namespace abide::logic {
namespace {

Node external_call(const std::string& name, std::vector<Node> arguments) {
  arguments.insert(arguments.begin(), constant_node(lengthen_iri(name), kIriType));
  return {Node::Kind::External,
          {{name.starts_with("pred:") ? Node::Kind::Atom : Node::Kind::Expr, std::move(arguments)}}};
}

Node closed_over(std::vector<Node> variables, Node::Kind quantifier, Node formula) {
  if (variables.empty()) return formula;
  variables.push_back(std::move(formula));
  return {quantifier, std::move(variables)};
}

}  // namespace

std::vector<const Statement*> rules_and_queries(const Program& program) {
  std::vector<const Statement*> all = rules_of(program);
  for (const Test& test : program.tests) {
    for (const Case& written : test.cases) {
      for (const auto* statements : {&written.edit.asserted, &written.edit.retracted}) {
        for (const Statement& statement : *statements) {
          if (!statement.is_fact()) all.push_back(&statement);
        }
      }
      each_query(written, [&](const Query& query) { all.push_back(&query.goal); });
    }
  }
  return all;
}

FormulaNodes::FormulaNodes(Program& program, std::string target)
    : program_(program),
      terms_(program.terms),
      target_(std::move(target)),
      rules_(program, rules_and_queries(program), {}),
      domains_(rules_) {
  for (const Rule& rule : rules_.rules()) {
    for (const Literal& literal : rule.body) {
      if (literal.kind == Literal::Kind::Compare)
        sorts_[rule.conditions[literal.condition]] = domains_.of(rule, literal.slots[0]).sorts;
    }
  }
}

void FormulaNodes::begin(const Statement& statement) {
  origin_ = {statement.source, statement.span.begin};
  span_ = statement.span;
  variables_.clear();
}

Place FormulaNodes::place() const {
  return span_ ? origin_.source->place(*span_) : Place{origin_.source->name(), origin_.line()};
}

void FormulaNodes::need(std::optional<Place>& first) const {
  if (!first) first = place();
}

void FormulaNodes::refuse(const std::string& what, std::string help) const {
  throw Error(fmt::format("{} has no {}", target_, what), place(), std::move(help));
}

// Local constants of different documents stay apart.
Node FormulaNodes::symbol(std::string_view spelled) {
  const std::string text = text_of_name(spelled);
  if (!fits_in_xml(text)) refuse("control characters");
  if (is_iri_name(spelled)) return constant_node(iri_of_name(spelled), kIriType);
  if (!spelled.starts_with("'_") || !text.contains(" in ")) return name_node(text);
  std::string name = text.substr(1, text.find(" in ") - 1);
  while (locals_.try_emplace(name, text).first->second != text) name += '_';
  return constant_node(name, kLocalType);
}

Node FormulaNodes::compound(Term functor, std::vector<Node> arguments) {
  const std::string_view name = terms_.text(functor);
  if (name == kListName) return {Node::Kind::List, std::move(arguments)};
  if (name.starts_with("'^^") && arguments.size() == 1 && arguments[0].type == "xs:string")
    return constant_node(arguments[0].text, text_of_name(name).substr(2));
  if (name.empty() && arguments.size() < 2) refuse("tuples of less than two");
  need(needs.function_term);
  arguments.insert(arguments.begin(), symbol(name.empty() ? "tuple'" : name));
  return {Node::Kind::Expr, std::move(arguments)};
}

Node FormulaNodes::value(Term term) {
  if (const auto literal = literal_of(terms_, term)) {
    if (!fits_in_xml(literal->text)) refuse("control characters");
    const std::size_t bar = literal->type == "xs:decimal" ? literal->text.find('/') : std::string::npos;
    if (bar == std::string::npos) return constant_node(literal->text, literal->type);
    return external_call("func:numeric-divide", {constant_node(literal->text.substr(0, bar), "xs:integer"),
                                                 constant_node(literal->text.substr(bar + 1), "xs:integer")});
  }
  if (terms_.sort(term) == Sort::Symbol)
    return terms_.text(term) == kListName ? Node{Node::Kind::List} : symbol(terms_.text(term));
  if (terms_.sort(term) != Sort::Compound) refuse("`#inf` and `#sup`");
  std::vector<Node> arguments;
  for (const Term part : terms_.parts(term).subspan(1)) arguments.push_back(value(part));
  return compound(terms_.parts(term)[0], std::move(arguments));
}

Node FormulaNodes::atom(PredicateId predicate, std::vector<Node> arguments) {
  const bool classical = program_.name(predicate).starts_with('-');
  const std::string_view name = program_.name(predicate).substr(classical ? 1 : 0);
  Node made{Node::Kind::Atom, std::move(arguments)};
  if (name == kFrameName && made.children.size() == 3) made.kind = Node::Kind::Frame;
  if (name == kMemberName && made.children.size() == 2) made.kind = Node::Kind::Member;
  if (made.kind == Node::Kind::Atom) made.children.insert(made.children.begin(), symbol(name));
  if (classical) need(needs.negation);
  return classical ? Node{Node::Kind::Neg, {std::move(made)}} : made;
}

std::vector<Node> FormulaNodes::terms(std::span<const Expression> written) {
  std::vector<Node> nodes;
  nodes.reserve(written.size());
  for (const Expression& one : written) nodes.push_back(term(one));
  return nodes;
}

Node FormulaNodes::term(const Expression& written) {
  using Kind = Expression::Kind;
  if (written.kind == Kind::Constant) return value(written.value);
  if (written.kind == Kind::Compound) return compound(written.value, terms(written.operands));
  if (written.kind == Kind::Operation) return operation(written);
  span_ = written.span;
  if (written.kind == Kind::Interval) refuse("intervals", "state the values as facts");
  Node variable{Node::Kind::Var,
                {},
                written.kind == Kind::Variable ? exchanged_name(terms_.text(written.value))
                                               : fmt::format("_{}", variables_.size() + 1)};

  if (std::ranges::count(variables_, variable) == 0) variables_.push_back(variable);
  return variable;
}

Node FormulaNodes::operation(const Expression& written) {
  std::vector<Node> operands = terms(written.operands);
  span_ = written.span;
  switch (written.operation) {
    case Operation::Negate:
      operands.insert(operands.begin(), constant_node("0", "xs:integer"));
      [[fallthrough]];
    case Operation::Subtract: return external_call("func:numeric-subtract", operands);
    case Operation::Add: return external_call("func:numeric-add", operands);
    case Operation::Multiply: return external_call("func:numeric-multiply", operands);
    case Operation::Modulo: return external_call("func:numeric-mod", operands);
    case Operation::Divide:
      return external_call(
          program_.division == Division::Integer ? "func:numeric-integer-divide" : "func:numeric-divide",
          operands);
    case Operation::Rif: return external_call(operands[0].text, {operands.begin() + 1, operands.end()});
    default:
      refuse(written.value ? fmt::format("`{}`", terms_.text(written.value))
                           : (written.operation == Operation::Power ? "powers" : "absolute values"));
  }
}

// `Naf` applies to atoms alone, so `not p(X, _)` needs a predicate for "some `p(X, _)`".
Node FormulaNodes::absence(const Condition& condition) {
  need(needs.negation);
  const auto is_anonymous = [](const Expression& part) { return part.kind == Expression::Kind::Anonymous; };
  std::size_t anonymous = 0;
  each_part(condition, [&](const Expression& part) { anonymous += is_anonymous(part) ? 1 : 0; });
  if (anonymous == 0) return {Node::Kind::Naf, {atom(condition.predicate, terms(condition.terms))}};
  if (std::ranges::count_if(condition.terms, is_anonymous) != static_cast<std::ptrdiff_t>(anonymous))
    refuse("`_` inside a term under `not`", "give it a predicate of its own");
  std::string name = "some_" + text_of_name(program_.name(condition.predicate)) + "'";
  std::vector<Node> all;
  Node head{Node::Kind::Atom, {Node()}};
  Node use = head;
  for (const Expression& argument : condition.terms) {
    name += is_anonymous(argument) ? '_' : 'x';
    all.push_back({Node::Kind::Var, {}, fmt::format("X{}", all.size() + 1)});
    if (is_anonymous(argument)) continue;
    head.children.push_back(all.back());
    use.children.push_back(term(argument));
  }
  head.children[0] = use.children[0] = name_node(name);
  Node helper =
      closed_over(all, Node::Kind::Forall, {Node::Kind::Implies, {atom(condition.predicate, all), head}});
  if (std::ranges::count(helpers, helper) == 0) helpers.push_back(std::move(helper));
  return {Node::Kind::Naf, {use}};
}

Node FormulaNodes::ordering(const Condition& condition, Comparison comparison) {
  const auto sorts_of = [&](const Expression& side) {
    if (side.kind == Expression::Kind::Constant) return bit_of(terms_.sort(side.value));
    return side.kind == Expression::Kind::Operation && side.operation != Operation::Rif ? bit_of(Sort::Number)
                                                                                        : 0;
  };
  // Ordering a number against anything else is an error.
  const unsigned written = sorts_of(condition.terms[0]) | sorts_of(condition.terms[1]);
  const unsigned sorts = (written & bit_of(Sort::Number)) != 0
                             ? bit_of(Sort::Number)
                             : written | (sorts_.contains(&condition) ? sorts_[&condition] : 0);
  std::vector<Node> sides = terms(condition.terms);
  span_ = condition.span;
  if (sorts == bit_of(Sort::String))
    sides = {external_call("func:compare", sides), constant_node("0", "xs:integer")};
  if (sorts != bit_of(Sort::String) && (sorts & ~bit_of(Sort::Number)) != 0)
    refuse("order on symbols or on values of mixed kinds",
           "it orders numbers, and strings; `!=` works on all");
  return external_call(
      fmt::format("pred:numeric-{}-than{}", accepts(comparison, Comparison::Less) ? "less" : "greater",
                  accepts(comparison, Comparison::Equal) ? "-or-equal" : ""),
      sides);
}

Node FormulaNodes::comparison(const Condition& condition) {
  const Comparison comparison =
      condition.negated ? negation(condition.comparisons[0]) : condition.comparisons[0];
  if (is_ordering(comparison)) return ordering(condition, comparison);
  Node made{Node::Kind::Equal, terms(condition.terms)};
  if (made.children[1].kind == Node::Kind::External) {
    const std::vector<Node>& call = made.children[1].children[0].children;
    if (made.children[1].children[0].kind == Node::Kind::Atom && made.children[0].text == "true") {
      made = Node(made.children[1]);
    } else if (call[0].text == kIriToString || call[0].text == kStringToIri) {
      made = external_call("pred:iri-string", call[0].text == kIriToString
                                                  ? std::vector{call[1], made.children[0]}
                                                  : std::vector{made.children[0], call[1]});
    }
  }
  if (comparison == Comparison::Equal) return made;
  need(needs.negation);
  return {Node::Kind::Naf, {std::move(made)}};
}

Node FormulaNodes::body(const Statement& statement) {
  Node all;
  for (const Condition& condition : statement.body) {
    span_ = condition.span;
    if (condition.kind == Condition::Kind::Aggregate) refuse("aggregates");
    if (condition.kind == Condition::Kind::Comparison) {
      all.children.push_back(comparison(condition));
    } else {
      all.children.push_back(condition.negated ? absence(condition)
                                               : atom(condition.predicate, terms(condition.terms)));
    }
  }
  return all.children.size() == 1 ? std::move(all.children[0]) : std::move(all);
}

std::vector<Node> FormulaNodes::sentences(const Statement& statement) {
  begin(statement);
  if (statement.is_choice()) refuse("choice rules");
  if (!statement.head) need(needs.constraint);
  std::vector<Node> made;
  if (is_ground_fact(statement)) {
    each_tuple(program_, *statement.source, statement.head->terms, true, [&](TupleView tuple) {
      std::vector<Node> arguments;
      variables_.clear();
      for (const Term cell : tuple)
        arguments.push_back(cell ? value(cell) : term({.kind = Expression::Kind::Anonymous}));
      made.push_back(closed_over(variables_, Node::Kind::Forall, atom(statement.head->predicate, arguments)));
    });
    return made;
  }
  Node head =
      statement.head ? atom(statement.head->predicate, terms(statement.head->terms)) : Node{Node::Kind::Or};
  Node rule{Node::Kind::Implies, {body(statement), std::move(head)}};
  return {closed_over(variables_, Node::Kind::Forall, std::move(rule))};
}

Node FormulaNodes::fact(PredicateId predicate, TupleView tuple, Origin origin) {
  origin_ = origin;
  span_.reset();
  std::vector<Node> arguments;
  arguments.reserve(tuple.size() + 1);
  for (const Term cell : tuple) arguments.push_back(value(cell));
  return atom(predicate, std::move(arguments));
}

Node FormulaNodes::goal(const Statement& goal) {
  begin(goal);
  Node formula = body(goal);
  std::erase_if(variables_, [](const Node& variable) { return !variable.text.starts_with('_'); });
  return closed_over(variables_, Node::Kind::Exists, std::move(formula));
}

}  // namespace abide::logic
