#include "behavior/findings.h"

#include <algorithm>
#include <iterator>

namespace abide {
namespace {

Position position_of(const Outcome& outcome) { return Mark::at(outcome.opening).position; }

}  // namespace

void watch(Trail& trail, Search& search) {
  const Ending ending = trail.miss.ending;
  const bool bounded = ending == Ending::Deadline || ending == Ending::Closed || ending == Ending::Nothing;
  if (!bounded || trail.out_of_bounds != nullptr || trail.miss.searched == Position::End) return;
  trail.out_of_bounds = search.out_of_bounds(trail.miss, trail.bindings);
  trail.miss.searched = ending == Ending::Nothing || search.end() ? Position::End : search.now().position;
}

Trail keep_trail(Trail trail, Store& store, Search& search) {
  watch(trail, search);
  trail.bindings = store.keep(trail.bindings);
  trail.miss.near.event = store.keep(trail.miss.near.event);
  trail.out_of_bounds = store.keep(trail.out_of_bounds);
  return trail;
}

void Findings::prune(List& list, std::size_t limit) {
  std::ranges::stable_sort(list.outcomes, {}, position_of);
  if (list.outcomes.size() < limit) return;
  list.outcomes.resize(limit);
  if (limit > 0) list.cut = position_of(list.outcomes.back());
}

void Findings::add(Outcome outcome) {
  ++total_;
  if (!wants(outcome.verdict, position_of(outcome))) return;
  List& list = outcome.verdict == Verdict::Fail ? failures_ : pending_;
  list.outcomes.push_back(std::move(outcome));
  if (list.outcomes.size() == limit_ || list.outcomes.size() / 2 >= limit_) prune(list, limit_);
}

std::size_t Findings::collect(Store& store, Search& search) {
  for (List* list : {&failures_, &pending_}) {
    for (Outcome& outcome : list->outcomes) {
      outcome.opening = store.keep(outcome.opening);
      outcome.closer = store.keep(outcome.closer);
      outcome.trail = keep_trail(outcome.trail, store, search);
    }
  }
  return failures_.outcomes.size() + pending_.outcomes.size();
}

std::vector<Outcome> Findings::finish(Search& search) {
  prune(failures_, limit_);
  prune(pending_, limit_ - failures_.outcomes.size());
  for (Outcome& outcome : failures_.outcomes) watch(outcome.trail, search);
  std::vector<Outcome> all;
  std::ranges::merge(failures_.outcomes, pending_.outcomes, std::back_inserter(all), {}, position_of,
                     position_of);
  return all;
}

}  // namespace abide
