#include "behavior/pattern_compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/text.h"

namespace abide {
namespace {

using syntax::Node;
using syntax::Term;

bool reads_self(const Expr& expr) {
  return expr.any([](const Expr& node) { return node.reads_event() && node.slot == kSelf; });
}
bool reads_labels(const Expr& expr) {
  return expr.any([](const Expr& node) { return node.reads_event() && node.slot != kSelf; });
}

void file_condition(Selector& selector, Expr condition) {
  if (!reads_labels(condition)) {
    selector.fixed.push_back(std::move(condition));
    return;
  }
  std::vector<Expr>& sides = condition.operands;
  if (condition.op == Op::Equal && reads_self(sides[1])) std::swap(sides[0], sides[1]);
  const bool is_key =
      condition.op == Op::Equal && reads_self(sides[0]) && !reads_labels(sides[0]) && !reads_self(sides[1]);
  if (is_key) {
    selector.own_keys.add(sides[0]);
    selector.wanted_keys.add(sides[1]);
  }
  const auto place = is_key ? selector.relative.begin() + static_cast<std::ptrdiff_t>(selector.keys++)
                            : selector.relative.end();
  selector.relative.insert(place, std::move(condition));
}

// Digits name an event by its name or by its id.
Node name_or_id(const Term& term) {
  const auto equals = [&](const char* key, Node value) {
    value.span = term.names_span;
    const Node attribute{.kind = Node::Kind::Attribute, .span = term.names_span, .word = "_", .key = key};
    return Node{.kind = Node::Kind::Operator,
                .span = term.names_span,
                .op = Op::Equal,
                .operands = {attribute, value}};
  };
  const Node text{.kind = Node::Kind::String, .word = term.name};
  return {.kind = Node::Kind::Operator,
          .span = term.names_span,
          .op = Op::Or,
          .operands = {equals("name", text), equals("id", text)}};
}

Duration saturated_sum(Duration a, Duration b) { return shifted(Time(a), b).time_since_epoch(); }

}  // namespace

PatternCompiler::PatternCompiler(Plan& plan, Fields& fields, Context& context, PatternRole role)
    : plan_(plan), fields_(fields), context_(context), role_(role) {}

Pattern PatternCompiler::compile(const syntax::Block& block, const Node& pattern, bool guards,
                                 bool explained) {
  Pattern compiled{.title = block.title,
                   .heading = block.span,
                   .span = block.pattern.span,
                   .first_step = static_cast<std::uint32_t>(plan_.steps.size()),
                   .first_slot = static_cast<Slot>(context_.slots.size())};
  guards_ = guards;
  explained_ = explained;
  path_ = {.open_ends = {&compiled.root}};
  node(pattern);
  add(Step::Kind::Accept, compiled.span);
  compiled.end_step = static_cast<std::uint32_t>(plan_.steps.size());
  for (const Context::SlotFacts& slot : context_.slots) compiled.roles.push_back(slot.role);
  plan_.slots = std::max(plan_.slots, context_.slots.size());
  return compiled;
}

Step& PatternCompiler::add(Step::Kind kind, Span span) {
  const auto index = static_cast<std::uint32_t>(plan_.steps.size());
  Step& step =
      plan_.steps.emplace_back(Step{.kind = kind, .index = index, .depth = path_.depth, .span = span});
  for (const Step** end : path_.open_ends) *end = &step;
  path_.open_ends = {&step.next};
  if (kind != Step::Kind::Either && kind != Step::Kind::Alias) ++path_.depth;
  return step;
}

void PatternCompiler::node(const Node& node) {
  if (node.kind == Node::Kind::Chain) {
    chain(node);
  } else if (node.is(Op::And)) {
    for (const Node& operand : node.operands) this->node(operand);
  } else if (node.is(Op::Or) && has_chain(node)) {
    either(node, 0);
  } else if (node.is(Op::Not) && has_chain(node)) {
    absent(node);
  } else {
    test(node);
  }
}

void PatternCompiler::test(const Node& node) {
  Expr condition = lowering().condition(node);
  note_uses(condition, nullptr, std::nullopt, guards_);
  add(Step::Kind::Test, node.span).test = std::move(condition);
}

// The operand at `first`, or any of those after it. Only labels that both sides declare survive.
void PatternCompiler::either(const Node& node, std::size_t first) {
  if (first + 1 == node.operands.size()) {
    this->node(node.operands[first]);
    return;
  }
  Step& fork = add(Step::Kind::Either, node.span);
  const Path before = path_;
  const syntax::Labels outer = context_.labels;
  path_.open_ends = {&fork.branch};
  this->node(node.operands[first]);
  Path left = std::exchange(path_, before);
  const syntax::Labels left_labels = std::exchange(context_.labels, outer);
  either(node, first + 1);
  const syntax::Labels right_labels = std::exchange(context_.labels, outer);
  for (const auto& [label, left_slot] : left_labels) {
    if (outer.contains(label) || !right_labels.contains(label)) continue;
    const auto shared = static_cast<Slot>(context_.slots.size());
    Context::SlotFacts facts{.origin = shared};
    for (const Slot side : {right_labels.at(label), left_slot}) {
      std::ranges::copy(context_.slots[side].selectors, std::back_inserter(facts.selectors));
      facts.reach = std::max(facts.reach, context_.slots[side].reach);
      Step& alias = add(Step::Kind::Alias, node.span);
      alias.from = side;
      alias.to = shared;
      std::swap(path_, left);
    }
    const Slot origin = context_.slots[left_slot].origin;
    if (origin == context_.slots[right_labels.at(label)].origin) facts.origin = origin;
    context_.slots.push_back(std::move(facts));
    context_.labels[label] = shared;
  }
  std::ranges::copy(left.open_ends, std::back_inserter(path_.open_ends));
  path_.depth = std::max(path_.depth, left.depth);
  path_.searched = path_.searched || left.searched;
  path_.binds = path_.binds && left.binds;
}

void PatternCompiler::absent(const Node& node) {
  Step& step = add(Step::Kind::Absent, node.span);
  path_.searched = true;
  const Path after = path_;
  const syntax::Labels outer = context_.labels;
  path_.open_ends = {&step.branch};
  guards_ = !guards_;
  ++negations_;
  this->node(node.operands[0]);
  add(Step::Kind::Accept, node.span);
  --negations_;
  guards_ = !guards_;
  context_.labels = outer;
  path_ = after;
}

void PatternCompiler::chain(const Node& node) {
  const Term& first = node.terms[0];
  Slot cursor = first.is_label ? lowering().slot(first.label, first.label_span) : scan(first);
  for (const Term& term : std::span(node.terms).subspan(1)) cursor = link(term, cursor);
}

Slot PatternCompiler::scan(const Term& term) {
  const bool streams = role_ == PatternRole::Global && !path_.searched;
  const SelectorId id = selector(term, false);
  Step& step = add(Step::Kind::Scan, term.span);
  step.selector = id;
  step.streams = streams;
  step.cutoff = cutoff(step);
  if (role_ == PatternRole::Global && !step.streams) {
    plan_.selectors[id].reach = Duration::max();
    plan_.joins_unrelated = true;
  }
  const auto own = static_cast<Slot>(context_.slots.size());
  return step.to = bind(term, {.selectors = {id}, .reach = plan_.selectors[id].reach, .origin = own});
}

Slot PatternCompiler::link(const Term& term, Slot cursor) {
  const SelectorId id = term.is_label ? 0 : selector(term, term.link.negated);
  Step& step = add(term.is_label ? Step::Kind::Order : Step::Kind::Link, term.span);
  step.link = term.link;
  step.from = cursor;
  step.origin = context_.slots[cursor].origin;
  if (term.link.within && !plan_.needs_unit) plan_.needs_times = plan_.needs_unit = term.span;
  if (term.is_label) {
    step.to = lowering().slot(term.label, term.label_span);
    return term.link.negated ? cursor : step.to;
  }
  step.selector = id;
  step.cutoff = step.is_forward_link() ? cutoff(step) : Cutoff::None;
  plan_.looks_past_closer = plan_.looks_past_closer || step.cutoff == Cutoff::NextIfFromCloser;
  Selector& target = plan_.selectors[id];
  target.needs_time = term.link.within.has_value();
  target.reach = context_.slots[cursor].reach;
  if (term.link.direction == Direction::Backward) {
    target.latest_only = target.reach == Duration::zero() && target.keys == target.relative.size();
    target.reach =
        saturated_sum(target.reach, std::max(term.link.within.value_or(Duration::max()), Duration(1)));
  }
  if (!term.link.negated)
    return step.to = bind(term, {.selectors = {id}, .reach = target.reach, .origin = step.origin});
  if (!term.label.empty())
    plan_.source->fail(term.label_span, "a negated link finds no event, so there is none to label");
  return cursor;
}

Cutoff PatternCompiler::cutoff(const Step& step) const {
  if (role_ == PatternRole::Global) return Cutoff::None;
  // Only the earliest matches of `until` count, so what it binds need not be sought past the best so far.
  if (role_ == PatternRole::Until) return step.link.negated || negations_ > 0 ? Cutoff::None : Cutoff::Closer;
  return step.kind == Step::Kind::Link && context_.slots[step.origin].closes ? Cutoff::NextIfFromCloser
                                                                             : Cutoff::Closer;
}

SelectorId PatternCompiler::selector(const Term& term, bool negated) {
  const auto id = static_cast<SelectorId>(plan_.selectors.size());
  const bool digits = std::ranges::all_of(term.name, is_digit) && !term.name.empty();
  Selector selector{.name = Glob(digits ? "*" : term.name),
                    .timeline = Glob(term.timeline),
                    .names_span = term.names_span.end > 0 ? term.names_span : term.target_span,
                    .explained = explained_ && !negated && negations_ == 0};
  if (!selector.timeline.matches_all()) fields_.timeline();
  if (digits) selector.fixed.push_back(lowering().condition(name_or_id(term)));
  for (const Node& predicate : term.predicate) {
    for (const Node* conjunct : conjuncts(predicate)) {
      Expr condition = lowering().condition(*conjunct);
      note_uses(condition, nullptr, id, guards_ != negated);
      file_condition(selector, std::move(condition));
    }
  }
  selector.only_plain_key =
      selector.relative.size() == 1 && selector.own_keys.is_plain() && selector.wanted_keys.is_plain();
  plan_.selectors.push_back(std::move(selector));
  path_.searched = true;
  return id;
}

Slot PatternCompiler::bind(const Term& term, Context::SlotFacts facts) {
  const auto slot = static_cast<Slot>(context_.slots.size());
  if (!term.label.empty() && !context_.labels.emplace(term.label, slot).second) {
    plan_.source->fail(
        term.label_span, fmt::format("the label `{}` is already declared", term.label),
        fmt::format("to mean the same event, write `{}` in place of the selector", term.label));
  }
  facts.role =
      !term.label.empty() ? term.label : plan_.source->quote(plan_.selectors[facts.selectors[0]].names_span);
  context_.slots.push_back(std::move(facts));
  path_.binds = true;
  return slot;
}

void PatternCompiler::note_uses(const Expr& expr, bool guards) {
  note_uses(expr, nullptr, std::nullopt, guards);
}

void PatternCompiler::note_uses(const Expr& expr, const Expr* parent, std::optional<SelectorId> self,
                                bool guards) {
  if (expr.op == Op::Timestamp && !plan_.needs_times && (parent == nullptr || parent->op != Op::Exists)) {
    plan_.needs_times = expr.span;
  }
  if (expr.op != Op::Attribute && expr.op != Op::FirstDefined) {
    for (const Expr& operand : expr.operands) note_uses(operand, &expr, self, guards);
    return;
  }
  Use use{.attribute = expr, .guards = guards, .optional = parent != nullptr && parent->op == Op::Exists};
  if (parent != nullptr) {
    const Expr& other = parent->operands[&expr == parent->operands.data() ? parent->operands.size() - 1 : 0];
    use.as_number = is_arithmetic(parent->op) ||
                    (is_ordering(parent->op) && (other.constant.is_number() || is_arithmetic(other.op)));
    if (parent->op == Op::Equal && other.op == Op::Constant) use.equals = other;
  }
  const Slot slot = expr.op == Op::Attribute ? expr.slot : expr.operands[0].slot;
  use.selectors = slot == kSelf ? std::vector{self.value_or(0)} : context_.slots[slot].selectors;
  plan_.uses.push_back(std::move(use));
}

}  // namespace abide
