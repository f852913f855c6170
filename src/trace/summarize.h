// What a user needs to know of a trace to write a first spec for it.
#pragma once

#include <string>

#include "result/summary.h"
#include "trace/options.h"

namespace abide {

// Attribute keys are given as the records have them.
TraceSummary summarize_trace(const std::string& path, const TraceOptions& options);

}  // namespace abide
