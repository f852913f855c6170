#include "trace/chunk_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/secrets.h"
#include "io/text_file.h"

namespace abide {
namespace {

constexpr std::size_t kHeadBytes = std::size_t{64} << 10;
constexpr std::size_t kSampleBytes = std::size_t{16} << 10;
constexpr std::size_t kSampleRecords = 100;
// A log may start with a long banner, but a pipe can be read again only so far.
constexpr std::uint64_t kSampleReach = std::uint64_t{512} << 10;

std::string_view line_of(std::string_view text, std::uint64_t line) {
  for (; line > 1 && text.contains('\n'); --line) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

}  // namespace

ChunkReader::ChunkReader(const std::string& path, const TraceOptions& options)
    : options_(options), input_(path, options.spool_bytes) {
  const std::unique_ptr<ByteSource> source = input_.open();
  Chunk head;
  bool more = append(head, *source, kHeadBytes, false);
  format_ = detect_binary_format(head.text(), options);
  if (format_) return;
  body_offset_ = byte_order_mark(head.text(), input_.name());
  while (more && head.size < limits::kRecordBytes && is_undecided(head.text().substr(body_offset_)))
    more = append(head, *source, 3 * head.size, false);
  bare_return_ = !head.text().contains('\n') && head.text().contains('\r');
  if (bare_return_) std::ranges::replace(head.bytes, '\r', '\n');
  format_ = detect_format(head.text().substr(body_offset_), input_.name(), options);
  body_offset_ += traits().body_offset;
}

std::optional<double> ChunkReader::fraction() const {
  if (!input_.size()) return std::nullopt;
  return static_cast<double>(input_.offset()) / static_cast<double>(*input_.size());
}

std::unique_ptr<ByteSource> ChunkReader::open_body() {
  std::unique_ptr<ByteSource> source = input_.open();
  source->skip(body_offset_);
  return source;
}

Chunker ChunkReader::open(std::size_t chunk_bytes) {
  return {open_body(), body_offset_, *format_, chunk_bytes, bare_return_};
}

void ChunkReader::sample(const Layout& layout, Projection& projection, const Deliver& deliver) {
  ChunkParser parser(*format_, layout, projection);
  Batch batch;
  // Such a file may be all one record, so its start is read as if it had been cut there.
  if (traits().decoded) {
    batch.chunk = {.offset = body_offset_, .first = true, .last = true};
    append(batch.chunk, *open_body(), 2 * kHeadBytes, bare_return_);
    parser.parse(batch);
    deliver(std::span(batch.events).first(std::min(batch.events.size(), 10 * kSampleRecords)));
    return;
  }
  Chunker chunker = open(kSampleBytes);
  std::size_t records = 0;
  while (!chunker.done() && !batch.malformed && records < kSampleRecords &&
         batch.chunk.offset < kSampleReach) {
    chunker.next(batch.chunk);
    parser.parse(batch);
    for (const Event& event : batch.events) records += event.stamp == Stamp::Inherited ? 0 : 1;
    deliver(batch.events);
  }
}

void ChunkReader::find_timeline_names() {
  Chunker chunker = open(options_.chunk_bytes);
  for (Chunk chunk; !chunker.done();) {
    chunker.next(chunk);
    format_->preview(chunk);
  }
  if (!input_.rereadable()) {
    throw Error("too much of the pipe has passed to name its timelines", {input_.name()},
                "save the trace to a file");
  }
}

Reading ChunkReader::read(const Layout& layout, Projection& projection, const Deliver& deliver) {
  if (traits().names_timelines_late && projection.fields.reads_timeline()) find_timeline_names();
  Reading reading{.lines = traits().body_line, .warnings = traits().warnings};
  std::optional<Diagnostic> cut;
  const auto accept = [&](Batch& batch) {
    if (cut && !trim(batch.chunk.text()).empty()) throw Error(*cut);
    if (batch.malformed) cut = locate(*batch.malformed, batch.chunk, reading.lines);
    if (batch.malformed && !batch.only_cut_short) throw Error(*cut);
    extents_.push_back({batch.chunk.offset, batch.chunk.size, reading.events, batch.events.size()});
    reading.count(batch);
    deliver(batch.events);
  };
  extents_.clear();
  Chunker chunker =
      open(std::min<std::uint64_t>(options_.chunk_bytes, input_.size().value_or(UINT32_MAX) * 8));
  try {
    run_pipeline(
        chunker, projection.every_key || traits().sequential ? 1 : thread_count(options_),
        [&] { return std::make_unique<ChunkParser>(*format_, layout, projection); }, accept);
  } catch (const Error& error) {
    if (!error.diagnostic().place.file.empty()) throw;
    const std::uint64_t line = traits().binary ? 0 : error.diagnostic().place.line;
    throw Error(error.what(), {input_.name(), line > 0 ? reading.lines + line : 0}, error.diagnostic().help);
  }
  if (chunker.truncated()) {
    reading.warnings.push_back({"the compressed data breaks off here; the records before it are judged",
                                {input_.name(), traits().binary ? 0 : reading.lines + 1}});
  } else if (cut) {
    reading.warnings.push_back(
        {fmt::format("the file is cut short ({}); the records before this are judged", cut->message),
         cut->place});
  }
  return reading;
}

Diagnostic ChunkReader::locate(Diagnostic diagnostic, const Chunk& chunk, std::uint64_t lines_before) const {
  const std::uint64_t line = diagnostic.place.line;
  diagnostic.place = {input_.name()};
  if (traits().binary) return diagnostic;
  diagnostic.place.line = lines_before + line;
  // In those, the start of a line says nothing, and secrets lie apart from their keys.
  if (!traits().decoded) diagnostic.place.text = excerpt(line_of(chunk.text(), line));
  return diagnostic;
}

void ChunkReader::reread(const Layout& layout, Projection& projection, const Deliver& deliver) {
  ChunkParser parser(*format_, layout, projection);
  const std::unique_ptr<ByteSource> source = input_.open();
  const bool needs_all = traits().sequential && traits().decoded;
  Batch batch;
  for (const Extent& extent : extents_) {
    const auto next = std::ranges::upper_bound(projection.quoted, static_cast<EventId>(extent.events_before));
    if (next == projection.quoted.end()) return;
    if (static_cast<std::uint64_t>(*next) > extent.events_before + extent.events && !needs_all) continue;
    source->skip(extent.offset - (batch.chunk.offset + batch.chunk.size));
    batch.chunk = {.bytes = std::move(batch.chunk.bytes),
                   .offset = extent.offset,
                   .first = &extent == &extents_.front(),
                   .last = &extent == &extents_.back()};
    // The copy of a pipe may end before this.
    if (!append(batch.chunk, *source, extent.size, bare_return_)) return;
    batch.events_before = extent.events_before;
    parser.parse(batch);
    Reading{.events = extent.events_before}.count(batch);
    deliver(batch.events);
  }
}

}  // namespace abide
