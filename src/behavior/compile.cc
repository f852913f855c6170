#include "behavior/compile.h"

#include <algorithm>
#include <set>

#include "behavior/branch.h"
#include "behavior/pattern_compiler.h"
#include "behavior/traps.h"

namespace abide {
namespace {

// The last slot of a trigger that is one chain of forward links, with or without further conditions.
std::optional<Slot> forward_chain_end(const Plan& plan, const Pattern& when) {
  std::optional<Slot> cursor;
  bool linked = false;
  for (const Step* step = when.root; step != nullptr; step = step->next) {
    if (step->kind == Step::Kind::Either) return std::nullopt;
    if (!step->selects() || step->link.negated) continue;
    if (step->kind == Step::Kind::Scan ? cursor.has_value()
                                       : !step->is_forward_link() || step->from != cursor) {
      return std::nullopt;
    }
    linked = cursor.has_value();
    cursor = step->to;
  }
  return linked && plan.per.empty() ? cursor : std::nullopt;
}

// A step that waits will bind only an event still to come. Later steps that search from that event need no
// stored events, but all others do.
std::vector<SelectorId> revisited(const Plan& plan, const Step& waiting) {
  std::vector<char> reached(plan.steps.size());
  std::vector<char> fresh(plan.slots);
  std::vector<SelectorId> selectors;
  const auto reach = [&](const Step* step) {
    if (step != nullptr) reached[step->index] = 1;
  };
  reach(waiting.next);
  reach(waiting.branch);
  if (waiting.selects() && !waiting.link.negated) fresh[waiting.to] = 1;
  const bool in_trigger = plan.when && waiting.index < plan.when->end_step;
  for (std::size_t i = waiting.index + 1; i < plan.steps.size(); ++i) {
    const Step& step = plan.steps[i];
    if (reached[i] == 0 && (!in_trigger || i < plan.when->end_step)) continue;
    reach(step.next);
    reach(step.branch);
    if (!step.selects()) continue;
    const bool from_fresh = step.kind == Step::Kind::Link && fresh[step.from] != 0;
    if (!from_fresh) selectors.push_back(step.selector);
    if (!step.link.negated) fresh[step.to] = from_fresh ? 1 : 0;
  }
  return selectors;
}

class Compiler {
 public:
  Compiler(const Source& source, Fields& fields) : fields_(fields) { plan_->source = &source; }

  std::unique_ptr<Plan> behavior(const syntax::Behavior& behavior) {
    plan_->title = behavior.title;
    plan_->heading = behavior.span;
    plan_->annotations = behavior.annotations;
    if (behavior.when) trigger(*behavior.when, behavior.per);
    if (behavior.until) until(*behavior.until);
    for (const syntax::Case& written : behavior.cases) {
      const bool may_branch = written.kind == CaseKind::Recovery;
      add_case(written,
               may_branch ? with_nominal_prefix(written, behavior, context_.labels, *plan_->source)
                          : written.pattern,
               true);
    }
    refuse_traps(*plan_);
    return finish();
  }

  std::unique_ptr<Plan> query(const syntax::Case& query) {
    add_case(query, query.pattern, false);
    return finish();
  }

 private:
  void trigger(const syntax::Block& when, const std::vector<syntax::Node>& per) {
    PatternCompiler compiler(*plan_, fields_, context_, PatternRole::Global);
    plan_->when = compiler.compile(when, when.pattern, false, false);
    if (!compiler.always_binds()) plan_->source->fail(when.pattern.span, "a trigger must select an event");
    plan_->closing = Closing::NextOccurrence;
    for (const syntax::Node& key : per) {
      const Expr added = syntax::Lowering(*plan_->source, fields_, context_.labels).value(key);
      plan_->per.add(added);
      if (added.any([](const Expr& node) { return node.reads_event() && node.slot == kSelf; })) {
        plan_->source->fail(key.span, "PER takes a label or its attribute, not `_`",
                            "label the event with `AS x`, and write `PER x." + key.key + "`");
      }
      compiler.note_uses(added, false);
      if (added.op == Op::Identity && added.slot == 0) plan_->closing = Closing::Never;
    }
    if (const auto end = forward_chain_end(*plan_, *plan_->when)) {
      plan_->closing = Closing::ChainEnd;
      plan_->chain_end = *end;
    }
    for (Slot slot = 0; slot < context_.slots.size(); ++slot) {
      context_.slots[slot].origin = slot;
      context_.slots[slot].closes = plan_->closing == Closing::ChainEnd && slot == plan_->chain_end;
    }
  }

