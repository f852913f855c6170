#include "behavior/explain.h"

#include <absl/time/time.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/secrets.h"
#include "base/text.h"

namespace abide {
namespace {

// "id" for `_.id`.
std::string subject_of(const Expr& expr) {
  const std::string text = expr.quote();
  return text.starts_with("_.") && !is_arithmetic(expr.op) ? text.substr(2) : text;
}

std::string shown(const Expr& expr, const Frame& frame) {
  constexpr Int128 kYear2000 = Int128{946'684'800} * 1'000'000'000;
  const Value value = evaluate(expr, frame);
  if (!value.defined()) return expr.reads_event() || expr.op == Op::FirstDefined ? "missing" : "undefined";
  if (expr.op != Op::Timestamp || value.whole() < kYear2000) return show_value(expr.quote(), value);
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E*SZ",
                          absl::FromUnixNanos(static_cast<std::int64_t>(value.whole())), absl::UTCTimeZone());
}

// The values that the condition compares: "status is 500".
void list_values(const Expr& expr, const Frame& frame, std::vector<std::string>& parts) {
  const bool is_value = expr.operands.empty() || expr.op == Op::FirstDefined ||
                        (is_arithmetic(expr.op) && evaluate(expr, frame).defined());
  if (!is_value) {
    for (const Expr& operand : expr.operands) list_values(operand, frame, parts);
  } else if (expr.op != Op::Constant) {
    const std::string part = fmt::format("{} is {}", subject_of(expr), shown(expr, frame));
    if (std::ranges::find(parts, part) == parts.end()) parts.push_back(part);
  }
}

class Explainer {
 public:
  Explainer(const Outcome& outcome, const Plan& plan, const Region& region, const TraceFacts& trace)
      : outcome_(outcome), trail_(outcome.trail), plan_(plan), region_(region), trace_(trace) {}

  Finding finding() {
    const Case& closest = *outcome_.closest;
    const Step* step = outcome_.verdict == Verdict::Pending ? outcome_.waiting : trail_.miss.step;
    finding_ = {outcome_.opening != nullptr ? trace_.evidence("", *outcome_.opening) : Spot{trace_.files[0]},
                outcome_.verdict};
    finding_.case_name = closest.title;
    const Span results = closest.results.empty() ? closest.span : closest.results[0].span;
    finding_.spec = plan_.source->place(step != nullptr ? step->span : results);

    for (Slot slot = 0; trail_.bindings != nullptr && slot < closest.end_slot(); ++slot) {
      const bool is_trigger = plan_.when && trail_.bindings[slot] == outcome_.opening;
      if (!closest.roles[slot].empty())
        cite(is_trigger ? "trigger" : closest.roles[slot], trail_.bindings[slot]);
    }
    finding_.message = message(step);
    std::ranges::stable_sort(cited_, {}, [](const auto& cited) { return cited.first->position; });
    for (const auto& [event, role] : cited_) finding_.evidence.push_back(trace_.evidence(role, *event));
    return finding_;
  }

 private:
  void cite(const std::string& role, const Event* event) {
    const auto same = [&](const auto& cited) { return cited.first->position == event->position; };
    if (event != nullptr && std::ranges::none_of(cited_, same)) cited_.emplace_back(event, role);
  }
  std::string quote(Span span) const { return shorten(plan_.source->quote(span), 160); }
  const Selector& selector(const Step& step) const { return plan_.selectors[step.selector]; }
  const Event* cursor(const Step& step) const { return trail_.bindings[step.from]; }

  std::string message(const Step* step) {
    if (outcome_.verdict == Verdict::Pending) return pending(*step);
    if (outcome_.closest->prohibited()) {
      return fmt::format("the prohibited case \"{}\" matched{}{}", outcome_.closest->title,
                         outcome_.totals.empty() ? "" : ": ", outcome_.totals);
    }
    if (step == nullptr) return outcome_.totals;
    switch (trail_.miss.ending) {
      case Ending::Unbound: return "the case starts at a label of `until`, which never matched";
      case Ending::False:
        return step->kind == Step::Kind::Test ? explain_condition(step->test, {nullptr, trail_.bindings})
                                              : misordered(*step);
      case Ending::Forbidden: return forbidden(*step);
      default: return not_found(*step);
    }
  }

