// Prolog runs conditions in their order, so this writes compiled rules, in an order in which each literal can
// run.
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include "base/text.h"
#include "logic/interchange/programs.h"
#include "logic/language/printer.h"
#include "logic/reason/reasoner.h"
#include "logic/values/names.h"

namespace abide::logic {
namespace {

// Prolog allows no other definition of these, or the rules written here need them.
constexpr std::string_view kPrologsOwn =
    " abolish acyclic_term aggregate_all arg asserta assertz atom atom_chars atom_codes atom_concat "
    "atom_length atomic bagof between call callable catch "
    "char_code char_conversion clause close compare compound copy_term current_char_conversion current_input "
    "current_op current_output current_predicate "
    "current_prolog_flag discontiguous dynamic fail false findall float flush_output functor get_byte "
    "get_char get_code ground halt initialization integer is "
    "keysort length message_queue_create mod mutex_create nl nonvar not number number_chars number_codes "
    "numbervars once op open peek_byte peek_char peek_code "
    "phrase predicate_property put_byte put_char put_code read read_term rem repeat retract retractall "
    "set_input set_output set_prolog_flag set_stream_position "
    "setof sort stream_property sub_atom subsumes_term table term_variables throw tnot true "
    "unify_with_occurs_check var with_mutex write write_canonical "
    "write_term writeq xor ";

// In the standard order, numbers come first and terms with many arguments last.
constexpr std::string_view kPrologLeast = "-1.0Inf";
constexpr std::string_view kPrologGreatest =
    "'#sup'(0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0)";

std::string prolog_quoted(std::string_view text, char quote) {
  std::string quoted(1, quote);
  for (const char c : text) {
    if (c == quote || c == '\\') quoted += '\\';
    quoted += static_cast<unsigned char>(c) < ' ' ? fmt::format("\\x{:x}\\", c) : std::string(1, c);
  }
  return quoted + quote;
}

std::string prolog_atom(const std::string& text) {
  return is_plain_name(text) && text[0] != '_' && !text.contains('\'') ? text : prolog_quoted(text, '\'');
}

class PrologWriter {
 public:
  PrologWriter(Program& program, const Edit& edit, std::span<const Statement* const> goals)
      : program_(program),
        terms_(program.terms),
        edit_(edit),
        goals_(goals),
        rules_(program, rules_after(program, rules_of(program), edit), goals) {}

  std::string run() {
    std::string text =
        "% The well-founded semantics, by tabling. `call_delays(rules:Goal, true)` asks for what is true, "
        "and not "
        "unknown.\n"
        ":- module(rules, []).\n:- encoding(utf8).\n:- style_check(-singleton).\n:- "
        "set_prolog_flag(double_quotes, string).\n";
    for (PredicateId predicate = 0; predicate < rules_.domain(); ++predicate) {
      const Aggregate* aggregate = rules_.aggregate(predicate);
      if (aggregate == nullptr || aggregate->totals != predicate) text += definition(predicate);
    }
    text += "\n:- table abide_inconsistent/0.\nabide_inconsistent :- fail.\n";
    for (const Rule* constraint : rules_.constraints())
      text += fmt::format("abide_inconsistent :- {}.\n", name(constraint->head));
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      const Rule& query = rules_.query(*goals_[i]);
      text += fmt::format("\n:- table abide_goal_{}/{}.\n", i, query.head_slots.size());
      text += clause(query, fmt::format("abide_goal_{}", i));
    }
    return text;
  }

 private:
  [[noreturn]] void refuse(const std::string& what, Span span) const {
    throw Unsupported("SWI-Prolog has no " + what, rule_->statement->source->place(span));
  }

  std::string name(PredicateId predicate) const {
    if (rules_.is_helper(predicate)) return fmt::format("abide_helper_{}", predicate);
    const bool classical = program_.name(predicate).starts_with('-');
    const std::string text =
        (classical ? "-" : "") + text_of_name(program_.name(predicate).substr(classical ? 1 : 0));
    const bool is_operator = std::ranges::none_of(text, is_letter);
    return prolog_atom(is_operator || kPrologsOwn.contains(" " + text + " ") ? text + "'" : text);
  }

  static std::string applied(const std::string& name, const std::vector<std::string>& arguments) {
    return arguments.empty() ? name : fmt::format("{}({})", name, join(arguments, ", "));
  }

