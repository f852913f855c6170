#include "temporal/statement_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace abide::temporal {
namespace {

using StatementKind = Statement::Kind;

bool is_deadline(const Term& check) {
  const auto reads_more = [](const Term& part) {
    return part.has_effect() || (part.kind != Term::Kind::Constant && part.kind != Term::Kind::TimeAlert &&
                                 part.kind < Term::Kind::Not);
  };
  return !check.any(reads_more) &&
         check.any([](const Term& part) { return part.kind == Term::Kind::TimeAlert; });
}

// The way to a deadline is taken again at a span's end, so it must change nothing.
bool leads_to_deadline(const Statement& made) {
  if (made.kind == StatementKind::Check) return is_deadline(made.terms[0]);
  const auto has_effect = [](const Term& term) { return term.any(std::mem_fn(&Term::has_effect)); };
  return made.kind != StatementKind::For && std::ranges::any_of(made.bodies, &Statement::has_deadline) &&
         std::ranges::none_of(made.terms, has_effect);
}

}  // namespace

std::string StatementParser::take_path() {
  std::string path = take_identifier("the name of a space");
  while (in_.take(".")) path.append(1, '.').append(take_identifier("the name of a space"));
  return path;
}

// What is missing belongs on the line before the next token.
void StatementParser::end_statement() {
  if (in_.take(";")) return;
  if (!in_.gap().contains('\n') && !in_.done()) in_.expected("`;`");
  in_.source().fail({in_.mark().last_end, in_.mark().last_end + 1}, "expected `;` here");
}

Statement StatementParser::after_colon() {
  if (in_.at("=")) in_.expected("`:`", "to compare, write `==`");
  in_.expect(":");
  return statement();
}

void StatementParser::read_block(Statement& made) {
  while (!in_.take("}")) {
    if (in_.done()) in_.expected("`}`");
    made.bodies.push_back(statement());
  }
}

void StatementParser::read_if(Statement& made) {
  made.kind = StatementKind::If;
  do {
    made.terms.push_back(expression());
    made.bodies.push_back(after_colon());
  } while (take_word("elif"));
  // In a switch, an `else` after an `if` belongs to that too.
  if (take_word("else")) made.bodies.push_back(after_colon());
}

void StatementParser::read_switch(Statement& made) {
  made.kind = StatementKind::Switch;
  made.terms.push_back(expression());
  in_.expect(":");
  in_.expect("{");
  std::optional<Statement> fallback;
  do {
    const std::uint32_t begin = in_.offset();
    if (take_word("else")) {
      if (fallback) since(begin).fail("this switch already has an `else`");
      fallback = after_colon();
      continue;
    }
    const auto op = take_relation();
    if (!op) in_.expected("a case, as in `== 3:` or `else:`");
    Term& relation = made.terms.emplace_back(Term{.kind = Term::Kind::Relation, .op = *op});
    relation.operands.push_back(expression());
    relation.site = since(begin);
    made.bodies.push_back(after_colon());
  } while (!in_.take("}"));
  if (fallback) made.bodies.push_back(std::move(*fallback));
}

void StatementParser::read_for(Statement& made) {
  made.kind = StatementKind::For;
  const std::uint32_t begin = in_.offset();
  if (at_event_name() || is_reserved(in_.peek_word())) in_.expected("a variable");
  const std::string name = take_identifier("a variable");
  note_assigned(made.terms.emplace_back(variable(name, since(begin))));
  if (!take_word("in")) in_.expected("`in`");
  made.terms.push_back(expression());
  loop_variables_.push_back(made.terms[0].kind == Term::Kind::Variable ? made.terms[0].index : kNone);
  made.bodies.push_back(after_colon());
  loop_variables_.pop_back();
}

Statement StatementParser::emission() {
  const Nesting nesting(*this);
  const std::uint32_t begin = in_.offset();
  Statement made;
  if (in_.take("{")) {
    while (!in_.take("}")) made.bodies.push_back(emission());
    return made;
  }
  Sending sending{take_event_name()};
  for (bool open = in_.take("("); open && !in_.take(")");) {
    if (!made.terms.empty() && !in_.take(",")) in_.expected("`,` or `)`");
    const Scanner::Mark before = in_.mark();
    std::string name = in_.take_word();
    if (name.empty() || in_.at("==") || !in_.take("=")) {
      name.clear();
      in_.rewind(before);
    }
    sending.argument_names.push_back(name);
    made.terms.push_back(expression());
  }
  made.kind = StatementKind::Send;
  made.index = static_cast<Index>(program_.sendings.size());
  made.site = since(begin);
  program_.sendings.push_back(std::move(sending));
  end_statement();
  return made;
}

