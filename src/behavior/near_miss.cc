// The part of the search that looks for the event that almost fitted, to explain a failure.
#include <ranges>

#include "behavior/search.h"

namespace abide {
namespace {

// In causal order, the next entries may be concurrent. A near miss is not worth a long search.
constexpr int kTries = 64;

// The entry nearest to `from`, in the step's direction, that passes the test.
template <class Test>
const Event* nearest(EventIndex::Entries entries, const Step& step, Position from, Test test) {
  const auto first = [&](auto range) {
    const auto found = std::ranges::find_if(range, test);
    return found != range.end() ? found->item : nullptr;
  };
  return step.looks_back() ? first(std::views::reverse(EventIndex::before(entries, from)))
                           : first(EventIndex::after(entries, from));
}

}  // namespace

// An event with the right keys says more than one with the right names alone, which is sought only once the
// search is `final`.
NearMiss Search::near_miss(const Step& step, Position searched, const Bound& bound, NearMiss near,
                           bool final) {
  const Selector& selector = plan_.selectors[step.selector];
  if (!selector.explained || near.same_keys) return near;
  const auto offer = [&](const Event* event, bool same_keys) {
    if (event == nullptr || event->position > bound.visible.position) return;
    if (step.kind == Step::Kind::Link && !linked(step.link, *slots_[step.from], *event)) return;
    if (step.kind == Step::Kind::Scan && !scope_->after.empty() &&
        !region_.precedes(*scope_->after[0], *event))
      return;
    const bool nearer =
        near.event == nullptr || (event->position < near.event->position) != step.looks_back();
    if (same_keys != near.same_keys ? same_keys : nearer) near = {event, same_keys};
  };
  const auto first_of = [&](EventIndex::Entries entries, std::optional<Hash> hash) {
    int tries = region_.causality != nullptr && step.kind == Step::Kind::Link ? kTries : 0;
    return nearest(entries, step, searched, [&](const Entry<const Event*>& entry) {
      return (!hash || entry.hash == hash) &&
             (--tries < 0 || !region_.concurrent(*slots_[step.from], *entry.item));
    });
  };
  for (EventIndex* list : {&store_.fitting(step.selector), &store_.rejected(step.selector)}) {
    const Candidates found = candidates(selector, *list);
    offer(first_of(found.entries, found.hash), true);
    if (final) offer(first_of(list->all(), std::nullopt), false);
  }
  return near;
}

const Event* Search::out_of_bounds(const Miss& miss, Bindings bindings) {
  const Step& step = *miss.step;
  std::copy_n(bindings, plan_.slots, slots_.begin());
  const Selector& selector = plan_.selectors[step.selector];
  const Candidates found = candidates(selector, store_.fitting(step.selector));

  if (const Event* from =
          step.kind == Step::Kind::Link ? bindings[step.from] : first_event(bindings, plan_.slots);
      walker_ && from != nullptr) {
    return nearest_by_cause(step, *from, found);
  }
  return nearest(found.entries, step, miss.searched,
                 [&](const auto& entry) { return entry.hash == found.hash && fits(selector, entry.item); });
}

}  // namespace abide
