#include "logic/suggest/trial.h"

#include <fmt/core.h>

#include "base/text.h"
#include "logic/language/file_parser.h"
#include "logic/testing/expectation.h"

namespace abide::logic {
namespace {

void add_line(Trial& trial, std::string line) {
  if (std::ranges::count(trial.lines, line) == 0) trial.lines.push_back(std::move(line));
}

// A value that no fact has and no rule names stands for any.
void add_retractions(Trial& trial, const Sketch& sketch, const Sketch::Atom& absence, Store& store) {
  constexpr std::size_t kMost = 3;
  Relation& relation = store[absence.predicate];
  Tuple pattern;
  for (const Unknown cell : absence.arguments)
    pattern.push_back(sketch[cell].placed || !sketch[cell].name ? sketch[cell].value : Term());
  const TupleView prefix(pattern.begin(), std::ranges::find(pattern, Term()));
  if (prefix.empty() && relation.size() > kMost) return;
  std::vector<Row> rows;
  relation.each_with_prefix(prefix, [&](Row row) {
    if (relation.state(row).given && fits(pattern, relation[row])) rows.push_back(row);
  });
  for (std::size_t i = 0; rows.size() <= kMost && i < rows.size(); ++i)
    add_line(trial,
             fmt::format("#retract {}.", store.rules.program().spell(absence.predicate, relation[rows[i]])));
}

void set_goal(Trial& trial, const Sketch& sketch, const Program& program, bool open) {
  std::vector<std::string> arguments;
  for (const Unknown number : sketch.goal.arguments) {
    const Sketch::Cell& cell = sketch[number];
    const bool is_amount = cell.domain == nullptr || cell.domain->measured ||
                           (cell.value && program.terms.sort(cell.value) == Sort::Number && !cell.placed &&
                            !cell.domain->is_subject);
    if (cell.value && (!open || !is_amount)) {
      arguments.push_back(program.terms.spell(cell.value));
      continue;
    }
    std::string name = cell.name ? std::string(program.terms.text(cell.name)) : "X";
    if (std::ranges::count(arguments, name) > 0) name += std::to_string(arguments.size() + 1);
    arguments.push_back(std::move(name));
    trial.has_variables = true;
  }
  trial.goal = program.name(sketch.goal.predicate);
  if (!arguments.empty()) trial.goal += "(" + join(arguments, ", ") + ")";
}

}  // namespace

std::optional<Trial> trial_of(const Sketch& sketch, const Domains& domains, Store& store, bool open) {
  const Program& program = store.rules.program();
  Trial trial;
  for (const Sketch::Atom& absence : sketch.absences) add_retractions(trial, sketch, absence, store);
  trial.disturbs = !trial.lines.empty();
  for (const Sketch::Atom& fact : sketch.facts) {
    Tuple values;
    for (const Unknown cell : fact.arguments) values.push_back(sketch[cell].value);
    if (std::ranges::count(values, Term()) > 0) return std::nullopt;
    add_line(trial, program.spell(fact.predicate, values) + ".");
    trial.disturbs = trial.disturbs || std::ranges::none_of(fact.arguments, [&](Unknown cell) {
                       return domains.is_new(*sketch[cell].domain, sketch[cell].value);
                     });
  }
  for (const std::string& line : std::vector(trial.lines)) {
    if (std::erase(trial.lines, "#retract " + line) > 0) std::erase(trial.lines, line);
  }
  set_goal(trial, sketch, program, open);
  return trial;
}

std::string Trial::body(std::span<const Semantics> semantics, std::span<const std::string> answers) const {
  constexpr std::size_t kWidth = 100;
  std::string text;
  if (semantics.size() > 1 || semantics[0] != Semantics::Stable) {
    for (const Semantics one : semantics)
      text.append(text.empty() ? "  #semantics " : ", ").append(to_string(one));
    text += ".\n";
  }
  std::string row;
  for (const std::string& line : lines) {
    if (!row.empty() && row.size() + line.size() > kWidth) text += std::exchange(row, {}) + "\n";
    row += "  " + line;
  }
  if (!row.empty()) text += row + "\n";
  const bool agree = std::ranges::count(answers, answers[0]) == std::ssize(answers);
  for (std::size_t i = 0; i < (agree ? 1 : answers.size()); ++i)
    text += fmt::format("  {}?{} => {}.\n", agree ? "" : std::string(to_string(semantics[i])) + ": ", goal,
                        answers[i]);
  return text;
}

std::optional<std::vector<std::string>> Trial::answers(Reasoner& reasoner,
                                                       std::span<const Semantics> semantics,
                                                       const Observer& observer) const {
  const Source source("",
                      fmt::format("{} ?{} => {}.", join(lines, " "), goal, has_variables ? "{ }" : "true"));
  std::vector<std::string> found;
  try {
    const Case written = parse_case(reasoner.rule_set().program(), source);
    for (const Semantics one : semantics) {
      judge_case(reasoner, written, one, [&](World& world, const Expectation& expectation, Outcome& outcome) {
        found.push_back(std::move(outcome.actual));
        if (observer) observer(world, one, expectation);
      });
    }
  } catch (const LimitReached&) {
    throw;
  } catch (const Error&) {
    return std::nullopt;
  }
  return found;
}

}  // namespace abide::logic
