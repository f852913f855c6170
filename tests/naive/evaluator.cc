#include "naive/evaluator.h"

#include <algorithm>

#include "behavior/spec.h"
#include "naive/patterns.h"

namespace abide::naive {
namespace {

using syntax::Node;

// The labels that the node declares.
bool declares(const Node& node, const std::string& label) {
  return std::ranges::any_of(node.terms,
                             [&](const auto& term) { return !term.is_label && term.label == label; }) ||
         std::ranges::any_of(node.operands, [&](const Node& operand) { return declares(operand, label); });
}

// One chain of forward links, perhaps with conditions and negations after it.
bool is_forward_chain(const Node& pattern) {
  const std::vector<const Node*> parts = conjuncts(pattern);
  if (parts[0]->kind != Node::Kind::Chain) return false;
  const auto binds = [](const syntax::Term& term) { return !term.link.negated && !term.is_label; };
  const auto links = std::span(parts[0]->terms).subspan(1);
  const auto goes_back = [&](const syntax::Term& term) {
    return binds(term) && term.link.direction == syntax::Direction::Backward;
  };
  const auto only_tests = [&](const Node* part) { return !has_chain(*part) || part->is(Op::Not); };
  return std::ranges::any_of(links, binds) && std::ranges::none_of(links, goes_back) &&
         std::ranges::all_of(std::span(parts).subspan(1), only_tests);
}

class Evaluator {
 public:
  Evaluator(const syntax::Behavior& behavior, const testing::MemoryTrace& trace)
      : behavior_(behavior), trace_(trace), whole_(trace, {}) {}

  Judged run() {
    judged_.matched.resize(behavior_.cases.size());
    if (behavior_.when) occurrences_ = whole_.match(behavior_.when->pattern, {});
    for (const Match& occurrence : occurrences_) open(occurrence);
    if (!behavior_.when) judge({}, {Match{}}, Match{});
    std::ranges::sort(judged_.windows);
    return judged_;
  }

 private:
  Places next_openings(const Places& after, const Match& own) const {
    Places found;
    for (const Place start : after) {
      Places later;
      for (const Match& other : occurrences_) {
        const auto same = [&](const Node& key) {
          return whole_.value(key, own) && whole_.value(key, own) == whole_.value(key, other);
        };
        if (trace_.before(start, other.events[0]) && std::ranges::all_of(behavior_.per, same))
          later.push_back(other.events[0]);
      }
      found.insert(found.end(), later.begin(), later.end());
    }
    return whole_.earliest(found);
  }

  // The earliest matches of `until`, with the labels of their last events marked.
  Matches closings(const Node& until, const Match& occurrence, Window& window) const {
    const auto last = [&](const Match& match) {
      return std::ranges::max(std::span(match.events).subspan(occurrence.events.size()));
    };
    Matches all = Patterns(trace_, {.after = occurrence.events}).match(until, occurrence);
    std::erase_if(all, [&](const Match& match) {
      return !std::ranges::all_of(occurrence.events,
                                  [&](Place place) { return trace_.before(place, last(match)); });
    });
    for (const Match& match : all) window.closers.push_back(last(match));
    window.closers = whole_.earliest(window.closers);
    std::erase_if(all,
                  [&](const Match& match) { return std::ranges::count(window.closers, last(match)) == 0; });
    for (Match& match : all) {
      for (auto& [label, bound] : match.labels)
        bound.from_closer = declares(until, label) && std::ranges::count(window.closers, bound.event) > 0;
    }
    return all;
  }

  void open(Match occurrence) {
    Window window{.after = {occurrence.events[0]}};
    Matches closed;
    if (behavior_.until) {
      closed = closings(behavior_.until->pattern, occurrence, window);
    } else if (behavior_.per.empty() && is_forward_chain(behavior_.when.value_or(syntax::Block{}).pattern)) {
      window.closers = {occurrence.events.back()};
      for (auto& [label, bound] : occurrence.labels) bound.from_closer = bound.event == window.closers[0];
    } else {
      window.closers = next_openings(window.after, occurrence);
    }
    window.next = next_openings(window.closers, occurrence);
    judge(window, closed.empty() ? Matches{occurrence} : closed, occurrence);
  }

  bool holds(const syntax::Case& judged, Patterns& patterns, const Matches& closed,
             const Match& occurrence) const {
    const bool reads_until =
        behavior_.until && std::ranges::any_of(free_labels(judged.pattern), [&](const std::string& label) {
          return declares(behavior_.until->pattern, label);
        });
    std::size_t count = 0;
    for (const Match& start : reads_until ? closed : Matches{occurrence})
      count += patterns.match(judged.pattern, start).size();
    if (judged.aggregates.empty()) return count > 0;
    Node comparison = judged.aggregates[0];
    comparison.operands[0] = {.constant = Value::integer(count)};
    return patterns.value(comparison, {}) == 1;
  }

  void judge(const Window& window, const Matches& closed, const Match& occurrence) {
    bool prohibited = false;
    bool maybe_prohibited = false;
    bool allowed = std::ranges::all_of(
        behavior_.cases, [](const auto& judged) { return judged.kind == CaseKind::Prohibited; });
    bool maybe_allowed = false;
    for (std::size_t i = 0; i < behavior_.cases.size(); ++i) {
      Patterns patterns(trace_, window);
      const bool matched = holds(behavior_.cases[i], patterns, closed, occurrence);
      const Stops& stops = patterns.stops;
      judged_.matched[i] += matched ? 1 : 0;
      if (behavior_.cases[i].kind == CaseKind::Prohibited) {
        prohibited = prohibited || matched;
        maybe_prohibited = maybe_prohibited || stops.undecided_negation;
        continue;
      }
      const bool waits = stops.link_waits || (stops.selector_waits && !stops.missed_deadline);
      allowed = allowed || matched;
      maybe_allowed =
          maybe_allowed || stops.undecided || (behavior_.until && window.closers.empty() && waits);
    }
    std::string verdict = maybe_allowed ? "pending" : "fail";
    if (allowed) verdict = "pass";
    if (maybe_prohibited) verdict = "pending";
    if (prohibited) verdict = "fail";
    judged_.windows.push_back(verdict + " " +
                              std::to_string(occurrence.events.empty() ? 0 : occurrence.events[0] + 1));
  }

  const syntax::Behavior& behavior_;
  const testing::MemoryTrace& trace_;
  Patterns whole_;
  Matches occurrences_;
  Judged judged_;
};

}  // namespace

Judged judge(const std::string& spec, const testing::MemoryTrace& trace) {
  const Source source("spec", spec);
  return Evaluator(syntax::parse_spec(source).at(0), trace).run();
}

std::string matches(const std::string& pattern, const testing::MemoryTrace& trace) {
  const Source source("query", pattern);
  Matches found = Patterns(trace, {}).match(syntax::parse_query(source).pattern, {});
  std::ranges::sort(found, {}, &Match::events);
  std::vector<std::string> listed;
  for (const Match& match : found) {
    std::vector<std::string> places;
    places.reserve(match.events.size());
    for (const Place place : match.events) places.push_back(std::to_string(place));
    listed.push_back("(" + join(places, ",") + ")");
  }
  return join(listed, " ");
}

}  // namespace abide::naive
