// The operands: literals, variables, events, and the names that start with `$`.
#include <fmt/core.h>

#include <algorithm>

#include "temporal/convert.h"
#include "temporal/term_parser.h"
#include "trace/formats/hwut_tokens.h"

namespace abide::temporal {

Term TermParser::atom() {
  if (hwut::number_length(in_.rest()) > 0) return number();
  const std::uint32_t begin = in_.offset();
  if (in_.at("\"")) {
    Datum text = Datum::text(take_string());
    return {.constant = std::move(text), .site = since(begin)};
  }
  if (in_.at("[") || in_.at("{")) return container();
  if (in_.at("$")) return special();
  if (!in_.take("(")) return word();
  Term inside = expression();
  in_.expect(")");
  return inside;
}

// One with more digits than a double has is kept exactly.
Term TermParser::number() {
  const std::uint32_t begin = in_.offset();
  const std::string_view digits = in_.rest().substr(0, hwut::number_length(in_.rest()));
  in_.take(digits);
  const Value value = hwut::number_value(digits);
  if (!value.defined()) since(begin).fail("this number is too large");
  if (in_.gap().empty() && !in_.peek_word().empty() && !is_reserved(in_.peek_word()))
    in_.expected("an operator", "numbers have no units here: `$time` is in seconds, so 100 ms is 0.1");
  const bool long_fraction = !value.is_whole() && digits.size() > 16 &&
                             digits.size() - digits.find('.') <= 10 && !digits.contains('e');
  const auto exact = long_fraction ? scale_decimal(digits, std::chrono::seconds(1)) : std::nullopt;
  return {.constant = exact ? Datum::exact(exact->count()) : from_value(value, false), .site = since(begin)};
}

Term TermParser::container() {
  const std::uint32_t begin = in_.offset();
  const bool is_list = in_.take("[");
  if (!is_list) in_.take("{");
  const char* closer = is_list ? "]" : "}";
  std::vector<Term> items;
  while (!in_.take(closer)) {
    items.push_back(expression());
    if (!is_list) {
      in_.expect(":");
      items.push_back(expression());
    }
    if (!in_.take(",") && !in_.at(closer)) in_.expected(fmt::format("`,` or `{}`", closer));
  }
  return make(is_list ? Term::Kind::NewList : Term::Kind::NewMap, begin, std::move(items));
}

Term TermParser::variable(const std::string& name, const Site& site) {
  if (const auto found = std::ranges::find(parameters_, name); found != parameters_.end())
    return {.kind = Term::Kind::Parameter,
            .index = static_cast<Index>(found - parameters_.begin()),
            .site = site};
  const Index index = names_.variable(name);
  if (!program_.variables[index].first_read) program_.variables[index].first_read = site;
  return {.kind = Term::Kind::Variable, .index = index, .site = site};
}

Term TermParser::word() {
  const std::uint32_t begin = in_.offset();
  const std::string name(in_.peek_word());
  const bool is_boolean = name == "true" || name == "false";
  if (name.empty() || (is_reserved(name) && !is_boolean))
    in_.expected("a value", in_.at("!") ? "write `not`" : "");
  const bool is_event = at_event_name();
  in_.take_word();
  if (is_boolean) return {.constant = Datum::boolean(name == "true"), .site = since(begin)};
  // `print` shows them like this, but they would be events that never occur.
  if (name == "True" || name == "False" || name == "None")
    since(begin).fail(fmt::format("`{}` would be the name of an event", name),
                      "the constants are `true` and `false`");
  if (is_event) return of_event(names_.symbol(name, since(begin)), begin);
  const auto called = std::ranges::find(functions(), name, &Builtin::name);
  const bool is_own = std::ranges::count(parameters_, name) > 0 || names_.is_assigned(name);
  if (called != functions().end() && in_.at("(") && !is_own)
    return builtin(*called, arguments(), begin, false);
  return variable(name, since(begin));
}

// The parts of a nested key, up to a method.
std::string TermParser::take_key() {
  std::string key;
  for (Scanner::Mark before = in_.mark(); in_.take("."); before = in_.mark()) {
    const std::string part = take_identifier("an argument's name");
    if (in_.at("(")) {
      in_.rewind(before);
      break;
    }
    key.append(key.empty() ? "" : ".").append(part);
  }
  return key;
}

// After `[`.
Term TermParser::of_event_by_key(Index symbol, std::uint32_t begin) {
  std::vector<Term> place;
  const Term& key = place.emplace_back(expression());
  in_.expect("]");
  const bool fixed = key.kind == Term::Kind::Constant &&
                     (key.constant.is_text() || (key.constant.is_number() && key.constant.real() >= 0));
  if (!fixed) {
    if (symbol == kNone) key.site.fail("the key of `$event` must be a string, or a number from 0");
    names_.keep_places(symbol);
    Term placed = make(Term::Kind::Placed, begin, std::move(place));
    placed.index = symbol;
    return placed;
  }
  const std::string name = key.constant.is_text() ? std::string(key.constant.text())
                                                  : fmt::format("{:.0f}", std::trunc(key.constant.real()));
  if (symbol == kNone)
    return {.kind = Term::Kind::OwnArgument, .index = names_.key(name, true), .site = since(begin)};
  return {.kind = Term::Kind::Argument,
          .index = symbol,
          .other = names_.slot(symbol, name, since(begin), false),
          .site = since(begin)};
}

// The symbol is kNone for `$event`.
Term TermParser::of_event(Index symbol, std::uint32_t begin) {
  using enum Term::Kind;
  const auto term = [&](Term::Kind kind, Index other = 0) {
    return Term{.kind = kind, .index = symbol, .other = other, .site = since(begin)};
  };
  if (in_.take("[")) return of_event_by_key(symbol, begin);
  if (symbol != kNone && in_.take("->")) {
    const Index from = symbol;
    const std::string to = take_event_name();
    symbol = names_.symbol(to, since(begin));
    return term(Transition, from);
  }
  std::string key = take_key();
  const bool called = key.empty() && in_.take(".");
  if (called) key = in_.take_word();
  if (called && !arguments().empty()) since(begin).fail(fmt::format("`{}` takes no arguments", key));
  if (symbol == kNone) {
    if (key.empty() || (called && key != "time"))
      since(begin).fail("`$event` has only its arguments, `name`, `timeline` and `time()`");
    return called ? term(Time)
                  : Term{.kind = OwnArgument, .index = names_.key(key, true), .site = since(begin)};
  }
  if (key.empty()) return term(Occurs);
  const Term own = term(key == "time" ? EventTime : EventCount);
  const bool is_built_in = key == "time" || key == "count";
  if (called && key != "time_in_state" && !is_built_in)
    since(begin).fail(fmt::format("an event has no `{}()`", key),
                      "it has `time()`, `count()` and `time_in_state()`");
  if (called) return is_built_in ? own : term(TimeInState);
  Term argument = term(Argument, names_.slot(symbol, key, since(begin), is_built_in));
  if (is_built_in) argument.operands.push_back(own);
  return argument;
}

Term TermParser::past(PastOperator::Kind kind, std::uint32_t begin) {
  std::vector<Term> given = arguments();
  const std::size_t conditions = kind == PastOperator::Kind::Since ? 2 : 1;
  const std::size_t bounds = kind == PastOperator::Kind::Previously ? 0 : 2;
  if (given.size() < conditions || given.size() > conditions + bounds)
    since(begin).fail(fmt::format("this takes {}{}", counted(conditions, "condition"),
                                  bounds > 0 ? ", and then at most two bounds" : ""));
  for (const Term& operand : given) {
    operand.any([&](const Term& part) {
      const bool in_loop =
          part.kind == Term::Kind::Variable && std::ranges::count(loop_variables_, part.index) > 0;
      if (part.has_effect() || in_loop || part.kind == Term::Kind::Parameter ||
          part.kind == Term::Kind::TimeAlert) {
        part.site.fail("this cannot stand inside a past-time operator",
                       "that follows its condition at every event, apart from the rule, the loop or the "
                       "function around it");
      }
      return false;
    });
  }
  const auto first_bound = given.begin() + static_cast<std::ptrdiff_t>(conditions);
  program_.past.push_back({kind, {given.begin(), first_bound}, {first_bound, given.end()}, since(begin)});
  return {
      .kind = Term::Kind::Past, .index = static_cast<Index>(program_.past.size() - 1), .site = since(begin)};
}

Term TermParser::special() {
  const std::uint32_t begin = in_.offset();
  in_.take("$");
  const std::string name = "$" + in_.take_word();
  const std::vector<std::string> known{"$previously", "$once",       "$historically", "$since",
                                       "$time",       "$time_alert", "$event",        "$last"};
  const auto place = std::ranges::find(known, name) - known.begin();
  if (place <= static_cast<int>(PastOperator::Kind::Since))
    return past(static_cast<PastOperator::Kind>(place), begin);
  if (name == "$time" || name == "$time_alert")
    return make(name == "$time" ? Term::Kind::Time : Term::Kind::TimeAlert, begin);
  if (name == "$event") return of_event(kNone, begin);
  if (name != "$last")
    since(begin).fail(fmt::format("`{}` is not a value", name), suggest(name, known, "there are"));
  in_.expect("(");
  const std::string glob = take_string();
  in_.expect(")");
  return of_event(names_.symbol(glob, since(begin)), begin);
}

}  // namespace abide::temporal
