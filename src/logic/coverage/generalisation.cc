#include "logic/coverage/generalisation.h"

#include <fmt/core.h>

#include "base/secrets.h"
#include "base/text.h"

namespace abide::logic {
namespace {

bool is_placeholder(const Terms& terms, Term term) {
  return terms.sort(term) == Sort::Symbol && terms.text(term).size() > 1 && terms.text(term)[0] == '_' &&
         is_digit(terms.text(term)[1]);
}

bool has_placeholder(const Terms& terms, Term term) {
  if (terms.sort(term) != Sort::Compound) return is_placeholder(terms, term);
  return std::ranges::any_of(terms.parts(term), [&](Term part) { return has_placeholder(terms, part); });
}

// The same two terms always give the same variable.
Term generalise(Terms& terms, Term general, Term value, std::vector<std::pair<Term, Term>>& pairs) {
  if (general == value) return value;
  if (terms.sort(general) == Sort::Compound && terms.sort(value) == Sort::Compound) {
    Tuple parts(terms.parts(general).begin(), terms.parts(general).end());
    if (parts.size() == terms.parts(value).size() && parts[0] == terms.parts(value)[0]) {
      for (std::size_t i = 1; i < parts.size(); ++i)
        parts[i] = generalise(terms, parts[i], terms.parts(value)[i], pairs);
      return terms.compound(parts);
    }
  }
  const auto number =
      static_cast<std::size_t>(std::ranges::find(pairs, std::pair{general, value}) - pairs.begin());
  if (number == pairs.size()) pairs.emplace_back(general, value);
  return terms.symbol(fmt::format("_{}", number + 1));
}

}  // namespace

bool Generalisation::add(Terms& terms, TupleView values) {
  Tuple next(values.begin(), values.end());
  std::vector<std::pair<Term, Term>> pairs;
  for (std::size_t i = 0; general_ && i < next.size(); ++i)
    next[i] = generalise(terms, (*general_)[i], next[i], pairs);
  complete_ = pairs.size() == next.size() &&
              std::ranges::all_of(next, [&](Term term) { return is_placeholder(terms, term); });
  return std::exchange(general_, next) != next;
}

std::string Generalisation::hint(const Terms& terms, TupleView names) const {
  if (!general_) return "no test in which it applies";
  std::vector<std::string> hints;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Term term = (*general_)[i];
    const std::string_view name = terms.text(names[i]);
    const auto first = static_cast<std::size_t>(std::ranges::find(*general_, term) - general_->begin());
    const std::string value = mask_secrets(shorten(terms.spell(term), 40));
    if (!has_placeholder(terms, term)) {
      hints.push_back(fmt::format("no test varies {} (always {})", name, value));
    } else if (first < i) {
      hints.push_back(fmt::format("no test in which {} and {} differ", terms.text(names[first]), name));
    } else if (!is_placeholder(terms, term)) {
      hints.push_back(fmt::format("no test gives {} another form than {}", name, value));
    }
  }
  return join(hints, "; ");
}

}  // namespace abide::logic
