#include "trace/trace_file.h"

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

// Gives the file's name to an error that has no place yet.
template <class Action>
void in_file(const std::string& file, Action action) {
  try {
    action();
  } catch (const Error& error) {
    Diagnostic diagnostic = error.diagnostic();
    if (diagnostic.place.file.empty()) diagnostic.place.file = file;
    throw Error(diagnostic);
  }
}

}  // namespace

TraceFile::TraceFile(const std::string& path, TraceOptions options)
    : options_(std::move(options)), input_(path, options_.spool_bytes) {
  in_file(input_.name(), [&] {
    Chunk head;
    append(head, *input_.open(), kHeadBytes, false);
    body_offset_ = byte_order_mark(head.text(), input_.name());
    bare_return_ = !head.text().contains('\n') && head.text().contains('\r');
    if (bare_return_) std::ranges::replace(head.bytes, '\r', '\n');
    format_ = detect_format(head.text().substr(body_offset_), input_.name(), options_);
    format_->complete(options_);
    body_offset_ += format_->traits().body_offset;
    layout_ = choose_layout(options_, sample(), format_->traits().by_logger, input_.modified());
    layout_.default_timeline = input_.stem();
  });
}

Chunker TraceFile::open(std::size_t chunk_bytes) {
  std::unique_ptr<ByteSource> source = input_.open();
  source->skip(body_offset_);
  return {std::move(source), body_offset_, *format_, chunk_bytes, bare_return_};
}

// A malformed record ends the sample, and is reported when the file is read.
Sample TraceFile::sample() {
  const Layout plain = plain_layout(options_);
  Projection projection{.every_key = true};
  ChunkParser parser(*format_, plain, projection);
  Chunker chunker = open(kSampleBytes);
  Sample sample;
  Batch batch;
  std::size_t records = 0;
  while (!chunker.done() && !batch.malformed && records < kSampleRecords &&
         batch.chunk.offset < kSampleReach) {
    chunker.next(batch.chunk);
    parser.parse(batch);
    for (const Event& event : batch.events) {
      records += event.stamp == Stamp::Inherited ? 0 : 1;
      for (const Cell& cell : event.attributes()) {
        if (cell.field == FieldId::Name || to_string(cell.value).empty()) continue;
        sample[projection.fields.key(cell.field)].emplace_back(trim(to_string(cell.value)));
      }
    }
  }
  for (const auto& [key, values] : sample) keys_.push_back(key);
  return sample;
}

void TraceFile::read(Projection& projection, const std::function<void(std::span<Event>)>& deliver) {
  Reading reading{.lines = format_->traits().body_line};
  extents_.clear();
  Chunker chunker =
      open(std::min<std::uint64_t>(options_.chunk_bytes, input_.size().value_or(UINT32_MAX) * 8));
  try {
    run_pipeline(
        chunker, projection.every_key ? 1 : thread_count(options_),
        [&] { return std::make_unique<ChunkParser>(*format_, layout_, projection); },
        [&](Batch& batch) {
          accept(batch, reading);
          deliver(batch.events);
        });
  } catch (const Error& error) {
    if (!error.diagnostic().place.file.empty()) throw;
    const std::uint64_t line = error.diagnostic().place.line;
    throw Error(error.what(), {input_.name(), line > 0 ? reading.lines + line : 0}, error.diagnostic().help);
  }
  conclude(reading, chunker.truncated());
}

Diagnostic TraceFile::locate(Diagnostic diagnostic, const Chunk& chunk, std::uint64_t lines_before) const {
  const std::uint64_t line = diagnostic.place.line;
  diagnostic.place = {
      .file = input_.name(), .line = lines_before + line, .text = excerpt(line_of(chunk.text(), line))};
  return diagnostic;
}

void TraceFile::accept(Batch& batch, Reading& reading) {
  if (reading.cut && !trim(batch.chunk.text()).empty()) throw Error(*reading.cut);
  if (batch.malformed) {
    reading.cut = locate(*batch.malformed, batch.chunk, reading.lines);
    if (!batch.only_cut_short) throw Error(*reading.cut);
  }
  extents_.push_back({batch.chunk.offset, batch.chunk.size, reading.events});
  for (Event& event : batch.events) {
    event.line += reading.lines;
    event.id = static_cast<EventId>(++reading.events);
  }
  reading.lines += batch.lines;
  reading.named_keys_seen |= batch.named_keys_seen;
}

void TraceFile::conclude(const Reading& reading, bool truncated) {
  for (std::size_t i = 0; i < layout_.named_keys.size() && reading.events > 0; ++i) {
    if ((reading.named_keys_seen >> i & 1) != 0) continue;
    const auto& [key, option] = layout_.named_keys[i];
    throw Error(fmt::format("no record has the field `{}` that {} names", key, option), {input_.name()},
                suggest(key, keys_, "the fields are"));
  }
  warnings_ = format_->traits().warnings;
  if (truncated) {
    warnings_.push_back({"the compressed data breaks off here; the records before it are judged",
                         {input_.name(), reading.lines + 1}});
  } else if (reading.cut) {
    warnings_.push_back(
        {fmt::format("the file is cut short ({}); the records before this are judged", reading.cut->message),
         reading.cut->place});
  }
}

void TraceFile::quote(std::vector<Evidence*> evidence) {
  if (evidence.empty()) return;
  std::ranges::sort(evidence, {}, &Evidence::event);
  Projection projection;
  projection.record = projection.fields.intern("");
  const Layout plain;
  ChunkParser parser(*format_, plain, projection);
  const std::unique_ptr<ByteSource> source = input_.open();
  Batch batch;
  auto loaded = extents_.end();
  for (Evidence* item : evidence) {
    const auto extent = std::ranges::lower_bound(extents_, item->event, {}, &Extent::events_before) - 1;
    if (extent != loaded) {
      source->skip(extent->offset - (batch.chunk.offset + batch.chunk.size));
      batch.chunk = {.bytes = std::move(batch.chunk.bytes),
                     .offset = extent->offset,
                     .first = extent == extents_.begin()};
      // The copy of a pipe may end before this.
      if (!append(batch.chunk, *source, extent->size, bare_return_)) return;
      parser.parse(batch);
      loaded = extent;
    }
    const std::uint64_t index = item->event - extent->events_before - 1;
    if (index < batch.events.size()) item->text = excerpt(batch.events[index][*projection.record].text());
  }
}

}  // namespace abide