  std::string value(Term term) const {
    if (terms_.sort(term) == Sort::String) return prolog_quoted(terms_.text(term), '"');
    if (terms_.sort(term) == Sort::Number) {
      const Number number = terms_.as_number(term);
      return number.is_whole() ? number.text()
                               : (number * number.denominator()).text() + "r" + number.denominator().text();
    }
    if (terms_.sort(term) == Sort::Symbol) return prolog_atom(text_of_name(terms_.text(term)));
    if (terms_.sort(term) != Sort::Compound)
      return std::string(term == Terms::least() ? kPrologLeast : kPrologGreatest);
    return applied(value(terms_.parts(term)[0]), values(terms_.parts(term).subspan(1)));
  }

  std::vector<std::string> values(TupleView tuple) const {
    std::vector<std::string> texts;
    texts.reserve(tuple.size());
    for (const Term term : tuple) texts.push_back(value(term));
    return texts;
  }

  std::string slot(Slot number) const {
    if (rule_->registers[number]) return value(rule_->registers[number]);
    const auto variable = std::ranges::find(rule_->variables, number, &Variable::slot);
    const std::string_view own =
        variable != rule_->variables.end() && variable->name ? terms_.text(variable->name) : "_";
    return own.find_first_of("_'") == std::string_view::npos ? std::string(own) : fmt::format("V_{}", number);
  }

  std::vector<std::string> slots(std::span<const Slot> numbers) const {
    std::vector<std::string> texts;
    texts.reserve(numbers.size());
    for (const Slot number : numbers) texts.push_back(slot(number));
    return texts;
  }

  std::string definition(PredicateId predicate) {
    const std::string own = name(predicate);
    const bool derived = !rules_.rules_for(predicate).empty();
    std::string text =
        fmt::format("\n:- {} ({})/{}.\n", derived ? "table" : "dynamic", own, rules_.arity(predicate));
    for (const Rule* rule : rules_.rules_for(predicate)) text += clause(*rule, own);
    rule_ = nullptr;
    if (!rules_.is_helper(predicate))
      each_fact(program_, edit_, predicate,
                [&](TupleView fact, Origin) { text += applied(own, values(fact)) + ".\n"; });
    return text;
  }

  // Tests go first, so that they guard what may fault.
  static int turn_of(const Literal& literal, const Bound& bound) {
    const bool may_fault = literal.kind == Literal::Kind::Compute && literal.operation > Operation::Multiply;
    if (literal.kind == Literal::Kind::Total) return 4;
    if (may_fault || (literal.kind == Literal::Kind::Compute && literal.condition == Literal::kImplied))
      return 3;
    if (bound.missing(literal.slots) == 0) return 0;
    return literal.kind == Literal::Kind::Atom ? 1 : 2;
  }

  std::string clause(const Rule& rule, const std::string& head) {
    rule_ = &rule;
    if (rule.role == Rule::Role::Choice) refuse("choice rules", rule.statement->span);
    std::vector<const Literal*> waiting;
    waiting.reserve(rule.body.size());
    for (const Literal& literal : rule.body) waiting.push_back(&literal);
    std::vector<std::string> goals;
    for (Bound bound(rule); !waiting.empty();) {
      const auto next = std::ranges::min_element(waiting, {}, [&](const Literal* literal) {
        return bound.can_run(*literal) ? turn_of(*literal, bound) : 9;
      });
      goals.push_back(goal(**next, bound));
      bound.add(**next);
      waiting.erase(next);
    }
    return fmt::format("{} :- {}.\n", applied(head, slots(rule.head_slots)),
                       goals.empty() ? "true" : join(goals, ", "));
  }

  static std::string compared(const std::string& left, Comparison comparison, const std::string& right) {
    constexpr std::array<const char*, 7> kMarks{"", "@<", "=", "@=<", "@>", "\\==", "@>="};
    return fmt::format("({}) {} ({})", left, kMarks[static_cast<std::size_t>(comparison)], right);
  }

