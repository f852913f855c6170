// Reading terms, conditions and rules.
#pragma once

#include "logic/language/lexer.h"
#include "logic/language/program.h"

namespace abide::logic {

class RuleParser {
 public:
  RuleParser(Program& program, Lexer& lexer) : program_(program), terms_(program.terms), lexer_(lexer) {}

  // With its full stop.
  Statement statement();
  // Adds the next statement to the program's facts if its arguments are plain values. It builds no tree.
  bool plain_fact();
  std::vector<Condition> body();
  // After its `?`.
  Query query();
  Expression expression();

 private:
  Condition head();
  Condition condition(bool in_aggregate);
  Condition atom(Expression written);
  Condition aggregate(std::optional<Expression> bound, Comparison before, std::uint32_t begin);
  Element element(bool has_tuple);
  bool at_aggregate() const;
  bool at_expression() const;
  std::optional<Comparison> take_comparison();

  Expression chain(int level);
  Expression unary();
  Expression primary();
  Expression call();
  std::vector<Expression> arguments();
  Term plain_value();
  void descend();

  Program& program_;
  Terms& terms_;
  Lexer& lexer_;
  Tuple fact_;
  int depth_ = 0;
};

}  // namespace abide::logic
