#include "logic/audit.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/core.h>

#include "base/append.h"
#include "base/text.h"

namespace abide::logic {
namespace {

constexpr std::size_t kMostWarnings = 20;

void each_statement_of_tests(const Program& program, absl::FunctionRef<void(const Statement&)> visit) {
  for (const Test& test : program.tests) {
    for (const Case& written : test.cases) {
      for (const Statement& statement : written.edit.asserted) visit(statement);
      each_query(written, [&](const Query& query) { visit(query.goal); });
    }
  }
}

std::vector<bool> occurring(const Program& program) {
  std::vector<bool> occurs = occurring_in_rules(program);
  for (PredicateId predicate = 0; predicate < occurs.size(); ++predicate) {
    if (program.facts(predicate).size() > 0) occurs[predicate] = true;
  }
  return occurs;
}

class Audit {
 public:
  Audit(const Program& program, std::span<const Statement* const> goals)
      : program_(program), goals_(goals), occurs_(occurring(program)) {}

  void require_known(std::span<const Statement* const> added) {
    for (const Statement* statement : added)
      each_atom(*statement, [&](const Condition& atom, bool) { occurs_[atom.predicate] = true; });
    for (const Statement* goal : goals_)
      each_atom(*goal, [&](const Condition& atom, bool) {
        if (!occurs_[atom.predicate]) refuse(*goal, atom);
      });
  }

  std::vector<Diagnostic> warn_of_unread(std::span<const Statement* const> added) {
    const auto note_read = [&](const Statement& statement) {
      each_atom(statement, [&](const Condition& atom, bool defines) {
        occurs_[atom.predicate] = occurs_[atom.predicate] || !defines;
      });
    };
    for (const Statement* statement : added) note_read(*statement);
    for (const Statement* statement : added) {
      if (!statement->is_fact() || occurs_[statement->head->predicate]) continue;
      const PredicateId predicate = statement->head->predicate;
      warnings_.push_back({fmt::format("`{}` is new, and no rule reads it", program_.signature(predicate)),
                           statement->place(), nearest_to(predicate, occurs_)});
      occurs_[predicate] = true;
    }
    return std::move(warnings_);
  }

  std::vector<Diagnostic> run() {
    find_defined();
    for (const Test& test : program_.tests) {
      for (const Case& written : test.cases) check_case(written);
    }
    require_known({});
    warn_of_undefined();
    warn_of_twins();
    return std::move(warnings_);
  }

 private:
  void find_defined() {
    defined_.resize(occurs_.size());
    for (PredicateId predicate = 0; predicate < occurs_.size(); ++predicate)
      defined_[predicate] = program_.facts(predicate).size() > 0;
    for (const PredicateId predicate : program_.declared) defined_[predicate] = true;
    for (const Statement& rule : program_.rules)
      each_atom(rule, [&](const Condition& atom, bool defines) {
        defined_[atom.predicate] = defined_[atom.predicate] || defines;
      });
  }

  void check_case(const Case& written) {
    std::array<absl::flat_hash_set<PredicateId>, 2> own;  // read, and defined
    const auto each_own_atom = [&](absl::FunctionRef<void(const Statement&, const Condition&, bool)> visit) {
      const auto in = [&](const Statement& statement) {
        each_atom(statement, [&](const Condition& atom, bool defines) { visit(statement, atom, defines); });
      };
      for (const Statement& statement : written.edit.asserted) in(statement);
      each_query(written, [&](const Query& query) { in(query.goal); });
    };
    each_own_atom([&](const Statement&, const Condition& atom, bool defines) {
      own[defines ? 1 : 0].insert(atom.predicate);
    });
    each_own_atom([&](const Statement& statement, const Condition& atom, bool defines) {
      if (!occurs_[atom.predicate] && !own[defines ? 0 : 1].contains(atom.predicate)) refuse(statement, atom);
      defined_[atom.predicate] = defined_[atom.predicate] || defines;
    });
  }

  // The same name with another number of arguments, or else the nearest spelling.
  std::string nearest_to(PredicateId predicate, const std::vector<bool>& among) const {
    std::vector<std::string> names;
    std::vector<PredicateId> named;
    for (PredicateId other = 0; other < among.size(); ++other) {
      if (!among[other] || other == predicate) continue;
      names.emplace_back(program_.name(other));
      named.push_back(other);
    }
    const std::string name(program_.name(predicate));
    const auto meant = std::ranges::count(names, name) > 0 ? name : nearest(name, names);
    if (!meant) return "";
    const PredicateId other =
        named[static_cast<std::size_t>(std::ranges::find(names, *meant) - names.begin())];
    const auto table = std::ranges::find(program_.tabled, other, &std::pair<PredicateId, std::string>::first);
    if (*meant != name || table == program_.tabled.end())
      return fmt::format("did you mean `{}`?", program_.signature(other));
    return fmt::format("{} has {}; pick some by name, as in `{}(first, second)`", table->second,
                       counted(program_.predicates()[other].arity, "column"), name);
  }

  [[noreturn]] void refuse(const Statement& statement, const Condition& atom) const {
    statement.source->fail(
        atom.span, fmt::format("`{}` occurs nowhere in the rules", program_.signature(atom.predicate)),
        nearest_to(atom.predicate, occurs_));
  }

