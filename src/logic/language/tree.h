// Rules and tests as they are written.
#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/source.h"
#include "logic/semantics.h"
#include "logic/values/calculator.h"

namespace abide::logic {

using PredicateId = std::uint32_t;

struct Expression {
  enum class Kind : std::uint8_t { Constant, Variable, Anonymous, Compound, Operation, Interval };

  Kind kind = Kind::Constant;
  Operation operation = Operation::Add;
  Term value;  // the constant, or the name of a variable, a functor or a built-in function
  Span span;
  std::vector<Expression> operands;
};

enum class Function : std::uint8_t { Count, Sum, PositiveSum, Min, Max };

inline constexpr std::array<std::string_view, 5> kFunctionNames{"#count", "#sum", "#sum+", "#min", "#max"};

struct Condition;

// Without a tuple, its first condition is an atom that stands for itself, as in `{ p(X) : q(X) }`.
struct Element {
  std::optional<std::vector<Expression>> tuple;
  std::vector<Condition> conditions;
};

struct Condition {
  enum class Kind : std::uint8_t { Atom, Comparison, Aggregate };

  Kind kind = Kind::Atom;
  bool negated = false;
  Function function = Function::Count;
  // A comparison has the first. An aggregate has one for each bound, with the aggregate on its left.
  std::array<Comparison, 2> comparisons{};
  PredicateId predicate = 0;
  Span span;
  std::vector<Expression> terms;  // the arguments, the two sides, or the bounds
  std::vector<Element> elements;
};

// A rule, a constraint or a query.
struct Statement {
  const Source* source = nullptr;
  Span span;
  std::optional<Condition> head;  // an atom, or an aggregate for a choice
  std::vector<Condition> body;

  bool is_choice() const { return head && head->kind == Condition::Kind::Aggregate; }
  // Whether it stands for one or more facts.
  bool is_fact() const { return head && !is_choice() && body.empty(); }
  Place place() const { return source->place(span); }
};

// What a test or a transaction does to the rule base.
struct Edit {
  std::vector<Statement> asserted;
  std::vector<Statement> retracted;
};

struct Query {
  Statement goal;
  bool some = false;  // one model is enough
};

struct ExpectedBinding {
  bool unknown = false;
  Span span;
  std::vector<std::pair<Expression, Expression>> values;  // a variable and its value
};

struct Expectation {
  std::vector<Semantics> labels;
  Query query;
  // The expression is a column of the test's table.
  std::variant<Answer, Expression, Query, std::vector<ExpectedBinding>> expected;
  Span span;
};

// A test has one case, or one for each row of its table.
struct Case {
  Edit edit;
  std::vector<Expectation> expectations;
  Place row;
};

struct Test {
  std::string name;
  const Source* source = nullptr;
  Span span;
  std::vector<Semantics> semantics;
  std::string table;  // the file's path
  std::vector<Case> cases;
};

// These go into aggregates, and call `visit` on a part before the parts in it.
void each_part(Expression& expression, absl::FunctionRef<void(Expression&)> visit);
void each_part(const Expression& expression, absl::FunctionRef<void(const Expression&)> visit);
void each_part(const Condition& condition, absl::FunctionRef<void(const Expression&)> visit);
void each_part(Statement& statement, absl::FunctionRef<void(Expression&)> visit);
void each_part(const Statement& statement, absl::FunctionRef<void(const Expression&)> visit);
void each_part(Case& written, absl::FunctionRef<void(Expression&)> visit);
// The flag says that the statement defines the atom.
void each_atom(const Statement& statement, absl::FunctionRef<void(const Condition&, bool)> visit);
void each_query(const Case& written, absl::FunctionRef<void(const Query&)> visit);

}  // namespace abide::logic
