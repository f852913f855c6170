#include "behavior/judge.h"

#include <algorithm>
#include <array>

#include "behavior/concurrent.h"
#include "behavior/explain.h"

namespace abide {
namespace {

// A window whose verdict is known stays open only to count its other cases, and only while few are open.
constexpr std::size_t kCrowd = 50'000;
// The windows whose lookups are prefetched together.
constexpr std::size_t kBlock = 32;

}  // namespace

Judge::Judge(const Plan& plan, const Region& region, std::size_t max_findings)
    : Matcher(plan, region), findings_(max_findings), states_(plan.cases.size()) {
  if (plan.when) triggers_.emplace(plan, region, store(), search());
  if (plan.until) until_.emplace(plan, region, store(), search());
  if (!plan.when) windows_.emplace_back();
  for (const Case& searched : plan.cases) {
    const Step& root = *searched.root;
    if (!plan.when || !root.selects()) continue;
    const Keys& keys = plan.selectors[root.selector].wanted_keys;
    if (!keys.empty() && std::ranges::all_of(keys, &Expr::reads_event)) first_lookups_.push_back(&root);
  }
  has_prohibited_ = std::ranges::any_of(plan.cases, &Case::prohibited);
  cases_.reserve(plan.cases.size());
  for (const Case& searched : plan.cases) cases_.emplace_back(plan, searched, store(), search(), findings_);
}

std::size_t Judge::advance() {
  const std::span<const Entry<Bindings>> occurrences =
      triggers_ ? triggers_->advance(windows_) : std::span<const Entry<Bindings>>();
  resumed_.swap(windows_);
  windows_.clear();
  open_tasks_ = 0;
  occurrences_floor_ = Position::End;
  for (std::size_t i = 0; i < resumed_.size(); i += kBlock)
    judge_all(std::span(resumed_).subspan(i, std::min(kBlock, resumed_.size() - i)));
  for (std::size_t i = 0; i < occurrences.size(); i += kBlock) {
    resumed_.clear();
    for (const auto& [hash, position, bindings] :
         occurrences.subspan(i, std::min(kBlock, occurrences.size() - i))) {
      resumed_.emplace_back(first_event(bindings, plan().slots), bindings, hash);
    }
    judge_all(resumed_);
  }
  if (search().is_last_sweep()) return 0;
  return std::max(windows_.size(), open_tasks_) + findings_.collect(store(), search()) +
         (triggers_ ? triggers_->collect(occurrences_floor_) : 0);
}

// Closes the bound at the occurrences that follow `after`, unless an earlier sweep has found the one.
[[gnu::always_inline]] inline void Judge::close_at(Bound& bound, const Event* known, const Event* after,
                                                   const Window& window) {
  if (known != nullptr) {
    bound.closers.push_back(known);
  } else {
    triggers_->earliest_after(*after, window, bound.closers);
  }
  bound.visible =
      bound.closed() && region().causality == nullptr ? Mark::at(bound.closers[0]) : triggers_->frontier();
}

[[gnu::always_inline]] inline void Judge::find_bounds(const Window& window) {
  Bound& bound = scope_.closer;
  bound.closers.clear();
  switch (plan().closing) {
    case Closing::Never: bound.visible = search().now(); break;
    case Closing::NextOccurrence: close_at(bound, window.closer, window.opening, window); break;
    case Closing::ChainEnd: close_at(bound, window.bindings[plan().chain_end], window.opening, window); break;
    case Closing::Until: until_->advance(window, bound); break;
  }
  if (!plan().looks_past_closer) return;
  scope_.next.closers.clear();
  for (const Event* closer : bound.closers) close_at(scope_.next, window.next, closer, window);
}

[[gnu::always_inline]] inline void Judge::judge(const Window& window) {
  scope_.after = {&window.opening, window.opening != nullptr ? 1U : 0U};
  scope_.explain = findings_.wants(Mark::at(window.opening).position);
  find_bounds(window);
  bool settled = true;
  bool matched = false;
  const CaseState* stored = window.cases;
  CaseState* state = states_.data();
  for (CaseSearch& searched : cases_) {
    if (stored != nullptr) {
      *state = *stored++;
    } else {
      new (state) CaseState;
    }
    if (!state->settled() && searched.reads_until()) {
      advance_after_until(searched, *state, window);
    } else if (!state->settled()) {
      searched.advance(*state, {&window.bindings, 1}, scope_);
    }
    settled &= state->settled();
    matched |= state++->matched;
  }
  if (!settled && (windows_.size() < kCrowd || !is_decided())) {
    keep(window);
    return;
  }
  if (matched && !has_prohibited_) {
    ++counts_.pass;
  } else {
    conclude(window);
  }
  state = states_.data();
  for (CaseSearch& searched : cases_) searched.conclude(*state++);
}

void Judge::judge_all(std::span<const Window> windows) {
  std::array<Hash, kBlock> room{};
  const std::span<Hash> hashes = std::span(room).first(windows.size());
  if (!plan().per.empty() && windows_.size() > kCrowd) triggers_->prefetch(windows);
  for (const Step* step : first_lookups_) {
    const Keys& keys = plan().selectors[step->selector].wanted_keys;
    for (std::size_t i = 0; i < windows.size(); ++i) hashes[i] = keys.hash(windows[i].bindings);
    store().fitting(step->selector).prefetch(hashes);
  }
  for (const Window& window : windows) judge(window);
}

void Judge::advance_after_until(CaseSearch& searched, CaseState& state, const Window& window) {
  if (!scope_.closer.closed() && !search().end()) return;
  starts_.clear();
  for (const Closer& closer : until_->closers()) starts_.push_back(closer.bindings);
  if (starts_.empty()) starts_.push_back(window.bindings);
  searched.advance(state, starts_, scope_);
}

bool Judge::is_decided() const {
  bool allowed = false;
  bool may_be_prohibited = false;
  for (std::size_t i = 0; i < states_.size(); ++i) {
    if (plan().cases[i].prohibited() && states_[i].matched) return true;
    allowed = allowed || states_[i].matched;
    may_be_prohibited = may_be_prohibited || (plan().cases[i].prohibited() && !states_[i].settled());
  }
  return allowed && !may_be_prohibited;
}

[[gnu::noinline]] void Judge::keep(const Window& window) {
  for (std::size_t i = 0; i < cases_.size(); ++i) {
    cases_[i].keep(states_[i], window);
    open_tasks_ += states_[i].tasks.size();
  }
  const auto kept = [&](const Bound& bound) {
    return bound.closed() ? store().keep(bound.closers[0]) : nullptr;
  };
  windows_.push_back({store().keep(window.opening), store().keep(window.bindings), window.key_hash,
                      kept(scope_.closer), kept(scope_.next), until_ ? until_->keep() : nullptr,
                      store().keep_all(states_).data()});
  if (until_ && plan().looks_past_closer && !scope_.closer.closed()) {
    occurrences_floor_ = std::min(occurrences_floor_, scope_.closer.visible.position);
  }
}

// The case that came furthest, and of those the one with an event to show for it.
std::size_t Judge::closest_case() const {
  const auto merit = [&](const CaseState& state) {
    const Trail* trail = state.trail;
    if (trail == nullptr)
      return std::tuple(!plan().cases[static_cast<std::size_t>(&state - states_.data())].prohibited(), 0U,
                        false);
    return std::tuple(true, trail->miss.step->depth,
                      trail->miss.near.same_keys || trail->out_of_bounds != nullptr);
  };
  return static_cast<std::size_t>(std::ranges::max_element(states_, {}, merit) - states_.begin());
}

Judge::Ruling Judge::ruling() const {
  std::optional<Ruling> may_be_prohibited;
  std::optional<Ruling> may_be_allowed;
  bool allowed = false;
  bool only_prohibited = true;
  for (std::size_t i = 0; i < states_.size(); ++i) {
    const CaseState& state = states_[i];
    if (plan().cases[i].prohibited()) {
      if (state.matched) return {Verdict::Fail, i};
      if (state.undecided_negation && !may_be_prohibited)
        may_be_prohibited = {Verdict::Pending, i, state.undecided};
      continue;
    }
    only_prohibited = false;
    allowed = allowed || state.matched;
    const bool waits = state.waiting != nullptr && until_ && !scope_.closer.closed() &&
                       (state.waiting->kind == Step::Kind::Link || !state.missed_deadline);
    if ((state.undecided != nullptr || waits) && !may_be_allowed) {
      may_be_allowed = {Verdict::Pending, i, state.undecided != nullptr ? state.undecided : state.waiting};
    }
  }
  if (may_be_prohibited) return *may_be_prohibited;
  if (allowed || only_prohibited) return {Verdict::Pass};
  return may_be_allowed.value_or(Ruling{Verdict::Fail});
}

void Judge::report(const Window& window, const Ruling& ruling) {
  const bool listed = ruling.by && ruling.verdict == Verdict::Fail && cases_[*ruling.by].lists_matches();
  if (listed) return;
  if (!findings_.wants(ruling.verdict, Mark::at(window.opening).position)) {
    findings_.skip();
    return;
  }
  for (CaseState& state : states_) {
    if (state.trail != nullptr) watch(*state.trail, search());
  }
  const std::size_t index = ruling.by ? *ruling.by : closest_case();
  const CaseState& state = states_[index];
  const bool has_trail = state.trail != nullptr && ruling.verdict == Verdict::Fail;
  findings_.add({.verdict = ruling.verdict,
                 .opening = window.opening,
                 .closer = scope_.closer.closed() ? scope_.closer.closers[0] : nullptr,
                 .closest = &plan().cases[index],
                 .waiting = ruling.waiting,
                 .trail = has_trail ? *state.trail : Trail{.bindings = window.bindings},
                 .totals = cases_[index].totals(state)});
}

void Judge::conclude(const Window& window) {
  const Ruling ruled = ruling();
  if (ruled.verdict == Verdict::Pass) {
    ++counts_.pass;
  } else {
    ++(ruled.verdict == Verdict::Fail ? counts_.fail : counts_.pending);
    report(window, ruled);
  }
}

Check Judge::result(const TraceFacts& trace) {
  const Place place = plan().source->place(plan().heading);
  Check check{.kind = "behavior",
              .name = plan().title,
              .file = place.file,
              .line = place.line,
              .annotations = plan().annotations,
              .subject = trace.name,
              .segment = region().segment};
  if (error()) {
    check.verdict = Verdict::Error;
    check.reason = error();
    return check;
  }
  check.counts = counts_;
  if (counts_.pending > 0) check.verdict = Verdict::Pending;
  if (counts_.pass > 0) check.verdict = Verdict::Pass;
  if (counts_.fail > 0) check.verdict = Verdict::Fail;
  for (const CaseSearch& searched : cases_) check.cases.push_back(searched.coverage());
  std::vector<Outcome> outcomes = findings_.finish(search());
  Arena concurrent;
  if (region().replay != nullptr) find_concurrent(outcomes, plan(), region(), concurrent);
  for (const Outcome& outcome : outcomes) check.findings.push_back(explain(outcome, plan(), region(), trace));
  check.unlisted = findings_.total() - check.findings.size();
  return check;
}

}  // namespace abide
