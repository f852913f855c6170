#include "trace/reader.h"

#include "trace/chunk_reader.h"
#include "trace/formats/ctf.h"

namespace abide {

void Reading::count(Batch& batch) {
  for (Event& event : batch.events) {
    event.line += lines;
    event.id = static_cast<EventId>(++events);
  }
  lines += batch.lines;
  reached = std::max(reached, batch.reached);
  records += batch.events.size() - batch.inner_events;
  named_keys_seen |= batch.named_keys_seen;
  for (const auto& [remark, times] : batch.remarks) remarks[remark] += times;
}

std::unique_ptr<Reader> open_reader(const std::string& path, const TraceOptions& options) {
  if (options.format == "ctf" || (options.format.empty() && is_ctf(path))) return open_ctf(path);
  return std::make_unique<ChunkReader>(path, options);
}

}  // namespace abide
