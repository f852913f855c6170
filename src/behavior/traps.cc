#include "behavior/traps.h"

#include <fmt/core.h>

#include <algorithm>

namespace abide {
namespace {

// The slot whose attribute the expression is, if it is just that.
std::optional<Slot> attribute_slot(const Expr& expr) {
  const Expr& leaf = expr.op == Op::FirstDefined ? expr.operands[0] : expr;
  return leaf.op == Op::Attribute ? std::optional(leaf.slot) : std::nullopt;
}

class Traps {
 public:
  Traps(const Plan& plan, const Case& checked) : plan_(plan), case_(checked) {}

  void check() const {
    std::uint32_t negated_until = 0;
    for (std::uint32_t i = case_.first_step; i < case_.end_step; ++i) {
      const Step& step = plan_.steps[i];
      if (step.kind == Step::Kind::Absent && i >= negated_until) negated_until = end_of_branch(step);
      // Finding nothing here is what lets the window pass.
      const bool forbids =
          case_.prohibited() != (step.link.negated != (i < negated_until && step.kind != Step::Kind::Absent));
      if (forbids && (step.kind == Step::Kind::Scan || step.is_forward_link())) check_keys(step);
      if (forbids && step.kind == Step::Kind::Test) check_trailing(step.test);
    }
  }

 private:
  static std::uint32_t end_of_branch(const Step& absent) {
    const Step* step = absent.branch;
    while (step->next != nullptr) step = step->next;
    return step->index + 1;
  }

  bool is_trigger(std::optional<Slot> slot) const {
    return slot && plan_.when && *slot < plan_.when->end_slot();
  }

  void check_keys(const Step& step) const {
    const Selector& selector = plan_.selectors[step.selector];
    for (const Expr& key : std::span(selector.relative).first(selector.keys))
      refuse_shared_window(key, key.operands[1]);
  }

  // Without PER, a trigger for any other key would end the search for this one.
  void refuse_shared_window(const Expr& equality, const Expr& wanted) const {
    if (plan_.closing != Closing::NextOccurrence || !plan_.per.empty() || !is_trigger(attribute_slot(wanted)))
      return;
    const std::string key = wanted.quote();
    plan_.source->fail(equality.span,
                       fmt::format("the next trigger would end this search, even with another `{}`", key),
                       fmt::format("end the `when` block with `PER {}`, or add an `until` block", key));
  }

  const Step* binder(Slot slot) const {
    for (std::uint32_t i = case_.first_step; i < case_.end_step; ++i) {
      const Step& step = plan_.steps[i];
      if (step.selects() && !step.link.negated && step.to == slot) return &step;
    }
    return nullptr;
  }

  void check_trailing(const Expr& test) const {
    if (test.op != Op::Equal) return;
    const auto left = attribute_slot(test.operands[0]);
    const auto right = attribute_slot(test.operands[1]);
    if (!left || !right || left == right) return;
    const Expr& later = test.operands[left < right ? 1 : 0];
    const Expr& earlier = test.operands[left < right ? 0 : 1];
    const Step* step = binder(std::max(*left, *right));
    if (step == nullptr) return;
    if (step->kind == Step::Kind::Scan) {
      refuse_shared_window(test, earlier);
      return;
    }
    const std::string names = plan_.source->quote(plan_.selectors[step->selector].names_span);
    const std::string attribute = later.quote();
    plan_.source->fail(test.span,
                       fmt::format("this compares only the nearest `{}`, and misses any other", names),
                       fmt::format("make it steer the search: `{}(_{} = {})`", names,
                                   attribute.substr(attribute.find('.')), earlier.quote()));
  }

  const Plan& plan_;
  const Case& case_;
};

}  // namespace

void refuse_traps(const Plan& plan) {
  for (const Case& checked : plan.cases) Traps(plan, checked).check();
}

}  // namespace abide
