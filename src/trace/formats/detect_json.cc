// Telling the formats of tracers from other JSON, by the keys at the start of the file.
#include <algorithm>

#include "trace/formats/formats.h"
#include "trace/formats/json_objects.h"

namespace abide {
namespace {

// Whether the key is there as a key, and not inside a string.
bool has_key(std::string_view text, std::string_view key, char opener = '\0') {
  const std::string quoted = '"' + std::string(key) + '"';
  for (std::size_t at = 0; (at = text.find(quoted, at)) != std::string_view::npos; ++at) {
    const std::string_view after = trim(text.substr(at + quoted.size()));
    if (after.starts_with(':') && (opener == '\0' || trim(after.substr(1)).starts_with(opener))) return true;
  }
  return false;
}

std::string_view first_object(std::string_view head) {
  const std::size_t start = std::min(head.find_first_not_of("[ \t\r\n"), head.size());
  if (!head.substr(start).starts_with('{')) return {};
  return head.substr(start, object_end(head, start) - start);
}

}  // namespace

std::string tracer_format_name(std::string_view head) {
  const std::string_view object = first_object(head);
  if (object.empty()) return {};
  // A log line may quote such a document, so these must come first.
  const std::string_view opening = object.substr(0, std::min<std::size_t>(object.find('['), 200) + 1);
  for (const char* key : {"resourceSpans", "resourceLogs", "resourceMetrics", "resource_spans",
                          "resource_logs", "resource_metrics"}) {
    if (has_key(opening, key, '[') && !opening.contains(',')) return "otlp";
  }
  if (has_key(opening, "batches", '[') && has_key(object, "resource", '{')) return "otlp";
  if (has_key(object, "traceEvents", '[')) return "chrome";
  if (has_key(object, "spans", '[') && has_key(object, "operationName") && has_key(object, "spanID"))
    return "jaeger";
  if (has_key(object, "ph") && has_key(object, "pid")) return "chrome";
  if (!has_key(object, "traceId") || !has_key(object, "id")) return {};
  const bool timed =
      trim(head).starts_with('[') && has_key(object, "timestamp") && has_key(object, "duration");
  return timed || has_key(head, "localEndpoint", '{') || has_key(object, "binaryAnnotations") ? "zipkin" : "";
}

bool is_undecided(std::string_view head) {
  const std::string_view object = first_object(head);
  return !object.empty() && object.end() == head.end() && tracer_format_name(head).empty();
}

}  // namespace abide
