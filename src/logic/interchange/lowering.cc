#include "logic/interchange/lowering.h"

#include <fmt/core.h>

#include "base/append.h"
#include "base/text.h"
#include "logic/interchange/formula_text.h"
#include "logic/semantics.h"
#include "logic/values/names.h"

namespace abide::logic {
namespace {

bool mentions_floats(const Node& node) {
  const std::string type = node.type == kIriType ? shorten_iri(node.text) : node.type;
  return type == "xs:double" || type == "xs:float" || std::ranges::any_of(node.children, mentions_floats);
}

class Lowering {
  using Kind = Node::Kind;

 public:
  Lowering(const Exchange& exchange, const std::string& file, Terms& terms)
      : exchange_(exchange),
        file_(file),
        text_(file, terms, std::ranges::any_of(exchange.sentences, mentions_floats)) {}

  Lowered run(bool with_goals) {
    std::vector<std::string> semantics = exchange_.semantics.value_or(std::vector<std::string>());
    if (!exchange_.semantics && exchange_.dialect.contains("CLPWD")) semantics = {"well_founded"};
    if (!semantics.empty()) pieces_.emplace_back(1, "#semantics " + names_of(semantics, 0) + ".");
    for (const Node& sentence : exchange_.sentences) add_sentence(sentence);
    text_.named.clear();
    for (const ExchangedTest& test : exchange_.tests) pieces_.emplace_back(test.line, test_text(test));
    Lowered lowered;
    for (const Node& query : exchange_.queries) {
      std::string helpers;
      lowered.goals.push_back(goal_text({query}, helpers));
      if (with_goals) pieces_.emplace_back(query.line, helpers);
    }
    // Only in abide's own syntax is a name that occurs nowhere else taken for a mistake.
    for (const std::string& signature :
         with_goals || !exchange_.tests.empty() ? text_.named : std::set<std::string>())
      pieces_.emplace_back(UINT32_MAX, "#defined " + signature + ".");
    std::ranges::stable_sort(pieces_, {}, &std::pair<std::uint32_t, std::string>::first);
    std::uint32_t line = 1;
    for (const auto& [own, piece] : pieces_) {
      const std::uint32_t next = own == UINT32_MAX ? line + 1 : std::max(own, line);
      lowered.rules.append(next - std::exchange(line, next), '\n').append(piece).append(" ");
    }
    lowered.warnings = text_.warnings;
    return lowered;
  }

 private:
  std::string names_of(const std::vector<std::string>& semantics, std::uint32_t line) const {
    for (const std::string& name : semantics) {
      if (!semantics_named(name)) throw Error("there is no semantics `" + name + "`", {file_, line});
    }
    return join(semantics, ", ");
  }

  void add_sentence(const Node& sentence) {
    for (std::size_t i = 0; sentence.kind == Kind::Group && i < sentence.children.size(); ++i)
      add_sentence(sentence.children[i]);
    if (sentence.kind == Kind::Group) return;
    for (std::string& statement :
         text_.statements(sentence, exchange_.closes_variables || !exchange_.dialect.empty()))
      pieces_.emplace_back(sentence.line, std::move(statement));
  }

  // A goal that is no plain conjunction gets a predicate of its own.
  std::string goal_text(const ExchangedQuery& query, std::string& helpers) {
    const FormulaText::Goal goal = text_.goal(query.formula);
    const std::string some = query.some ? "some " : "";
    if (goal.branches.size() == 1 && !goal.hides_variables) return some + goal.branches[0];
    std::string head = spell_name(fmt::format("goal {}", ++goals_));
    if (!goal.variables.empty()) head += "(" + join(goal.variables, ", ") + ")";
    for (const std::string& branch : goal.branches) helpers += fmt::format("{} :- {}. ", head, branch);
    return some + (goal.branches.empty() ? "#false" : head);
  }

  std::string expectation_text(const ExchangedExpectation& expectation, std::string& helpers) {
    const std::uint32_t line = expectation.query.formula.line;
    const std::string text =
        fmt::format("{}?{} => ", expectation.labels.empty() ? "" : names_of(expectation.labels, line) + ": ",
                    goal_text(expectation.query, helpers));
    if (expectation.same_as) return text + "?" + goal_text(*expectation.same_as, helpers);
    if (!expectation.answer.empty() && !choice_named<Answer>(kAnswerNames, expectation.answer))
      throw Error(fmt::format("`{}` is no answer", expectation.answer), {file_, line},
                  "the degrees are 1, 0 and 0.5 for unknown");
    std::vector<std::string> answers;
    answers.reserve(expectation.bindings.size());
    for (const auto& [binding, unknown] : expectation.bindings)
      answers.push_back((unknown ? "unknown: " : "") + text_.binding(binding));
    return text + (expectation.answer.empty() ? "{ " + join(answers, "; ") + " }" : expectation.answer);
  }

  std::string test_text(const ExchangedTest& test) {
    std::string body =
        test.semantics.empty() ? "" : "#semantics " + names_of(test.semantics, test.line) + ". ";
    for (const Node& sentence : test.retracted) {
      for (const std::string& statement : text_.statements(sentence, true))
        body.append("#retract ").append(statement).append(" ");
    }
    for (const Node& sentence : test.asserted) body += join(text_.statements(sentence, true), " ") + " ";
    std::string expectations;
    for (const ExchangedExpectation& expectation : test.expectations)
      expectations += expectation_text(expectation, body) + ". ";
    return fmt::format("#test {} {{ {}{}}}", quote_string(test.name), body, expectations);
  }

  const Exchange& exchange_;
  const std::string& file_;
  FormulaText text_;
  std::vector<std::pair<std::uint32_t, std::string>> pieces_;  // each with its line
  std::size_t goals_ = 0;
};

}  // namespace

Lowered lower_exchange(const Exchange& exchange, const std::string& file, Terms& terms, bool with_goals) {
  return Lowering(exchange, file, terms).run(with_goals);
}

}  // namespace abide::logic