void StatementParser::read_freeze(Statement& made, bool freezes) {
  const std::uint32_t begin = in_.offset();
  Freezing freezing{.path = take_path(), .freezes = freezes, .site = since(begin)};
  freezing.shallow = !freezes && take_word("shallow");
  made.kind = StatementKind::Freeze;
  made.index = static_cast<Index>(program_.freezings.size());
  program_.freezings.push_back(std::move(freezing));
  end_statement();
}

void StatementParser::read_print(Statement& made) {
  made.kind = StatementKind::Print;
  if (!in_.at(";")) {
    do made.terms.push_back(expression());
    while (in_.take(","));
  }
  end_statement();
}

Term StatementParser::function() {
  const std::uint32_t begin = in_.offset();
  std::vector<std::string> parameters;
  in_.expect("(");
  while (!in_.take(")")) {
    if (!parameters.empty() && !in_.take(",")) in_.expected("`,` or `)`");
    if (at_event_name() || is_reserved(in_.peek_word()) ||
        std::ranges::count(parameters, in_.peek_word()) > 0)
      in_.expected("the name of a further parameter");
    parameters.push_back(take_identifier("a parameter"));
  }
  const Site site = since(begin);
  in_.take(":");
  if (!in_.at("{")) in_.expected("`{`");
  Function& code = program_.functions.emplace_back(parameters.size());
  std::swap(parameters_, parameters);
  const bool initializes = std::exchange(initializes_, false);
  code.body = statement();
  initializes_ = initializes;
  parameters_ = std::move(parameters);
  return {.constant = Datum::function(code), .site = site};
}

void StatementParser::read_simple(Statement& made) {
  using enum Operator;
  const Term& first = made.terms.emplace_back(expression());
  const bool is_command =
      first.kind == Term::Kind::Step || (first.kind == Term::Kind::Builtin && first.builtin->changes);
  made.kind = is_command ? StatementKind::Command : StatementKind::Check;
  if (in_.take("=")) made.kind = StatementKind::Assign;
  for (const auto& [sign, op] : {std::pair{"+=", Add},
                                 {"-=", Subtract},
                                 {"*=", Multiply},
                                 {"/=", Divide},
                                 {"%=", Modulo},
                                 {"<<=", ShiftLeft},
                                 {">>=", ShiftRight},
                                 {"&=", BitAnd},
                                 {"|=", BitOr},
                                 {"^=", BitXor}}) {
    if (made.kind != StatementKind::Check || !in_.take(sign)) continue;
    made.kind = StatementKind::Update;
    made.op = op;
  }
  if (made.kind == StatementKind::Assign || made.kind == StatementKind::Update) {
    note_assigned(first);
    made.terms.push_back(take_word("function") ? function() : expression());
  }
  end_statement();
}

Statement StatementParser::statement() {
  const Nesting nesting(*this);
  const std::uint32_t begin = in_.offset();
  const std::string_view word = in_.peek_word();
  for (const char* of_rule : {"on", "once", "from", "to", "space", "import", "state_machine"}) {
    if (word == of_rule)
      in_.source().fail(in_.next_span(), fmt::format("`{}` cannot stand inside another rule", word),
                        "is a `}` missing before it?");
  }
  if (take_word("send")) return emission();
  Statement made;
  if (in_.take("{")) {
    read_block(made);
  } else if (take_word("if")) {
    read_if(made);
  } else if (take_word("switch")) {
    read_switch(made);
  } else if (take_word("for")) {
    read_for(made);
  } else if (take_word("freeze") || take_word("unfreeze")) {
    read_freeze(made, word == "freeze");
  } else if (take_word("print")) {
    read_print(made);
  } else {
    read_simple(made);
  }
  made.site = since(begin);
  made.has_deadline = leads_to_deadline(made);
  return made;
}

}  // namespace abide::temporal
