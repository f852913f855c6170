// Parses the statements of temporal rules.
#pragma once

#include "temporal/term_parser.h"

namespace abide::temporal {

class StatementParser : public TermParser {
 public:
  using TermParser::TermParser;

 protected:
  Statement statement();
  std::string take_path();
  void end_statement();

 private:
  Statement after_colon();
  void read_block(Statement& made);
  void read_if(Statement& made);
  void read_switch(Statement& made);
  void read_for(Statement& made);
  Statement emission();
  void read_freeze(Statement& made, bool freezes);
  void read_print(Statement& made);
  void read_simple(Statement& made);
  Term function();
};

}  // namespace abide::temporal
