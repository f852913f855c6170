// A behavior made ready for matching: each pattern is a graph of steps that fill numbered slots.
//
// `r -> WITHIN 100ms response@*(_.id = r.id AND _.ok)` is one step. `_.ok` depends on the event alone and
// is tested once, as the event arrives. `_.id = r.id` is a key, by which the event is filed and found.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "behavior/keys.h"
#include "behavior/spec.h"
#include "expr/aggregate.h"

namespace abide {

using SelectorId = std::uint32_t;
using syntax::Direction;

struct Selector {
  Glob name;
  Glob timeline;
  std::vector<Expr> fixed;     // conditions on the event alone
  std::vector<Expr> relative;  // on labels too. The first `keys` are equalities with the event's side first
  std::size_t keys = 0;
  Keys own_keys;  // the two sides of those
  Keys wanted_keys;
  bool only_plain_key = false;  // `relative` is one equality of two attributes
  Span names_span;
  bool needs_time = false;
  bool explained = false;  // a failure to find it is explained, so near misses are kept
  // How long before the first event of a match its event may lie. Duration::max() is any time.
  Duration reach{};
  bool latest_only = false;  // of those earlier events, only the last one for each key can be found
};

// What ends a forward search inside a window.
enum class Cutoff : std::uint8_t {
  None,
  Closer,
  NextIfFromCloser,  // the next occurrence if the chain began at the closer, and else the closer
};

struct Step {
  enum class Kind : std::uint8_t {
    Scan,    // binds each event that fits, in turn
    Link,    // binds the nearest events that fit, or demands that there are none
    Order,   // a link to an event already bound
    Test,    // a condition
    Either,  // goes on at `branch` and at `next`
    Absent,  // goes on if `branch` has no match
    Alias,   // gives one slot to a label that both sides of an OR declare
    Accept,
  };

  Kind kind = Kind::Accept;
  Cutoff cutoff = Cutoff::None;
  bool streams = false;  // a Scan that starts a search over the whole region, and so never looks back
  syntax::Link link;
  const Step* next = nullptr;
  const Step* branch = nullptr;
  Slot from = 0;
  Slot to = 0;
  Slot origin = 0;  // the label at which its chain began
  SelectorId selector = 0;
  std::uint32_t index = 0;  // steps come after all that lead to them
  std::uint32_t depth = 0;  // how far a match has come here
  Expr test;
  Span span;
  // The selectors that a match waiting here will later search from events that it already has.
  std::vector<SelectorId> revisits;

  bool selects() const { return kind == Kind::Scan || kind == Kind::Link; }
  bool is_forward_link() const { return kind == Kind::Link && link.direction == Direction::Forward; }
  bool looks_back() const { return kind == Kind::Link && link.direction == Direction::Backward; }
  bool can_wait() const { return kind == Kind::Scan || kind == Kind::Absent || is_forward_link(); }
};

struct Pattern {
  std::string title;
  Span heading;
  Span span;
  const Step* root = nullptr;
  std::uint32_t first_step = 0;
  std::uint32_t end_step = 0;
  Slot first_slot = 0;
  // The label or the selector of each slot up to its last. Empty for a slot that only repeats another.
  std::vector<std::string> roles;

  Slot end_slot() const { return static_cast<Slot>(roles.size()); }
};

struct Case : Pattern {
  CaseKind kind = CaseKind::Nominal;
  std::vector<Annotation> annotations;
  std::vector<Aggregate> aggregates;
  std::vector<Expr> results;  // what follows AGGREGATE
  std::vector<const Step*> deadlines;
  bool reads_until = false;  // so it cannot start before the window has closed

  bool prohibited() const { return kind == CaseKind::Prohibited; }
};

// A place where a spec reads an attribute of a selector's events.
struct Use {
  std::vector<SelectorId> selectors;  // several where both sides of an OR declare its label
  Expr attribute;
  bool guards = false;    // its absence could only help the check to pass
  bool optional = false;  // the spec asks whether it exists
  bool as_number = false;
  std::optional<Expr> equals;  // the constant that it is compared with
};

enum class Closing : std::uint8_t { Never, NextOccurrence, ChainEnd, Until };

struct Plan {
  const Source* source = nullptr;
  std::string title;
  Span heading;
  std::vector<Annotation> annotations;
  std::deque<Step> steps;
  std::vector<Selector> selectors;
  std::vector<Use> uses;
  std::vector<FieldId> fields;  // that it reads once an event is stored
  std::size_t slots = 0;

  std::optional<Pattern> when;
  std::optional<Pattern> until;
  Keys per;
  Closing closing = Closing::Never;
  Slot chain_end = 0;
  bool looks_past_closer = false;
  bool joins_unrelated = false;  // a match may hold events that no chain of causes connects
  std::vector<Case> cases;

  std::optional<Span> needs_times;
  std::optional<Span> needs_unit;

  Plan() = default;
  // Steps point at each other.
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  bool uses_occurrences() const { return closing == Closing::NextOccurrence || looks_past_closer; }
};

}  // namespace abide
