// The matches of a pattern inside a window.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/memory_trace.h"
#include "syntax/tree.h"

namespace abide::naive {

using Place = std::size_t;
using Places = std::vector<Place>;

struct Bound {
  Place event = 0;
  bool from_closer = false;  // a chain led here from the closer's label
};

struct Match {
  std::map<std::string, Bound> labels;
  Places events;
};
using Matches = std::vector<Match>;

struct Window {
  Places after;
  Places closers;
  Places next;
};

// Where searches stopped without a match.
struct Stops {
  bool undecided = false;
  bool undecided_negation = false;
  bool missed_deadline = false;
  bool link_waits = false;
  bool selector_waits = false;
};

class Patterns {
 public:
  Patterns(const testing::MemoryTrace& trace, Window window) : trace_(trace), window_(std::move(window)) {}

  Matches match(const syntax::Node& node, const Match& given);
  // Booleans are 0 and 1, times are in ms, and a name is its first letter.
  std::optional<long> value(const syntax::Node& node, const Match& match,
                            std::optional<Place> self = {}) const;
  // Those that no other one precedes.
  Places earliest(const Places& places) const;

  Stops stops;

 private:
  Matches either(const syntax::Node& node, const Match& given);
  Matches absent(const syntax::Node& node, const Match& given);
  Matches chain(const syntax::Node& node, const Match& given);
  Matches follow(const syntax::Node& node, std::size_t index, const Match& match, Bound cursor);
  Places candidates(const syntax::Term& term, const Match& match, Bound cursor) const;
  bool is_undecided(const syntax::Term& term, Bound cursor);
  bool fits(const syntax::Term& term, const Match& match, Place place) const;
  bool follows_any(const Places& places, Place place) const;
  std::optional<long> attribute(const syntax::Node& node, const Match& match,
                                std::optional<Place> self) const;

  const testing::MemoryTrace& trace_;
  Window window_;
};

}  // namespace abide::naive
