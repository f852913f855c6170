#include "syntax/lower.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace abide::syntax {
namespace {

using Function = Aggregate::Function;

constexpr std::array<std::pair<std::string_view, Op>, 4> kFunctions{
    {{"exists", Op::Exists}, {"abs", Op::Abs}, {"sqr", Op::Square}, {"sqrt", Op::Sqrt}}};
constexpr std::array<std::pair<std::string_view, Function>, 7> kAggregates{
    {{"count", Function::Count},
     {"distinct", Function::Distinct},
     {"min", Function::Min},
     {"max", Function::Max},
     {"sum", Function::Sum},
     {"mean", Function::Mean},
     {"percentile", Function::Percentile}}};

// The keys whose plain spelling means the event's own name, time and timeline.
bool is_shadowed(std::string_view key) { return key == "name" || key == "timestamp" || key == "timeline"; }

// Whether it is a time whatever the trace holds.
bool is_surely_time(const Expr& expr) {
  if (expr.op == Op::Timestamp || expr.constant.is_time()) return true;
  const bool keeps_unit =
      expr.op == Op::Add || expr.op == Op::Subtract || expr.op == Op::Negate || expr.op == Op::Abs;
  return keeps_unit && std::ranges::any_of(expr.operands, is_surely_time);
}

void check_units(const Expr& ordering) {
  for (const std::size_t side : {0UL, 1UL}) {
    const Expr& other = ordering.operands[1 - side];
    if (is_surely_time(ordering.operands[side]) && mixes_units(Value::time(1), other.constant)) {
      throw unit_error(ordering, other);
    }
  }
}

bool is_pattern(const Expr& expr) {
  return expr.op == Op::Constant && expr.glob && expr.glob->has_wildcards();
}

}  // namespace

Expr Lowering::make(Op op, Span span, std::vector<Expr> operands) const {
  return {.op = op, .operands = std::move(operands), .source = &source_, .span = span};
}

Slot Lowering::slot(const std::string& label, Span span) const {
  if (const auto found = labels_.find(label); found != labels_.end()) return found->second;
  std::vector<std::string> known;
  for (const auto& [name, unused] : labels_) known.push_back(name);
  const std::string help = suggest(label, known, "the labels here are");
  source_.fail({span.begin, span.begin + static_cast<std::uint32_t>(label.size())},
               fmt::format("the label `{}` is not declared", label),
               help.empty() ? fmt::format("declare it by `AS {}` after an earlier selector", label) : help);
}

Expr Lowering::value(const Node& node) {
  Expr constant = make(Op::Constant, node.span);
  switch (node.kind) {
    case Node::Kind::Attribute: return attribute(node);
    case Node::Kind::Operator: return operation(node);
    case Node::Kind::Call: return call(node);
    case Node::Kind::Chain: source_.fail(node.span, "a chain cannot be used as a value");
    case Node::Kind::Constant: constant.constant = node.constant; break;
    case Node::Kind::String:
      constant.glob = std::make_shared<Glob>(node.word);
      constant.constant = Value::text(constant.glob->plain());
      break;
  }
  return constant;
}

Expr Lowering::condition(const Node& node) {
  Expr expr = value(node);
  if (is_arithmetic(expr.op) || expr.op == Op::Timestamp || expr.op == Op::Aggregate ||
      (expr.op == Op::Constant && expr.constant.kind() != Value::Kind::Boolean)) {
    source_.fail(node.span, "this is a value, and a condition is needed here",
                 node.kind == Node::Kind::String
                     ? fmt::format("an event of this name is `{}@*`", expr.quote())
                     : fmt::format("compare it, as in `{} != 0`", expr.quote()));
  }
  return expr;
}

Expr Lowering::attribute(const Node& node) {
  if (aggregates_ != nullptr) {
    source_.fail(node.span,
                 "after AGGREGATE, an attribute must be inside a function such as max() or count()");
  }
  Expr leaf = make(node.key.empty() ? Op::Identity : Op::Attribute, node.span);
  leaf.slot = node.word == "_" && !node.key.empty() ? kSelf : slot(node.word, node.span);
  const auto reading = [&](std::string_view key) {
    Expr read = leaf;
    if (key == "timestamp") {
      read.op = Op::Timestamp;
    } else if (key == "timeline.name") {
      read.field = fields_.timeline();
    } else if (!key.empty()) {
      read.field = key == "name" ? FieldId::Name : fields_.intern(key);
    }
    return read;
  };
  const std::string_view key = node.key;
  const std::string_view rest = key.substr(key.find('.') + 1);
  // A timeline without an id is known by its name.
  if (key == "timeline.id")
    return make(Op::FirstDefined, node.span, {reading(key), reading("timeline.name")});
  // Records may have keys that start like these prefixes, as `event.kind` does in Elastic's schema.
  if (key.starts_with("event.")) return make(Op::FirstDefined, node.span, {reading(key), reading(rest)});
  if (!key.starts_with("attr.") || !is_shadowed(rest)) return reading(key);
  Expr own = leaf;
  own.field = fields_.intern(rest);
  return make(Op::FirstDefined, node.span, {reading(key), own});
}