  void until(const syntax::Block& until) {
    for (Context::SlotFacts& slot : context_.slots) slot.closes = false;
    PatternCompiler compiler(*plan_, fields_, context_, PatternRole::Until);
    plan_->until = compiler.compile(until, until.pattern, false, false);
    if (!compiler.always_binds()) plan_->source->fail(until.pattern.span, "`until` must select an event");
    plan_->closing = Closing::Until;
    for (Slot slot = plan_->until->first_slot; slot < context_.slots.size(); ++slot) {
      context_.slots[slot].origin = slot;
      context_.slots[slot].closes = true;
    }
  }

  void add_case(const syntax::Case& written, const syntax::Node& pattern, bool judged) {
    Context context = context_;
    PatternCompiler compiler(*plan_, fields_, context,
                             plan_->when ? PatternRole::InWindow : PatternRole::Global);
    const bool prohibited = written.kind == CaseKind::Prohibited;
    const bool aggregated = !written.aggregates.empty();
    const bool guards = judged && (prohibited || aggregated);
    Case compiled{compiler.compile(written, pattern, guards, judged && !guards), written.kind,
                  written.annotations};
    syntax::Lowering lowering(*plan_->source, fields_, context.labels);
    lowering.collect_into(compiled.aggregates);
    for (const syntax::Node& result : written.aggregates) {
      compiled.results.push_back(judged ? lowering.condition(result) : lowering.value(result));
    }
    for (const Aggregate& aggregate : compiled.aggregates) {
      if (aggregate.operand) compiler.note_uses(*aggregate.operand, guards);
    }
    for (std::uint32_t i = compiled.first_step; i < compiled.end_step && !prohibited; ++i) {
      const Step& step = plan_->steps[i];
      if (step.link.within && !step.link.negated) compiled.deadlines.push_back(&step);
    }
    compiled.reads_until =
        reads_until(pattern) ||
        std::ranges::any_of(written.aggregates, [&](const auto& node) { return reads_until(node); });
    plan_->cases.push_back(std::move(compiled));
  }

  bool reads_until(const syntax::Node& node) const {
    return plan_->until && std::ranges::any_of(free_labels(node), [&](const std::string& label) {
             const auto found = context_.labels.find(label);
             return found != context_.labels.end() && found->second >= plan_->until->first_slot;
           });
  }

  template <class Visit>
  void each_expression(const Visit& visit) const {
    for (const Step& step : plan_->steps) visit(step.test);
    for (const Selector& selector : plan_->selectors) {
      std::ranges::for_each(selector.relative, visit);
      if (selector.explained) std::ranges::for_each(selector.fixed, visit);
    }
    std::ranges::for_each(plan_->per, visit);
    for (const Case& compiled : plan_->cases) {
      std::ranges::for_each(compiled.results, visit);
      for (const Aggregate& aggregate : compiled.aggregates) visit(aggregate.operand.value_or(Expr{}));
    }
  }

  std::unique_ptr<Plan> finish() {
    std::set<FieldId> fields;
    std::optional<Span> duration;
    const auto note = [&](const Expr& node) {
      if (node.op == Op::Attribute) fields.insert(node.field);
    };
    each_expression([&](const Expr& expr) { expr.each(note); });
    plan_->fields.assign(fields.begin(), fields.end());
    // A timestamp that is only ordered against another needs no unit.
    const auto has_unit = [&](const Expr& node) {
      if (node.constant.is_time() ||
          (is_arithmetic(node.op) && node.any([](const Expr& leaf) { return leaf.op == Op::Timestamp; })))
        duration = node.span;
    };
    each_expression([&](const Expr& expr) { expr.each(has_unit); });
    for (const Selector& selector : plan_->selectors) {
      for (const Expr& condition : selector.fixed) condition.each(has_unit);
    }
    if (plan_->needs_times && !plan_->needs_unit) plan_->needs_unit = duration;
    for (Step& step : plan_->steps) {
      if (step.can_wait() && !step.streams) step.revisits = revisited(*plan_, step);
    }
    return std::move(plan_);
  }

  Fields& fields_;
  std::unique_ptr<Plan> plan_ = std::make_unique<Plan>();
  Context context_;
};

}  // namespace

std::unique_ptr<Plan> compile_behavior(const syntax::Behavior& behavior, const Source& source,
                                       Fields& fields) {
  return Compiler(source, fields).behavior(behavior);
}

std::unique_ptr<Plan> compile_query(const syntax::Case& query, const Source& source, Fields& fields) {
  return Compiler(source, fields).query(query);
}

}  // namespace abide
