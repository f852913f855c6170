#include "logic/language/folding.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/text.h"
#include "logic/language/printer.h"

namespace abide::logic {
namespace {

class Folder {
 public:
  Folder(Program& program, const Source& source)
      : program_(program), source_(source), calculator_(program.terms, program.division) {}

  void each_tuple(std::span<const Expression> terms, bool wildcards,
                  absl::FunctionRef<void(TupleView)> visit) {
    std::vector<std::vector<Term>> choices;
    double count = 1;
    for (const Expression& term : terms) {
      choices.push_back(wildcards && term.kind == Expression::Kind::Anonymous ? std::vector<Term>(1)
                                                                              : values(term));
      count *= static_cast<double>(choices.back().size());
      limit(count, term);
    }
    Tuple tuple(terms.size());
    for (std::size_t number = 0; number < static_cast<std::size_t>(count); ++number) {
      for (std::size_t i = terms.size(), rest = number; i-- > 0; rest /= choices[i].size())
        tuple[i] = choices[i][rest % choices[i].size()];
      visit(tuple);
    }
  }

  std::vector<Term> values(const Expression& term) {
    using Kind = Expression::Kind;
    if (term.kind == Kind::Constant) return {term.value};
    if (term.kind == Kind::Variable || term.kind == Kind::Anonymous) {
      source_.fail(term.span,
                   fmt::format("the variable `{}` has no value here", program_.terms.spell(term.value)),
                   "a constant starts in lower case, or is in double quotes");
    }
    std::vector<Term> found;
    each_tuple(term.operands, false, [&](TupleView operands) {
      if (term.kind == Kind::Interval) {
        add_interval(term, operands, found);
      } else {
        found.push_back(term.kind == Kind::Compound ? build(term, operands)
                                                    : calculator_.apply(term.operation, operands));
        if (!found.back()) fail(term);
      }
    });
    return found;
  }

 private:
  Term build(const Expression& term, TupleView operands) {
    Tuple parts{term.value};
    parts.insert(parts.end(), operands.begin(), operands.end());
    return calculator_.compound(parts);
  }

  void add_interval(const Expression& term, TupleView ends, std::vector<Term>& found) {
    const auto interval = calculator_.interval(ends[0], ends[1]);
    if (!interval) fail(term);
    limit(static_cast<double>(interval->second) - static_cast<double>(interval->first) +
              static_cast<double>(found.size()),
          term);
    for (std::int64_t value = interval->first; value <= interval->second; ++value)
      found.push_back(program_.terms.whole(value));
  }

  void limit(double count, const Expression& term) const {
    if (count > limits::kAtoms)
      source_.fail(term.span, fmt::format("this stands for more than {} values", grouped(limits::kAtoms)));
  }

  [[noreturn]] void fail(const Expression& term) const {
    source_.fail(term.span, fmt::format("{}: {}", calculator_.fault().cause, Printer(program_)(term)),
                 std::string(calculator_.fault().help));
  }

  Program& program_;
  const Source& source_;
  Calculator calculator_;
};

void settle_constant(Program& program, Term name, int depth) {
  if (program.constants.contains(name)) return;
  Statement& definition = program.definitions[name];
  if (depth > limits::kSpecDepth)
    definition.source->fail(definition.span, "this constant is defined by itself");
  each_part(definition, [&](Expression& part) {
    if (part.kind != Expression::Kind::Constant || !program.definitions.contains(part.value)) return;
    settle_constant(program, part.value, depth + 1);
    replace_constant(program, part);
  });
  const Term value = value_of(program, *definition.source, definition.head->terms[0]);
  program.constants[name] = value;
}

}  // namespace

void each_tuple(Program& program, const Source& source, std::span<const Expression> terms, bool wildcards,
                absl::FunctionRef<void(TupleView)> visit) {
  Folder(program, source).each_tuple(terms, wildcards, visit);
}

Term value_of(Program& program, const Source& source, const Expression& term) {
  const std::vector<Term> values = Folder(program, source).values(term);
  if (values.size() != 1) source.fail(term.span, "this must be one value, and not an interval");
  return values[0];
}

bool is_ground_fact(const Statement& statement) {
  bool ground = statement.is_fact();
  if (ground)
    each_part(statement,
              [&](const Expression& part) { ground = ground && part.kind != Expression::Kind::Variable; });
  return ground;
}

void replace_constant(const Program& program, Expression& part) {
  if (part.kind != Expression::Kind::Constant) return;
  if (const auto found = program.constants.find(part.value); found != program.constants.end())
    part.value = found->second;
}

void settle_constants(Program& program) {
  if (program.definitions.empty()) return;
  std::vector<Term> names;
  for (const auto& [name, definition] : program.definitions) names.push_back(name);
  std::ranges::sort(names);
  for (const Term name : names) settle_constant(program, name, 0);
  for (PredicateId predicate = 0; predicate < program.predicates().size(); ++predicate) {
    for (Term& cell : program.facts(predicate).cells()) {
      if (cell >= names.front() && cell <= names.back() && std::ranges::binary_search(names, cell))
        cell = program.constants[cell];
    }
  }
}

}  // namespace abide::logic
