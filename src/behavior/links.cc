#include "behavior/links.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "behavior/audit.h"
#include "behavior/behaviors.h"
#include "behavior/compile.h"
#include "behavior/monitor.h"

namespace abide {
namespace {

constexpr const char* kExample = "as in --link 'send@* AS s -> recv@* AS r AND s.id = r.id'";

// Makes the label's attributes those of the event under test.
void make_own(syntax::Node& node, const std::string& label) {
  if (node.kind == syntax::Node::Kind::Attribute && node.word == label) node.word = "_";
  for (syntax::Node& operand : node.operands) make_own(operand, label);
}

// The same pattern with each trailing condition inside the selector that it tests, where it becomes a key.
syntax::Case as_join(syntax::Case written, const Source& source) {
  const std::vector<const syntax::Node*> parts = conjuncts(written.pattern);
  syntax::Node chain = *parts[0];
  std::vector<syntax::Term>& terms = chain.terms;
  const auto is_chain = [](const syntax::Node* part) { return has_chain(*part); };
  if (terms.size() != 2 || terms[0].is_label || terms[1].is_label || terms[1].link.negated ||
      terms[1].link.direction != Direction::Forward || std::ranges::count_if(parts, is_chain) > 1 ||
      !written.aggregates.empty()) {
    source.fail(written.pattern.span, "a link is two selectors with `->` between them, and conditions",
                kExample);
  }
  for (const syntax::Node* part : std::span(parts).subspan(1)) {
    const std::vector<std::string> labels = free_labels(*part);
    syntax::Term& tested = terms[std::ranges::count(labels, terms[1].label) > 0 ? 1 : 0];
    make_own(tested.predicate.emplace_back(*part), tested.label);
  }
  written.pattern = std::move(chain);
  return written;
}

class Join final : public Matcher {
 public:
  Join(const Plan& plan, const Region& region, Linked& linked) : Matcher(plan, region), linked_(linked) {}

  bool links_any() const { return links_any_; }

 private:
  // An id that is used again is told apart by WITHIN, so that must hold in both directions.
  static bool is_near(const Event& a, const Event& b, std::optional<Duration> within) {
    return !within || (a.timed() && b.time <= shifted(a.time, *within) && a.time <= shifted(b.time, *within));
  }

  std::size_t advance() override {
    const Step& link = *plan().cases[0].root->next;
    const Selector& selector = plan().selectors[link.selector];
    EventIndex& receivers = store().fitting(link.selector);
    const auto time_of = [](const Entry<const Event*>& entry) { return entry.item->time; };
    if (link.link.within) std::ranges::stable_sort(receivers.edit(), {}, time_of);
    std::vector<bool> received(static_cast<std::size_t>(search().now().position) + 1);
    std::size_t pairs = 0;
    for (const auto& [own_hash, position, sender] : store().fitting(0).all()) {
      const std::array<const Event*, 2> slots{sender};
      const Hash wanted = selector.wanted_keys.hash(slots.data());
      EventIndex::Entries found = receivers.bucket(wanted);
      if (const auto within = link.link.within) {
        found = {std::ranges::lower_bound(found, shifted(sender->time, -*within), {}, time_of),
                 std::ranges::upper_bound(found, shifted(sender->time, *within), {}, time_of)};
      }
      for (const auto& [hash, place, receiver] : found) {
        if (hash != wanted || receiver == sender) continue;
        if (++pairs > limits::kLinkPairs) refuse();
        if (!is_near(*sender, *receiver, link.link.within) ||
            !all_hold(selector.relative, {receiver, slots.data()}))
          continue;
        linked_.edges.push_back({static_cast<NodeId>(position) - 1, static_cast<NodeId>(place) - 1});
        received[static_cast<std::size_t>(place)] = links_any_ = true;
      }
    }
    for (const auto& entry : receivers.all())
      linked_.missing_senders += received[static_cast<std::size_t>(entry.position)] ? 0 : 1;
    return 0;
  }

  [[noreturn]] static void refuse() {
    throw Error(fmt::format("a link may test at most {} of events", counted(limits::kLinkPairs, "pair")), {},
                std::string("join them by an id, ") + kExample);
  }

  Linked& linked_;
  bool links_any_ = false;
};

Linked find_edges(std::span<const std::unique_ptr<Plan>> plans, const std::function<void(Sink&)>& play,
                  const TraceFacts& trace) {
  const Region region{.order = Order::File};
  Linked linked;
  std::deque<Join> joins;
  std::vector<Matcher*> matchers;
  for (const auto& plan : plans) matchers.push_back(&joins.emplace_back(*plan, region, linked));
  Monitor monitor(matchers, region, {.sweeps_once = true});
  play(monitor);
  for (const Join& join : joins) {
    const Plan& plan = join.plan();
    Audit found = audit(plan, monitor.router(), trace);
    if (const auto& error = join.error() ? join.error() : found.error) throw Error(*error);
    if (found.warnings.empty() && !join.links_any())
      found.warnings.push_back({"no pair of events fits this link", plan.source->place(plan.cases[0].span)});
    std::ranges::move(found.warnings, std::back_inserter(linked.warnings));
  }
  return linked;
}

struct Links {
  std::deque<Source> sources;
  std::vector<std::unique_ptr<Plan>> plans;
};

}  // namespace

void add_links(std::span<const std::string> patterns, Needs& needs) {
  if (patterns.empty()) return;
  const auto links = std::make_shared<Links>();
  for (const std::string& pattern : patterns) {
    const Source& source = links->sources.emplace_back("--link", pattern);
    links->plans.push_back(compile_query(as_join(syntax::parse_query(source), source), source, needs.fields));
    add_time_needs(needs, *links->plans.back());
  }
  needs.link = [links](const std::function<void(Sink&)>& play, const TraceFacts& trace) {
    return find_edges(links->plans, play, trace);
  };
}

}  // namespace abide