  void warn_of_undefined() {
    absl::flat_hash_set<PredicateId> warned;
    for (const Statement& rule : program_.rules)
      each_atom(rule, [&](const Condition& atom, bool) {
        if (defined_[atom.predicate] || !warned.insert(atom.predicate).second ||
            warned.size() > kMostWarnings)
          return;
        const std::string signature = program_.signature(atom.predicate);
        const std::string help = nearest_to(atom.predicate, defined_);
        warnings_.push_back(
            {fmt::format("`{}` is used and never defined, so it is always false", signature),
             rule.source->place(atom.span),
             help.empty() ? fmt::format("if it may have no facts, say `#defined {}.`", signature) : help});
      });
    if (warned.size() > kMostWarnings)
      warnings_.push_back(
          {fmt::format("{} more predicates are never defined", grouped(warned.size() - kMostWarnings))});
  }

  void each_statement(absl::FunctionRef<void(const Statement&)> visit) const {
    for (const Statement& rule : program_.rules) visit(rule);
    for (const Statement* goal : goals_) visit(*goal);
    each_statement_of_tests(program_, visit);
  }

  // Where each of these is first used as a value.
  void find_uses(absl::flat_hash_map<Term, Place>& places) const {
    const auto note = [&](Term value, const auto& place) {
      const auto entry = value.is_small() ? places.end() : places.find(value);
      if (entry != places.end() && entry->second.file.empty()) entry->second = place();
    };
    each_statement([&](const Statement& statement) {
      each_part(statement, [&](const Expression& part) {
        if (part.kind == Expression::Kind::Constant)
          note(part.value, [&] { return statement.source->place(part.span); });
      });
    });
    for (PredicateId predicate = 0; predicate < occurs_.size(); ++predicate) {
      const Facts& facts = program_.facts(predicate);
      for (std::size_t fact = 0; fact < facts.size(); ++fact) {
        for (const Term cell : facts[fact])
          note(cell, [&] { return Place{facts.origin(fact).source->name(), facts.origin(fact).line()}; });
      }
    }
  }

  void warn_of_twins() {
    constexpr std::size_t kMostTwins = 5;
    const Terms& terms = program_.terms;
    std::vector<std::pair<Term, Term>> twins;
    absl::flat_hash_map<Term, Place> places;
    for (std::uint32_t index = 0; index < terms.size(); ++index) {
      const Term text = Term::interned(index);
      const Term symbol =
          terms.sort(text) == Sort::String ? terms.find(Sort::Symbol, terms.text(text)) : Term();
      if (!symbol) continue;
      twins.emplace_back(symbol, text);
      places.insert({{symbol, {}}, {text, {}}});
    }
    if (!twins.empty()) find_uses(places);
    std::erase_if(twins, [&](const auto& twin) {
      return places[twin.first].file.empty() || places[twin.second].file.empty();
    });
    for (const auto& [symbol, text] : std::span(twins).first(std::min(twins.size(), kMostTwins))) {
      warnings_.push_back({fmt::format("`{}` and `{}` are both used, and they are not equal",
                                       terms.spell(symbol), terms.spell(text)),
                           places[symbol],
                           fmt::format("the string is at {}:{}; a table's cells are strings",
                                       places[text].file, places[text].line)});
    }
  }

  const Program& program_;
  std::span<const Statement* const> goals_;
  std::vector<bool> occurs_;   // in rules or facts
  std::vector<bool> defined_;  // there, or in a test
  std::vector<Diagnostic> warnings_;
};

}  // namespace

std::vector<Diagnostic> audit(const Program& program, std::span<const Statement* const> goals) {
  std::vector<Diagnostic> warnings = program.warnings;
  append(warnings, Audit(program, goals).run());
  return warnings;
}

void require_known(const Program& program, std::span<const Statement* const> goals,
                   std::span<const Statement* const> added) {
  Audit(program, goals).require_known(added);
}

std::vector<Diagnostic> warn_of_unread(const Program& program, std::span<const Statement* const> added) {
  return Audit(program, {}).warn_of_unread(added);
}

std::vector<bool> occurring_in_rules(const Program& program) {
  std::vector<bool> occurs(program.predicates().size());
  for (const PredicateId predicate : program.declared) occurs[predicate] = true;
  for (const Statement& rule : program.rules)
    each_atom(rule, [&](const Condition& atom, bool) { occurs[atom.predicate] = true; });
  return occurs;
}

std::vector<std::string> orphaned(const Program& before, const Program& now) {
  const std::vector<bool> occurred = occurring(before);
  std::vector<bool> occurs = occurring(now);
  std::vector<std::string> signatures;
  each_statement_of_tests(now, [&](const Statement& statement) {
    each_atom(statement, [&](const Condition& atom, bool) {
      if (occurs[atom.predicate]) return;
      occurs[atom.predicate] = true;
      const auto old = before.find_predicate(now.name(atom.predicate), atom.terms.size());
      if (old && occurred[*old]) signatures.push_back(now.signature(atom.predicate));
    });
  });
  return signatures;
}

}  // namespace abide::logic