  std::string pending(const Step& step) const {
    if (!step.link.within && step.kind != Step::Kind::Absent) {
      return fmt::format("the trace ends while waiting for `{}`, and `until` never matched",
                         quote(selector(step).names_span));
    }
    if (step.kind == Step::Kind::Absent)
      return fmt::format("the trace ends before `{}` is decided", quote(step.span));
    return fmt::format("the trace ends before the {} for `{}` are over", format_duration(*step.link.within),
                       quote(selector(step).names_span));
  }

  // "`response@*` with id 17".
  std::string wanted(const Step& step) const {
    std::vector<std::string> keys;
    for (const Expr& key : std::span(selector(step).relative).first(selector(step).keys)) {
      const Value value = evaluate(key.operands[1], {nullptr, trail_.bindings});
      const bool secret = is_secret_key(key.operands[0].quote());
      keys.push_back(subject_of(key.operands[0]) + " " +
                     (secret && value.defined() ? std::string(kMask)
                                                : shown(key.operands[1], {nullptr, trail_.bindings})));
    }
    const std::string names = quote(selector(step).names_span);
    const std::string what = names != "*@*" ? "`" + names + "`" : "fitting event";
    return keys.empty() ? what : what + " with " + join(keys, " and ");
  }

  static std::optional<Duration> gap(const Step& step, const Event* from, const Event* to) {
    if (step.kind == Step::Kind::Scan || from == nullptr || to == nullptr || !from->timed() || !to->timed())
      return std::nullopt;
    return step.link.direction == Direction::Forward ? to->time - from->time : from->time - to->time;
  }

  std::string misordered(const Step& step) {
    const Event* other = trail_.bindings[step.to];
    if (other != nullptr && region_.concurrent(*cursor(step), *other)) {
      suggest_link();
      return fmt::format("`{}` does not hold: the two are concurrent, as no chain of causes links them",
                         quote(step.span));
    }
    const auto taken = gap(step, cursor(step), other);
    const bool too_long = taken && step.link.within && taken > step.link.within;
    return fmt::format("`{}` does not hold{}", quote(step.span),
                       too_long ? fmt::format(": the two are {} apart", format_duration(*taken)) : "");
  }

  std::string forbidden(const Step& step) {
    cite("forbidden", trail_.miss.near.event);
    if (step.kind == Step::Kind::Absent)
      return fmt::format("`{}` does not hold, as that pattern has a match", quote(step.span));
    const auto taken = step.link.within ? gap(step, cursor(step), trail_.miss.near.event) : std::nullopt;
    return fmt::format("a {} came {}{}, and must not", wanted(step),
                       taken ? format_duration(*taken) + " " : "",
                       step.is_forward_link() ? "later" : "earlier");
  }

  // The first condition of the selector that the event breaks.
  std::optional<std::string> difference(const Step& step, const Event* event) const {
    const Frame frame{event, trail_.bindings};
    for (const auto* conditions : {&selector(step).relative, &selector(step).fixed}) {
      const auto broken =
          std::ranges::find_if(*conditions, [&](const Expr& condition) { return !holds(condition, frame); });
      if (broken != conditions->end()) return explain_condition(*broken, frame);
    }
    return std::nullopt;
  }

  std::string not_found(const Step& step) {
    for (const Expr& key : std::span(selector(step).relative).first(selector(step).keys)) {
      if (evaluate(key.operands[1], {nullptr, trail_.bindings}).defined()) continue;
      return fmt::format("`{}` is missing, so no event can equal it", key.operands[1].quote());
    }
    if (step.link.within && !cursor(step)->timed())
      return "the event has no time, so nothing is within a bound of it";
    const NearMiss& near = trail_.miss.near;
    const auto differs = near.event != nullptr ? difference(step, near.event) : std::nullopt;
    if (differs && near.same_keys) {
      cite("differs", near.event);
      return fmt::format("a {} came, but {}", wanted(step), *differs);
    }
    if (const auto message = out_of_bounds(step)) return *message;
    if (outcome_.concurrent != nullptr) return concurrent(step);
    std::string message = fmt::format("no {} came {}", wanted(step), limit(step));
    if (!differs) return message;
    cite("nearest", near.event);
    return fmt::format("{}; for the nearest one, {}", message, *differs);
  }

