// A rule file with its imports, ready to run: every name in it has become a number.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "base/event.h"
#include "base/source.h"
#include "expr/glob.h"
#include "temporal/arithmetic.h"
#include "temporal/library.h"

namespace abide::temporal {

using Index = std::uint32_t;
inline constexpr Index kNone = UINT32_MAX;

struct Site {
  const Source* source = nullptr;
  Span span;

  Place place() const { return source->place(span); }
  std::string quote() const { return source->quote(span); }
  [[noreturn]] void fail(std::string message, std::string help = {}) const {
    source->fail(span, std::move(message), std::move(help));
  }
};

struct Term {
  enum class Kind : std::uint8_t {
    Constant,
    Variable,   // `index` is among the variables
    Parameter,  // or among those of the function
    Time,
    TimeAlert,
    // Of the latest event of the symbol `index`.
    Occurs,
    Transition,  // from the symbol `other`
    Argument,    // `other` is among the slots. The operand, if there is one, stands in for a void one
    Placed,      // the argument at the operand's place
    EventTime,
    EventCount,
    TimeInState,
    // Of the event being judged.
    OwnArgument,  // `index` is among the keys
    Past,         // `index` is among the past-time operators
    Not,
    And,
    Or,
    Relation,
    Arithmetic,
    Negate,
    Step,  // `++` or `--`; `index` is 1 if it comes after its target
    Item,
    Slice,
    NewList,
    NewMap,
    Builtin,
    Call,
  };

  Kind kind = Kind::Constant;
  Operator op = Operator::Add;
  Index index = 0;
  Index other = 0;
  Datum constant;
  const Builtin* builtin = nullptr;
  std::vector<Term> operands;
  Site site;

  bool reads_symbol() const { return kind >= Kind::Occurs && kind <= Kind::TimeInState; }
  bool has_effect() const {
    return kind == Kind::Step || kind == Kind::Call || (kind == Kind::Builtin && builtin->changes);
  }

  template <class Test>
  bool any(const Test& test) const {
    bool found = test(*this);
    for (const Term& operand : operands) found = found || operand.any(test);
    return found;
  }
};

struct Statement {
  enum class Kind : std::uint8_t {
    Block,
    Check,
    Command,  // a term whose value does not count
    If,       // a term for each body but that of `else`
    Switch,   // the value, then a relation with one operand for each body but that of `else`
    For,      // the variable and the container
    Assign,   // the target and the value
    Update,   // likewise, by `op`
    Send,     // `index` is among the sendings, and the terms are its arguments
    Freeze,   // `index` is among the freezings
    Print,
  };

  Kind kind = Kind::Block;
  Operator op = Operator::Add;
  Index index = 0;
  bool has_deadline = false;  // it is, or leads to, a check that reads only `$time_alert`
  std::vector<Term> terms;
  std::vector<Statement> bodies;
  Site site;

  template <class Visit>
  void each(const Visit& visit) const {
    visit(*this);
    for (const Statement& body : bodies) body.each(visit);
  }
};

struct Function {
  std::size_t parameters = 0;
  Statement body;
};

struct Trigger {
  Index symbol = 0;
  Index from = kNone;  // for a transition
  Site site;
};

struct Rule {
  enum class Kind : std::uint8_t { On, Once, Absolute, Span };

  Kind kind = Kind::Absolute;
  std::string space;
  int depth = 0;            // in spaces and imports
  std::size_t ordinal = 0;  // as they are written
  std::vector<Trigger> triggers;
  bool on_init = false;
  bool on_end = false;
  std::optional<Term> condition;  // of `once`, or of `from`
  std::optional<Term> until;
  Statement body;
  Site heading;

  bool has_checks = false;
  // Its places on the agenda: that of its conditions, and that of a body which runs for every event.
  Index condition_item = kNone;
  Index body_item = kNone;

  bool only_initializes() const { return on_init && !on_end && triggers.empty(); }
};

// An event's name, or a glob of names.
struct Symbol {
  Glob name;
  Site first_use;
  std::vector<Index> slots;
  bool keeps_places = false;  // a rule reads an argument whose place it computes
  Index machine = kNone;
  std::vector<Index> readers;  // the agenda's items
};

// An argument's name. `name` and a few more mean the event's own, except in HWUT's format.
struct Key {
  std::string name;
  FieldId argument{};
  std::optional<FieldId> own;
  bool is_timestamp = false;
  std::size_t place = SIZE_MAX;  // if the name is a number
};

// Where the latest value of one argument of one symbol is kept.
struct Slot {
  Index key = 0;
  Site first_use;
  bool optional = false;
};

struct Variable {
  std::string name;
  std::optional<Site> first_read;
  bool assigned = false;
  bool assigned_after_init = false;
  std::vector<Index> readers;
};

struct PastOperator {
  enum class Kind : std::uint8_t { Previously, Once, Historically, Since };

  Kind kind = Kind::Once;
  std::vector<Term> conditions;
  std::vector<Term> bounds;
  Site site;
};

struct Sending {
  std::string name;
  std::vector<std::string> argument_names;
};

struct Freezing {
  std::string path;
  bool freezes = false;
  bool shallow = false;
  Site site;
  std::vector<Index> rules;
};

struct Program {
  std::deque<Source> sources;
  std::vector<Rule> rules;  // in the order in which they run
  std::vector<Index>
      agenda;  // the rule of each item: `once`, absolute rules, spans' conditions, spans' bodies
  Index once_items = 0;
  std::vector<Symbol> symbols;
  std::vector<Key> keys;
  std::vector<Slot> slots;
  std::vector<Variable> variables;
  std::vector<Index> variable_readers;  // of any, since a container can change through another variable
  std::vector<PastOperator> past;       // each after those inside it
  std::deque<Function> functions;
  std::vector<Sending> sendings;
  std::vector<Freezing> freezings;
  std::vector<std::vector<Index>> machines;
  std::optional<FieldId> all_arguments;
  std::vector<Diagnostic> warnings;
};

}  // namespace abide::temporal