Expr Lowering::operation(const Node& node) {
  Expr expr = make(node.op, node.span);
  const bool logical = node.is(Op::And) || node.is(Op::Or) || node.is(Op::Not);
  for (const Node& operand : node.operands)
    expr.operands.push_back(logical ? condition(operand) : value(operand));
  if (node.is(Op::Negate) && expr.operands[0].constant.is_number()) {
    expr.constant = apply(Op::Negate, expr.operands[0].constant);
    expr.op = Op::Constant;
    expr.operands.clear();
  }
  if (is_ordering(node.op)) check_units(expr);
  if (!node.is(Op::Equal) && !node.is(Op::NotEqual)) return expr;
  if (expr.operands[0].op == Op::Constant) std::swap(expr.operands[0], expr.operands[1]);
  if (!is_pattern(expr.operands[1])) return expr;
  Expr like = make(Op::Like, node.span, {expr.operands[0]});
  like.glob = expr.operands[1].glob;
  return node.is(Op::Equal) ? like : make(Op::Not, node.span, {like});
}

void Lowering::expect_operands(const Node& call, std::size_t count) const {
  if (call.operands.size() == count) return;
  source_.fail(call.span, fmt::format("{}() takes {}", call.word, counted(count, "argument")));
}

Expr Lowering::call(const Node& node) {
  std::vector<std::string> known;
  for (const auto& [name, op] : kFunctions) {
    known.emplace_back(name);
    if (!equal_ignoring_case(node.word, name)) continue;
    expect_operands(node, 1);
    return make(op, node.span, {value(node.operands[0])});
  }
  for (const auto& [name, function] : kAggregates) {
    known.emplace_back(name);
    if (equal_ignoring_case(node.word, name)) return aggregate(node, function);
  }
  const bool like_selector = free_labels(node).empty() && !nearest(node.word, known);
  source_.fail(node.span, fmt::format("there is no function `{}`", node.word),
               like_selector ? fmt::format("an event of this name is `{}@*(...)`", node.word)
                             : suggest(node.word, known, "the functions are"));
}

Expr Lowering::aggregate(const Node& node, Function function) {
  if (aggregates_ == nullptr) {
    source_.fail(node.span,
                 fmt::format("{}() works only after AGGREGATE, and not inside another aggregate", node.word));
  }
  if (function != Function::Count || !node.operands.empty()) {
    expect_operands(node, function == Function::Percentile ? 2 : 1);
  }
  Aggregate aggregate{.function = function};
  if (!node.operands.empty()) aggregate.operand = Lowering(source_, fields_, labels_).value(node.operands[0]);
  if (function == Function::Percentile) {
    const Value& percent = node.operands[1].constant;
    if (!percent.is_number() || percent.is_time() || percent.real() > 100) {
      source_.fail(node.operands[1].span, "a percentile is a number from 0 to 100");
    }
    if (percent.real() > 0 && percent.real() < 1) {
      source_.fail(node.operands[1].span, "a percentile runs from 0 to 100, not from 0 to 1",
                   fmt::format("write `{:g}`", percent.real() * 100));
    }
    aggregate.percent = percent.real();
  }
  Expr leaf = make(Op::Aggregate, node.span);
  leaf.slot = static_cast<Slot>(aggregates_->size());
  aggregates_->push_back(std::move(aggregate));
  return leaf;
}

std::string spell_key(std::string_view key) {
  if (key == "name" || key == "timestamp") return "attr." + std::string(key);
  const auto is_plain = [](std::string_view part) {
    return !part.empty() &&
           std::ranges::all_of(part, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
  };
  if (std::ranges::all_of(split(key, '.'), is_plain)) return std::string(key);
  std::string quoted = "\"";
  for (const char c : key) quoted += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return quoted + '"';
}

}  // namespace abide::syntax
