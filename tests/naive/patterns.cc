#include "naive/patterns.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace abide::naive {
namespace {

using syntax::Direction;
using syntax::Node;
using syntax::Term;

constexpr long kMillion = 1'000'000;

Match with(Match match, const Term& term, Bound bound) {
  match.events.push_back(bound.event);
  if (!term.label.empty()) match.labels[term.label] = bound;
  return match;
}

void append(Matches& to, const Matches& more) { to.insert(to.end(), more.begin(), more.end()); }

long operate(Op op, long a, long b) {
  switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Equal: return a == b ? 1 : 0;
    case Op::NotEqual: return a != b ? 1 : 0;
    case Op::Less: return a < b ? 1 : 0;
    case Op::LessEqual: return a <= b ? 1 : 0;
    case Op::Greater: return a > b ? 1 : 0;
    default: return a >= b ? 1 : 0;
  }
}

}  // namespace

std::optional<long> Patterns::attribute(const Node& node, const Match& match,
                                        std::optional<Place> self) const {
  if (node.word != "_" && !match.labels.contains(node.word)) return std::nullopt;
  const Place place = node.word == "_" ? self.value_or(0) : match.labels.at(node.word).event;
  const testing::TestEvent& event = trace_.events[place];
  if (node.key.empty()) return place;
  if (node.key == "name") return event.name[0];
  if (node.key == "timeline.name")
    return event.timeline.size() == 1 ? event.timeline[0]
                                      : static_cast<long>(std::hash<std::string>()(event.timeline));
  if (node.key == "timestamp") return event.ms;
  return event.attributes.contains(node.key) ? std::optional(std::stol(event.attributes.at(node.key)))
                                             : std::nullopt;
}

std::optional<long> Patterns::value(const Node& node, const Match& match, std::optional<Place> self) const {
  if (node.kind == Node::Kind::Attribute) return attribute(node, match, self);
  if (node.kind == Node::Kind::String) return node.word[0];
  if (node.kind == Node::Kind::Constant)
    return static_cast<long>(node.constant.whole()) / (node.constant.is_time() ? kMillion : 1);
  std::vector<std::optional<long>> operands;
  operands.reserve(node.operands.size());
  for (const Node& operand : node.operands) operands.push_back(value(operand, match, self));
  if (node.kind == Node::Kind::Call) return operands[0].has_value();
  if (node.op == Op::And && std::ranges::count(operands, std::optional(0L)) > 0) return 0;
  if (node.op == Op::Or && std::ranges::count(operands, std::optional(1L)) > 0) return 1;
  if (std::ranges::count(operands, std::optional<long>()) > 0) return std::nullopt;
  if (node.op == Op::And || node.op == Op::Or) return node.op == Op::And;
  if (node.op == Op::Not) return operands[0] == 0;
  return operate(node.op, operands[0].value_or(0), operands[1].value_or(0));
}

bool Patterns::follows_any(const Places& places, Place place) const {
  return std::ranges::any_of(places, [&](Place other) { return trace_.before(other, place); });
}

Places Patterns::earliest(const Places& places) const {
  Places first;
  std::ranges::copy_if(places, std::back_inserter(first),
                       [&](Place place) { return !follows_any(places, place); });
  return first;
}

bool Patterns::fits(const Term& term, const Match& match, Place place) const {
  const testing::TestEvent& event = trace_.events[place];
  if (term.is_label) return match.labels.contains(term.label) && match.labels.at(term.label).event == place;
  return (term.name == "*" || term.name == event.name) &&
         (term.timeline == "*" || term.timeline == event.timeline) &&
         (term.predicate.empty() || value(term.predicate[0], match, place) == 1);
}

Matches Patterns::match(const Node& node, const Match& given) {
  if (node.kind == Node::Kind::Chain) return chain(node, given);
  if (!has_chain(node)) return value(node, given) == 1 ? Matches{given} : Matches{};
  if (node.is(Op::Or)) return either(node, given);
  if (node.is(Op::Not)) return absent(node, given);
  Matches so_far{given};
  for (const Node& operand : node.operands) {
    for (const Match& left : std::exchange(so_far, {})) append(so_far, match(operand, left));
  }
  return so_far;
}

