#include "logic/language/program.h"

#include <fmt/core.h>

namespace abide::logic {
namespace {

std::uint64_t signature_key(Term name, std::size_t arity) { return (arity << 32) | name.bits(); }

}  // namespace

Origin Facts::origin(std::size_t fact) const {
  return {(std::ranges::upper_bound(runs_, fact, {}, &Run::first) - 1)->source, spots_[fact]};
}

PredicateId Program::predicate(Term name, std::size_t arity) {
  const auto [entry, added] = numbers_.try_emplace(signature_key(name, arity), predicates_.size());
  if (added) {
    predicates_.push_back({name, static_cast<std::uint32_t>(arity)});
    facts_.emplace_back();
  }
  return entry->second;
}

std::optional<PredicateId> Program::find_predicate(std::string_view name, std::size_t arity) const {
  const auto found = numbers_.find(signature_key(terms.find(Sort::Symbol, name), arity));
  return found != numbers_.end() ? std::optional(found->second) : std::nullopt;
}

std::string Program::signature(PredicateId predicate) const {
  return fmt::format("{}/{}", name(predicate), predicates_[predicate].arity);
}

std::string Program::spell(PredicateId predicate, TupleView tuple) const {
  return tuple.empty() ? std::string(name(predicate))
                       : fmt::format("{}({})", name(predicate), terms.spell(tuple));
}

}  // namespace abide::logic
