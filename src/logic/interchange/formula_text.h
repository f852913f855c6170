// RIF's formulas and terms, written in the rules' own language.
#pragma once

#include <set>

#include "logic/interchange/node.h"
#include "logic/values/term.h"

namespace abide::logic {

class FormulaText {
 public:
  struct Goal {
    std::vector<std::string> branches;
    std::vector<std::string> variables;  // the free ones
    bool hides_variables = false;
  };

  // Without floats, numbers are added and compared by the language's own operators.
  FormulaText(const std::string& file, Terms& terms, bool has_floats)
      : file_(file), terms_(terms), has_floats_(has_floats) {}

  // One for each conclusion and each branch of its `Or`s.
  std::vector<std::string> statements(const Node& sentence, bool closes_variables);
  Goal goal(const Node& formula);
  // Of the latest goal's variables.
  std::string binding(const Node& equalities);

  std::vector<Diagnostic> warnings;
  std::set<std::string> named;  // the signatures of the predicates so far

 private:
  struct Part {
    std::string text;
    std::string needs;  // a variable. If no other part has it, then `backward` stands for this one
    std::string backward;
  };
  using Branch = std::vector<Part>;

  [[noreturn]] void fail(const Node& at, std::string message, std::string help = {}) const;
  void begin(const Node& whole, bool closes_variables);
  std::string declare(const Node& variable, bool may_be_anonymous);
  std::string term(const Node& node);
  std::string constant(const Node& node);
  std::string applied(const std::string& name, std::span<const Node> arguments);
  std::string name_of(const Node& application);
  std::string builtin_name(const Node& external) const;
  std::string function(const Node& external);
  Part predicate(const Node& external);
  std::vector<std::string> atoms(const Node& node);
  std::vector<std::string> conclusions(const Node& node);
  std::vector<Branch> branches(const Node& formula);
  std::vector<Branch> quantified(const Node& formula);
  std::vector<Branch> negated(const Node& formula);
  static std::string body(const Branch& branch);

  const std::string& file_;
  Terms& terms_;
  bool has_floats_;
  // Of the sentence at hand:
  bool closes_variables_ = false;
  bool hides_variables_ = false;
  std::map<std::string, std::size_t> uses_;
  std::map<std::string, std::string> scope_;
  std::set<std::string> taken_;
};

}  // namespace abide::logic
