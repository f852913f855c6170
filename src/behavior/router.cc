#include "behavior/router.h"

#include <algorithm>

namespace abide {
namespace {

// A log whose names are whole messages has no end of them.
constexpr std::size_t kRoutes = 4096;
// Fewer selectors than this each see all the events of their name, and can say which attribute differed.
constexpr std::size_t kCrowdedGroup = 5;

// The attribute that a condition compares with constants, as in `_.kind = "a" OR _.kind = "b"`.
std::optional<FieldId> constant_test(const Expr& condition, std::vector<std::uint64_t>& hashes) {
  if (condition.op == Op::Equal && condition.operands[0].op == Op::Attribute &&
      condition.operands[1].op == Op::Constant) {
    hashes.push_back(hash(condition.operands[1].constant));
    return condition.operands[0].field;
  }
  if (condition.op != Op::Or) return std::nullopt;
  const auto field = constant_test(condition.operands[0], hashes);
  const auto same = [&](const Expr& other) { return constant_test(other, hashes) == field; };
  return std::ranges::all_of(std::span(condition.operands).subspan(1), same) ? field : std::nullopt;
}

void note(std::vector<std::string>& seen, std::string_view text) {
  if (seen.empty() || seen.back() != text) seen.emplace_back(text);
}

}  // namespace

Router::Router(std::span<Matcher* const> matchers) {
  for (Matcher* matcher : matchers) {
    const Plan& plan = matcher->plan();
    for (SelectorId id = 0; id < plan.selectors.size(); ++id)
      group_of(plan.selectors[id]).targets.push_back({&matcher->inbox(), &plan.selectors[id], id});
    for (const Use& use : plan.uses) {
      for (const SelectorId id : use.selectors) group_of(plan.selectors[id]).census.watch(use);
    }
  }
  for (auto& [names, group] : groups_) {
    (group.name.has_wildcards() ? wild_ : by_name_[group.name.plain()]).push_back(&group);
    reads_timelines_ = reads_timelines_ || !group.timeline.matches_all();
    build_dispatches(group);
  }
}

Router::Group& Router::group_of(const Selector& selector) {
  return groups_
      .try_emplace({selector.name.pattern(), selector.timeline.pattern()}, selector.name, selector.timeline)
      .first->second;
}

const Census& Router::census(const Selector& selector) const {
  return groups_.at({selector.name.pattern(), selector.timeline.pattern()}).census;
}

// Each selector is filed under the attribute that has the most different constants in the group.
void Router::build_dispatches(Group& group) {
  if (group.targets.size() < kCrowdedGroup) {
    for (Target& target : group.targets) target.keeps_rejects = target.selector->explained;
    return;
  }
  std::map<FieldId, absl::flat_hash_set<std::uint64_t>> constants;
  for (const Target& target : group.targets) {
    for (const Expr& condition : target.selector->fixed) {
      std::vector<std::uint64_t> hashes;
      if (const auto field = constant_test(condition, hashes))
        constants[*field].insert(hashes.begin(), hashes.end());
    }
  }
  for (Target& target : std::exchange(group.targets, {})) {
    std::optional<FieldId> best;
    absl::flat_hash_set<std::uint64_t> values;
    for (const Expr& condition : target.selector->fixed) {
      std::vector<std::uint64_t> hashes;
      const auto field = constant_test(condition, hashes);
      if (!field || (best && constants[*field].size() <= constants[*best].size())) continue;
      best = field;
      values = {hashes.begin(), hashes.end()};
    }
    target.keeps_rejects = target.selector->explained && (best || !group.name.matches_all());
    if (!best) {
      group.targets.push_back(target);
      continue;
    }
    auto dispatch = std::ranges::find(group.dispatches, *best, &Dispatch::field);
    if (dispatch == group.dispatches.end()) dispatch = group.dispatches.insert(dispatch, {*best});
    for (const std::uint64_t value : values) dispatch->by_value[value].push_back(target);
  }
}

const std::vector<Router::Group*>& Router::find_groups(std::string_view key, const Event& event) {
  if (const std::vector<Group*>* known = routes_.find(key)) return *known;
  const std::string_view name = event[FieldId::Name].text();
  const std::string_view timeline = event[FieldId::Timeline].text();
  const bool remember = routes_.entries().size() < kRoutes && key.size() < kRoutes;
  std::vector<Group*>& found = remember ? routes_[key] : unremembered_;
  found.clear();
  const auto consider = [&](Group* group) {
    if (group->name.matches(name) && group->timeline.matches(timeline)) found.push_back(group);
  };
  if (const auto* named = by_name_.find(name)) std::ranges::for_each(*named, consider);
  std::ranges::for_each(wild_, consider);
  if (remember) {
    note(names_, name);
    note(timelines_, timeline);
  }
  return found;
}

[[gnu::always_inline]] inline void Router::deliver(const Target& target, const Event& event) {
  if (target.inbox->error) return;
  try {
    const bool fits = all_hold(target.selector->fixed, {&event});
    if (fits || target.keeps_rejects) target.inbox->admit(target.id, *target.selector, event, fits);
  } catch (const Error& error) {
    target.inbox->error = error.diagnostic();
  }
}

[[gnu::always_inline]] inline std::string_view Router::key_of(const Event& event) {
  const std::string_view name = event[FieldId::Name].text();
  return reads_timelines_ ? key_.assign(name).append(1, '\0').append(event[FieldId::Timeline].text()) : name;
}

[[gnu::always_inline]] inline void Router::route(const Event& event, std::span<Group* const> groups) {
  for (Group* group : groups) {
    group->census.add(event);
    for (const Target& target : group->targets) deliver(target, event);
    for (const Dispatch& dispatch : group->dispatches) {
      const auto found = dispatch.by_value.find(hash(event[dispatch.field]));
      if (found == dispatch.by_value.end()) continue;
      for (const Target& target : found->second) deliver(target, event);
    }
  }
}

// Names come in no order that a processor could predict. Looking them all up first makes each wrong guess
// cheap, as the right answer is already at hand.
void Router::route(std::span<const Event> events) {
  looked_up_.resize(std::max(looked_up_.size(), events.size()));
  for (std::size_t i = 0; i < events.size(); ++i) looked_up_[i] = routes_.find(key_of(events[i]));
  for (std::size_t i = 0; i < events.size(); ++i) {
    route(events[i], looked_up_[i] != nullptr ? *looked_up_[i] : find_groups(key_of(events[i]), events[i]));
  }
}

}  // namespace abide
