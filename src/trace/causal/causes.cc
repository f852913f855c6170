#include "trace/causal/causes.h"

#include <algorithm>

namespace abide {

Causes::Causes(const Needs& needs, const TraceFacts& facts, std::vector<File> files, bool has_spans,
               Interactions* interactions, Fields& read)
    : needs(needs), facts(facts), files(std::move(files)), interactions(interactions) {
  if (interactions != nullptr) interactions->declare(read);
  kept.assign(read.size(), 1);
  for (const FieldId field : {FieldId::Span, FieldId::Links}) kept[static_cast<std::size_t>(field)] = 0;
  kept[static_cast<std::size_t>(FieldId::Timeline)] = read.reads_timeline() ? 1 : 0;
  read.timeline();
  timeline_id = read.intern("timeline.id");
  time_domain = read.intern("timeline.time_domain");
  if (std::ranges::any_of(this->files, &File::has_clocks)) clock = read.intern("clock");
  if (has_spans && this->files.size() > 1) {
    for (const char* key :
         {"trace_id", "traceId", "traceID", "TraceId", "traceid", "trace.id", "otelTraceID"})
      trace_ids.push_back(read.intern(key));
    for (const char* key : {"span_id", "spanId", "spanID", "SpanId", "spanid", "span.id", "otelSpanID"})
      span_ids.push_back(read.intern(key));
  }
  kept.resize(read.size());
}

void Causes::warn(Diagnostic warning) {
  if (std::ranges::count(warnings, warning.message, &Diagnostic::message) == 0)
    warnings.push_back(std::move(warning));
}

}  // namespace abide
