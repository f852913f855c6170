#include "behavior/concurrent.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/core.h>

#include <algorithm>

#include <map>

#include "behavior/judge.h"
#include "behavior/monitor.h"

namespace abide {
namespace {

// An event is offered to this many failures on each side of it, by the clocks.
constexpr std::ptrdiff_t kNeighbours = 20;

// A failure that waits for its concurrent event.
struct Seeker {
  Outcome* outcome = nullptr;
  const Event* from = nullptr;
  Event* best = nullptr;
  std::uint64_t distance = UINT64_MAX;

  Time time() const { return from->time; }
};

class ConcurrentFinder final : public Sink {
 public:
  ConcurrentFinder(const Plan& plan, const Region& region, Arena& arena)
      : plan_(plan), region_(region), arena_(arena) {}

  void seek(Outcome& outcome) {
    const auto& [miss, bindings, out_of_bounds] = outcome.trail;
    const bool found_nothing = miss.ending == Ending::Deadline || miss.ending == Ending::Closed ||
                               miss.ending == Ending::Waiting || miss.ending == Ending::Nothing;
    if (!found_nothing || out_of_bounds != nullptr || miss.near.same_keys) return;
    const Event* from = miss.step->kind == Step::Kind::Scan ? outcome.opening : bindings[miss.step->from];
    const Hash hash = plan_.selectors[miss.step->selector].wanted_keys.hash(bindings);
    if (from != nullptr && hash != 0) seekers_[miss.step->selector][hash].push_back({&outcome, from});
  }
  // Says whether anything is sought.
  bool prepare() {
    for (auto& [id, by_hash] : seekers_) {
      for (auto& [hash, seekers] : by_hash) std::ranges::sort(seekers, {}, &Seeker::time);
    }
    return !seekers_.empty();
  }

  void push(std::span<const Event> events) override {
    for (auto& [id, by_hash] : seekers_) {
      const Selector& selector = plan_.selectors[id];
      for (const Event& event : events) {
        const auto found = by_hash.find(selector.own_keys.hash(event));
        if (found == by_hash.end() || !selector.name.matches(event[FieldId::Name].text()) ||
            !selector.timeline.matches(event[FieldId::Timeline].text()) ||
            !all_hold(selector.fixed, {&event}))
          continue;
        std::vector<Seeker>& seekers = found->second;
        const auto middle = std::ranges::lower_bound(seekers, event.time, {}, &Seeker::time);
        const auto end = middle + std::min(kNeighbours, seekers.end() - middle);
        for (auto at = middle - std::min(kNeighbours, middle - seekers.begin()); at != end; ++at)
          offer(*at, selector, event);
      }
    }
  }
  void finish(Time /*end*/) override {}

 private:
  // Without a key, any other trace has some event of the name, so there the clocks must agree.
  void offer(Seeker& seeker, const Selector& selector, const Event& event) {
    const Step& step = *seeker.outcome->trail.miss.step;
    const bool timed = event.timed() && seeker.from->timed();
    const Duration later =
        timed ? (event.time - seeker.from->time) * (step.looks_back() ? -1 : 1) : Duration();
    const auto distance = static_cast<std::uint64_t>(std::abs(later.count()));
    if (distance >= seeker.distance || (selector.keys == 0 && later.count() < 0)) return;
    if (step.link.within && (!timed || later > *step.link.within)) return;
    if (!all_hold(selector.relative, {&event, seeker.outcome->trail.bindings}) ||
        !region_.concurrent(*seeker.from, event))
      return;
    seeker.distance = distance;
    if (seeker.best == nullptr)
      seeker.outcome->concurrent = seeker.best = new (arena_.allocate(sizeof(Event))) Event;
    *seeker.best = {event.time, event.position, event.id, event.line, nullptr, 0, event.file, event.stamp};
  }

  const Plan& plan_;
  const Region& region_;
  Arena& arena_;
  std::map<SelectorId, absl::flat_hash_map<Hash, std::vector<Seeker>>> seekers_;
};

bool is_sequence(const Plan& plan, const Case& searched) {
  return std::any_of(plan.steps.begin() + searched.first_step, plan.steps.begin() + searched.end_step,
                     [&](const Step& step) {
                       const bool links = step.kind == Step::Kind::Link || step.kind == Step::Kind::Order;
                       return (links && !step.link.negated) || (step.kind == Step::Kind::Scan && plan.when);
                     });
}

// The prohibited sequences that never matched.
std::vector<std::size_t> unmatched_sequences(const Plan& plan, const Check& check) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < check.cases.size(); ++i) {
    const Case& searched = plan.cases[i];
    if (searched.prohibited() && check.cases[i].matched == 0 && is_sequence(plan, searched))
      found.push_back(i);
  }
  return found;
}

Diagnostic concurrent_sequence(const Plan& plan, const Case& searched, const Check& by_time) {
  std::vector<std::string> spots;
  const auto finding = std::ranges::find(by_time.findings, searched.title, &Finding::case_name);
  for (const Evidence& item : finding != by_time.findings.end() ? finding->evidence : std::vector<Evidence>())
    spots.push_back(location(item));
  return {
      fmt::format(
          "the clocks show the prohibited case \"{}\", but its events are concurrent, so it did not match",
          searched.title),
      plan.source->place(searched.span),
      "to judge by the clocks, use --order time" +
          (spots.empty() ? "" : "; it would find " + join(spots, " and "))};
}

}  // namespace

void find_concurrent(std::span<Outcome> outcomes, const Plan& plan, const Region& region, Arena& arena) {
  ConcurrentFinder finder(plan, region, arena);
  for (Outcome& outcome : outcomes) finder.seek(outcome);
  if (finder.prepare()) region.replay->play(Order::Causal, finder);
}

void warn_of_concurrent_sequences(std::span<const Plan* const> plans, const Replay& replay,
                                  const TraceFacts& trace, std::vector<Check>& checks) {
  constexpr std::size_t kFindings = 20;
  const Region by_time;
  std::map<std::size_t, Judge> judges;
  std::vector<Matcher*> matchers;
  for (std::size_t i = 0; i < plans.size() && replay.timed(); ++i) {
    if (!unmatched_sequences(*plans[i], checks[i]).empty())
      matchers.push_back(&judges.try_emplace(i, *plans[i], by_time, kFindings).first->second);
  }
  if (matchers.empty()) return;
  // Windows that are apart by cause may all overlap by time, and should not wait all at once.
  Monitor monitor(matchers, by_time, {.sweeps_once = true});
  replay.play(Order::Time, monitor);
  for (auto& [index, judge] : judges) {
    const Plan& plan = judge.plan();
    const Check timed = judge.result(trace);
    for (const std::size_t i : unmatched_sequences(plan, checks[index])) {
      if (i < timed.cases.size() && timed.cases[i].matched > 0)
        checks[index].warnings.push_back(concurrent_sequence(plan, plan.cases[i], timed));
    }
  }
}

}  // namespace abide
