// Parses the expressions of temporal rules.
#pragma once

#include <string>
#include <vector>

#include "syntax/scanner.h"
#include "temporal/names.h"

namespace abide::temporal {

class TermParser {
 public:
  TermParser(const Source& source, Program& program, Names& names)
      : in_(source), program_(program), names_(names) {}

 protected:
  // Counts the nesting for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(TermParser& parser);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --parser_.depth_; }

   private:
    TermParser& parser_;
  };

  Term expression();
  std::optional<Operator> take_relation();
  bool take_word(std::string_view word);
  std::string take_identifier(std::string_view what);
  std::string take_event_name();
  std::string take_string();
  bool at_event_name() const;
  Site since(std::uint32_t begin) const { return {&in_.source(), in_.since(begin)}; }
  Term variable(const std::string& name, const Site& site);
  // Refuses what cannot be assigned to, and notes that the rest is.
  void note_assigned(const Term& target);

  Scanner in_;
  Program& program_;
  Names& names_;
  std::vector<std::string> parameters_;  // of the function in hand
  std::vector<Index> loop_variables_;
  bool initializes_ = false;  // the code in hand runs only for `$INIT`

 private:
  Term make(Term::Kind kind, std::uint32_t begin, std::vector<Term> operands = {}, Operator op = {});
  Term junction(bool is_or);
  Term negation();
  Term binary(std::size_t level);
  Term unary();
  Term postfix(Term term, std::uint32_t begin);
  Term indexed(Term container, std::uint32_t begin);
  Term builtin(const Builtin& called, std::vector<Term> arguments, std::uint32_t begin, bool is_method);
  std::vector<Term> arguments();
  Term atom();
  Term number();
  Term container();
  Term word();
  Term special();
  Term past(PastOperator::Kind kind, std::uint32_t begin);
  std::string take_key();
  Term of_event(Index symbol, std::uint32_t begin);
  Term of_event_by_key(Index symbol, std::uint32_t begin);

  int depth_ = 0;
  int in_expression_ = 0;
  int terms_ = 0;
};

bool is_reserved(std::string_view word);

}  // namespace abide::temporal