  void suggest_link() {
    finding_.help =
        "if one does cause the other, pass the trace context on or add a --link; to go by the clocks, use "
        "--order time";
  }

  std::string concurrent(const Step& step) {
    const Event& from = step.kind == Step::Kind::Scan ? *outcome_.opening : *cursor(step);
    const Event& event = *outcome_.concurrent;
    cite("concurrent", &event);
    suggest_link();
    const std::string when =
        from.timed() && event.timed()
            ? fmt::format(" {} {} by the clocks", format_duration(std::chrono::abs(event.time - from.time)),
                          event.time < from.time ? "earlier" : "later")
            : "";
    return fmt::format("a {} came{}, but the two are concurrent: no chain of causes links them", wanted(step),
                       when);
  }

  std::string closer() {
    if (plan_.closing == Closing::ChainEnd) return "the window closed";
    cite("closer", outcome_.closer);
    return plan_.until ? fmt::format("\"{}\" closed the window", plan_.until->title)
                       : "the next trigger closed the window";
  }

  std::string limit(const Step& step) {
    const Ending ending = trail_.miss.ending;
    if (ending == Ending::Closed) return "before " + closer();
    const std::string bound = step.link.within ? "within " + format_duration(*step.link.within) : "";
    if (ending == Ending::Nothing) return step.link.within ? bound + " before it" : "before it";
    return step.link.within ? bound : "before the trace ended";
  }

  std::optional<std::string> out_of_bounds(const Step& step) {
    const Event* event = trail_.out_of_bounds;
    if (event == nullptr) return std::nullopt;
    const auto taken = gap(step, cursor(step), event);
    const bool forward = trail_.miss.ending != Ending::Nothing;
    const bool cut_off = outcome_.closer != nullptr && forward && region_.precedes(*outcome_.closer, *event);
    if (taken && step.link.within && taken > step.link.within && (!cut_off || plan_.per.empty())) {
      cite(forward ? "too late" : "too early", event);
      const std::string when =
          forward ? "after " + format_duration(*taken) : format_duration(*taken) + " earlier";
      return fmt::format("the {} came {}; the limit is {}, missed by {}", wanted(step), when,
                         format_duration(*step.link.within), format_duration(*taken - *step.link.within));
    }
    if (!cut_off || trail_.miss.ending != Ending::Closed) return std::nullopt;
    cite("cut off", event);
    if (plan_.closing == Closing::NextOccurrence && plan_.per.empty()) suggest_per(step);
    return fmt::format("{} before the {} came", closer(), wanted(step));
  }

  void suggest_per(const Step& step) {
    std::vector<std::string> keys;
    for (const Expr& key : std::span(selector(step).relative).first(selector(step).keys)) {
      const Expr& wanted = key.operands[1];
      if (wanted.op == Op::Attribute && wanted.slot < plan_.when->end_slot()) keys.push_back(wanted.quote());
    }
    finding_.help =
        keys.empty()
            ? "if triggers may overlap, end the `when` block with PER and a key or a label"
            : fmt::format("if triggers may overlap, end the `when` block with `PER {}`", join(keys, ", "));
  }

  const Outcome& outcome_;
  const Trail& trail_;
  const Plan& plan_;
  const Region& region_;
  const TraceFacts& trace_;
  Finding finding_;
  std::vector<std::pair<const Event*, std::string>> cited_;
};

}  // namespace

std::string explain_condition(const Expr& condition, const Frame& frame) {
  std::vector<std::string> values;
  list_values(condition, frame, values);
  return fmt::format("`{}` {}{}{}", shorten(condition.quote(), 160),
                     holds(condition, frame) ? "holds" : "does not hold", values.empty() ? "" : ", as ",
                     join(values, " and "));
}

Finding explain(const Outcome& outcome, const Plan& plan, const Region& region, const TraceFacts& trace) {
  return Explainer(outcome, plan, region, trace).finding();
}

}  // namespace abide
