#include "logic/interchange/raising.h"

#include <fmt/core.h>

#include <filesystem>

#include "base/append.h"
#include "logic/interchange/formula_nodes.h"
#include "logic/language/folding.h"
#include "logic/testing/test_run.h"
#include "result/spot.h"

namespace abide::logic {
namespace {

std::vector<std::string> semantics_names(std::span<const Semantics> all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Semantics semantics : all) names.emplace_back(to_string(semantics));
  return names;
}

ExchangedExpectation raise_expectation(FormulaNodes& nodes, Program& program,
                                       const Expectation& expectation) {
  ExchangedExpectation made{semantics_names(expectation.labels),
                            {nodes.goal(expectation.query.goal), expectation.query.some}};
  if (const auto* answer = std::get_if<Answer>(&expectation.expected)) made.answer = to_string(*answer);
  if (const auto* other = std::get_if<Query>(&expectation.expected))
    made.same_as = {nodes.goal(other->goal), other->some};
  const auto* bindings = std::get_if<std::vector<ExpectedBinding>>(&expectation.expected);
  for (const ExpectedBinding& binding :
       bindings != nullptr ? std::span(*bindings) : std::span<const ExpectedBinding>()) {
    std::vector<Expression> values;
    values.reserve(binding.values.size());
    for (const auto& [variable, value] : binding.values) values.push_back(value);
    each_tuple(program, *expectation.query.goal.source, values, false, [&](TupleView tuple) {
      Node& all = made.bindings.emplace_back(Node(), binding.unknown).first;
      for (std::size_t i = 0; i < tuple.size(); ++i)
        all.children.push_back(
            {Node::Kind::Equal,
             {{Node::Kind::Var, {}, exchanged_name(program.terms.text(binding.values[i].first.value))},
              nodes.value(tuple[i])}});
    });
  }
  return made;
}

// Core has no negation. CASPD is for answer sets and has no function terms, and CLPWD has no constraints.
std::string dialect_for(const FormulaNodes::Needs& needs, const std::vector<Semantics>& semantics) {
  if (!needs.negation && !needs.constraint) return needs.function_term ? "RIF-BLD" : "";
  const bool founded = semantics == std::vector{Semantics::WellFounded};
  if (founded && needs.constraint)
    throw Error("RIF's well-founded dialect, CLPWD, has no constraints", *needs.constraint,
                "RuleML has them");
  if (!founded && needs.function_term)
    throw Error("RIF's dialect for answer sets, CASPD, has no function terms", *needs.function_term,
                "RuleML has them");
  return founded ? "RIF-CLPWD" : "RIF-CASPD";
}

}  // namespace

std::string name_of_case(const Test& test, const Case& written) {
  return written.row.line > 0
             ? fmt::format("{} ({})", test.name,
                           location(std::filesystem::path(written.row.file).filename(), written.row.line))
             : test.name;
}

Exchange raise_program(Program& program, const Options& options, bool is_rif) {
  FormulaNodes nodes(program, is_rif ? "RIF" : "RuleML");
  Exchange exchange{.semantics =
                        semantics_names(options.semantics.empty() ? program.semantics : options.semantics)};
  for (const Statement& rule : program.rules) append(exchange.sentences, nodes.sentences(rule));
  for (PredicateId predicate = 0; predicate < program.predicates().size(); ++predicate) {
    const Facts& facts = program.facts(predicate);
    for (std::size_t fact = 0; fact < facts.size(); ++fact)
      exchange.sentences.push_back(nodes.fact(predicate, facts[fact], facts.origin(fact)));
  }
  for (const Test& test : program.tests) {
    for (const Case& written : test.cases) {
      ExchangedTest& made = exchange.tests.emplace_back(
          ExchangedTest{name_of_case(test, written), semantics_names(test.semantics)});
      for (const Statement& statement : written.edit.asserted)
        append(made.asserted, nodes.sentences(statement));
      for (const Statement& statement : written.edit.retracted)
        append(made.retracted, nodes.sentences(statement));
      for (const Expectation& expectation : written.expectations)
        made.expectations.push_back(raise_expectation(nodes, program, expectation));
    }
  }
  append(exchange.sentences, nodes.helpers);
  if (is_rif) exchange.dialect = dialect_for(nodes.needs, semantics_in_force(program, options));
  return exchange;
}

}  // namespace abide::logic