  std::string computed(const Literal& literal, const Bound& bound) const {
    const std::vector<std::string> parts = slots(literal.slots);
    const Operation operation = literal.operation;
    if (!bound[literal.slots[1]])
      return operation == Operation::Negate ? fmt::format("{} is -({})", parts[1], parts[0])
                                            : fmt::format("{} is {} {} {}", parts[1], parts[0],
                                                          operation == Operation::Add ? "-" : "+", parts[2]);
    if (!bound[literal.slots.back()])
      return fmt::format("{} is {} - {}", parts[2], parts[operation == Operation::Add ? 0 : 1],
                         parts[operation == Operation::Add ? 1 : 0]);
    static const std::map<Operation, std::string> kFormulas{
        {Operation::Add, "$1 + $2"},
        {Operation::Subtract, "$1 - $2"},
        {Operation::Multiply, "$1 * $2"},
        {Operation::Divide, "$1 rdiv $2"},
        {Operation::Modulo, "$1 - $2 * truncate($1 rdiv $2)"},
        {Operation::Power, "rational(($1) ^ max($2, 0) rdiv ($1) ^ max(-($2), 0))"},
        {Operation::Negate, "-($1)"},
        {Operation::Absolute, "abs($1)"},
        {Operation::Floor, "floor($1)"},
        {Operation::Ceil, "ceiling($1)"},
        {Operation::Round, "round($1 * 10 ^ $2) rdiv 10 ^ $2"}};
    if (!kFormulas.contains(operation))
      refuse(operation == Operation::Rif ? "built-ins of RIF" : "arithmetic on dates", literal.span);
    if (parts.size() > 3 && parts[3] != "half_up") refuse("rounding to the even side", literal.span);
    const std::string formula = absl::StrReplaceAll(
        kFormulas.at(operation), {{"$1", parts[1]}, {"$2", parts.size() > 2 ? parts[2] : "0"}});
    return fmt::format("{} is {}", parts[0],
                       operation == Operation::Divide && program_.division == Division::Integer
                           ? "truncate(" + formula + ")"
                           : formula);
  }

  // A rule that computes with `#inf` or `#sup` does not apply.
  std::string without_ends(const Literal& literal, const Bound& bound) const {
    std::string tests;
    if (std::ranges::none_of(rules_.aggregates(),
                             [](const Aggregate& aggregate) { return aggregate.function >= Function::Min; }))
      return tests;
    for (const Slot number : literal.slots) {
      if (bound[number] && !rule_->registers[number])
        tests += fmt::format("system:rational({}), ", slot(number));
    }
    return tests;
  }

  // Of no tuples, a minimum is above all values and a maximum below.
  std::string total(const Literal& literal) const {
    const Aggregate& aggregate = *rules_.aggregate(literal.predicate);
    const std::string result = fmt::format("T_{}", &literal - rule_->body.data());
    std::vector<std::string> arguments = slots(literal.keys());
    while (arguments.size() < rules_.arity(aggregate.tuples))
      arguments.push_back(arguments.size() == aggregate.keys ? result + "w" : "_");
    const std::string tuples = applied(name(aggregate.tuples), arguments);
    constexpr std::array<const char*, 5> kFolds{
        "aggregate_all(count, $G, $R)", "aggregate_all(sum($Rw), $G, $R)",
        "aggregate_all(sum(max($Rw, 0)), $G, $R)", "findall($Rw, $G, $Rs), lists:min_member($R, [$E | $Rs])",
        "findall($Rw, $G, $Rs), lists:max_member($R, [$E | $Rs])"};
    std::string whole = absl::StrReplaceAll(
        kFolds[static_cast<std::size_t>(aggregate.function)],
        {{"$G", tuples},
         {"$R", result},
         {"$E", std::string(aggregate.function == Function::Min ? kPrologGreatest : kPrologLeast)}});
    for (std::size_t i = 0; i < literal.bounds; ++i)
      whole += ", " + compared(result, literal.comparisons[i], slot(literal.slots[aggregate.keys + i]));
    return literal.negated ? "\\+ (" + whole + ")" : whole;
  }

  std::string goal(const Literal& literal, const Bound& bound) const {
    const std::vector<std::string> parts = slots(literal.slots);
    switch (literal.kind) {
      case Literal::Kind::Atom: return applied(name(literal.predicate), parts);
      case Literal::Kind::Not:
        return fmt::format("{}({})", rules_.rules_for(literal.predicate).empty() ? "\\+" : "tnot",
                           applied(name(literal.predicate), parts));
      case Literal::Kind::Compare: return compared(parts[0], literal.comparisons[0], parts[1]);
      case Literal::Kind::Compute: return without_ends(literal, bound) + computed(literal, bound);
      case Literal::Kind::Build:
        return fmt::format("{} = {}", parts[0], applied(parts[1], {parts.begin() + 2, parts.end()}));
      case Literal::Kind::Range:
        return fmt::format("between({1}, {2}, R_{3}), R_{3} = {0}", parts[0], parts[1], parts[2],
                           &literal - rule_->body.data());
      default: return total(literal);
    }
  }

  Program& program_;
  const Terms& terms_;
  const Edit& edit_;
  std::span<const Statement* const> goals_;
  RuleSet rules_;
  const Rule* rule_ = nullptr;  // being written
};

}  // namespace

std::string write_prolog(Program& program, const Edit& edit, std::span<const Statement* const> goals) {
  return PrologWriter(program, edit, goals).run();
}

}  // namespace abide::logic
