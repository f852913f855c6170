// An answer that Prolog gives with a delay is unknown. Values come back as words, so that no quoting is
// involved.
#include <absl/strings/escaping.h>
#include <fmt/core.h>

#include "base/text.h"
#include "logic/engines/engine.h"
#include "logic/interchange/programs.h"
#include "logic/values/names.h"

namespace abide::logic {
namespace {

// A line is the goal's number, `t` or `u`, and its values. Those are `n` and a fraction, `s` or `a` and the
// bytes of a string or an atom, or `c` and a count before that many values. `l` and `g` are the least and the
// greatest. The module `user` has none of the rules' names.
constexpr std::string_view kDriver = R"(
:- '$set_source_module'(user).
abide_bytes(Tag, Text) :- string_bytes(Text, Bytes, utf8), format(' ~w', [Tag]), forall(member(B, Bytes), format('~|~`0t~16r~2+', [B])).
abide_put(T) :- rational(T, N, D), !, format(' n~w/~w', [N, D]).
abide_put(T) :- float(T), !, format(' l').
abide_put(T) :- compound(T), functor(T, '#sup', _), !, format(' g').
abide_put(T) :- string(T), !, abide_bytes(s, T).
abide_put(T) :- atom(T), !, abide_bytes(a, T).
abide_put(T) :- compound(T), T =.. Parts, length(Parts, Count), format(' c~w', [Count]), maplist(abide_put, Parts).
abide_ask(Number, Name, Arity) :-
  functor(Goal, Name, Arity), Goal =.. [_ | Values],
  forall(call_delays(rules:Goal, Delays),
         ((Delays == true -> Truth = t ; Truth = u), format('~w ~w', [Number, Truth]), maplist(abide_put, Values), nl)).
abide_main :- abide_ask(x, abide_inconsistent, 0))";

Term take_value(Terms& terms, std::span<const std::string_view>& words) {
  if (words.empty() || words[0].empty()) throw EngineFailure("failed", {"swipl: its answer is cut short"});
  const char tag = words[0][0];
  const std::string rest(words[0].substr(1));
  words = words.subspan(1);
  if (tag == 'n')
    return terms.number(Number::parse(rest.substr(0, rest.find('/'))).value() /
                        Number::parse(rest.substr(rest.find('/') + 1)).value());
  if (tag == 'l' || tag == 'g') return tag == 'l' ? Terms::least() : Terms::greatest();
  if (tag == 's') return terms.string(absl::HexStringToBytes(rest));
  if (tag == 'a') return terms.symbol(rest.empty() ? "" : spell_name(absl::HexStringToBytes(rest)));
  Tuple parts(std::stoul(rest));
  for (Term& part : parts) part = take_value(terms, words);
  return terms.compound(parts);
}

}  // namespace

void ask_swipl(EngineJob& job) {
  std::vector<const Statement*> goals;
  std::string driver(kDriver);
  for (const Query* query : job.queries) {
    driver += fmt::format(", abide_ask({0}, abide_goal_{0}, {1})", goals.size(),
                          job.answers[query].variables.size());
    goals.push_back(&query->goal);
  }
  const std::string output =
      job.run({"swipl", "-q", "-f", "none", "--on-error=status", "-g", "user:abide_main", "-t", "halt"},
              write_prolog(job.program, job.edit, goals) + driver + ".\n", {0});
  for (const std::string_view line : split(output, '\n')) {
    if (line == "x t") {
      job.set_inconsistent();
      return;
    }
    if (line.empty() || line[0] == 'x') continue;
    const std::vector<std::string_view> words = split(line, ' ');
    const Truth truth = words.at(1) == "t" ? Truth::True : Truth::Unknown;
    Tuple binding;
    for (auto rest = std::span(words).subspan(2); !rest.empty();)
      binding.push_back(take_value(job.program.terms, rest));
    job.add(std::stoul(std::string(words[0])), binding, truth);
  }
}

}  // namespace abide::logic
