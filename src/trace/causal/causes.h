// What the recordings of one trace share: where their edges come from, and what could not be linked.
#pragma once

#include <optional>
#include <vector>

#include "trace/causal/interactions.h"
#include "trace/needs.h"

namespace abide {

struct Causes {
  struct File {
    Clock clock;
    bool has_clocks = false;
    bool may_reboot = false;  // a step back on one timeline is refused
  };

  // Adds the fields that ordering needs to `read`, which starts as those of the specs.
  Causes(const Needs& needs, const TraceFacts& facts, std::vector<File> files, bool has_spans,
         Interactions* interactions, Fields& read);

  // The same warning from several segments is kept once.
  void warn(Diagnostic warning);

  const Needs& needs;
  const TraceFacts& facts;
  std::vector<File> files;
  Interactions* interactions;

  std::vector<char> kept;  // by field
  FieldId timeline_id{};
  FieldId time_domain{};
  FieldId clock{};
  // By which a record of a flat log names its span.
  std::vector<FieldId> trace_ids;
  std::vector<FieldId> span_ids;

  Gaps gaps;
  std::vector<Diagnostic> warnings;
};

}  // namespace abide