// The parser's users see to it that only labels of every side are read afterwards.
Matches Patterns::either(const Node& node, const Match& given) {
  Matches all;
  for (const Node& operand : node.operands) append(all, match(operand, given));
  return all;
}

Matches Patterns::absent(const Node& node, const Match& given) {
  Patterns inner(trace_, window_);
  if (!inner.match(node.operands[0], given).empty()) return {};
  if (!inner.stops.undecided) return {given};
  stops.undecided = stops.undecided_negation = true;
  return {};
}

Matches Patterns::chain(const Node& node, const Match& given) {
  const Term& first = node.terms[0];
  if (first.is_label)
    return given.labels.contains(first.label) ? follow(node, 1, given, given.labels.at(first.label))
                                              : Matches{};
  Matches all;
  for (Place place = 0; place < trace_.events.size(); ++place) {
    const bool inside =
        std::ranges::all_of(window_.after, [&](Place start) { return trace_.before(start, place); });
    if (inside && !follows_any(window_.closers, place) && fits(first, given, place)) {
      append(all, follow(node, 1, with(given, first, {place}), {place}));
    }
  }
  stops.selector_waits = true;
  return all;
}

Places Patterns::candidates(const Term& term, const Match& match, Bound cursor) const {
  const bool forward = term.link.direction == Direction::Forward;
  Places found;
  for (Place place = 0; place < trace_.events.size(); ++place) {
    const Place earlier = forward ? cursor.event : place;
    const Place later = forward ? place : cursor.event;
    if (!trace_.before(earlier, later) || !fits(term, match, place)) continue;
    if (forward && !term.is_label && follows_any(cursor.from_closer ? window_.next : window_.closers, place))
      continue;
    if (term.link.within) {
      const std::optional<int> from = trace_.events[earlier].ms;
      const std::optional<int> to = trace_.events[later].ms;
      if (!from || !to || *to - *from > term.link.within->count() / kMillion) continue;
      if (*to < *from && trace_.order != Order::Causal) continue;
    }
    found.push_back(place);
  }
  if (forward) return earliest(found);
  Places latest;
  std::ranges::copy_if(found, std::back_inserter(latest), [&](Place place) {
    return std::ranges::none_of(found, [&](Place other) { return trace_.before(place, other); });
  });
  return latest;
}

// Of a forward link without a candidate.
bool Patterns::is_undecided(const Term& term, Bound cursor) {
  const bool closed = !(cursor.from_closer ? window_.next : window_.closers).empty();
  if (!term.link.within) {
    stops.link_waits = stops.link_waits || !term.link.negated;
    return false;
  }
  const std::optional<int> start = trace_.events[cursor.event].ms;
  const long deadline = start.value_or(0) + (term.link.within->count() / kMillion);
  const bool undecided = !closed && start && std::ranges::all_of(trace_.events, [&](const auto& event) {
    return event.ms < deadline;
  });
  stops.undecided = stops.undecided || undecided;
  stops.undecided_negation = stops.undecided_negation || (undecided && term.link.negated);
  stops.missed_deadline = stops.missed_deadline || (!undecided && !term.link.negated);
  return undecided;
}

Matches Patterns::follow(const Node& node, std::size_t index, const Match& match, Bound cursor) {
  if (index == node.terms.size()) return {match};
  const Term& term = node.terms[index];
  const Places found = candidates(term, match, cursor);
  if (found.empty() && term.link.direction == Direction::Forward && !term.is_label &&
      is_undecided(term, cursor))
    return {};
  if (term.link.negated) return found.empty() ? follow(node, index + 1, match, cursor) : Matches{};
  Matches all;
  for (const Place place : found) {
    const Bound next{place, cursor.from_closer};
    append(all, term.is_label ? follow(node, index + 1, match, match.labels.at(term.label))
                              : follow(node, index + 1, with(match, term, next), next));
  }
  return all;
}

}  // namespace abide::naive
