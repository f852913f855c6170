#include "trace/chunker.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"

namespace abide {
namespace {

void make_room(Chunk& chunk, std::size_t size) {
  if (chunk.bytes.size() < size + Chunk::kPadding) chunk.bytes.resize(size + (size / 16) + Chunk::kPadding);
}

}  // namespace

bool append(Chunk& chunk, ByteSource& source, std::size_t bytes, bool bare_return) {
  make_room(chunk, chunk.size + bytes);
  const std::span<char> room = std::span(chunk.bytes).subspan(chunk.size, bytes);
  const std::size_t count = source.read(room);
  if (bare_return) std::ranges::replace(room.first(count), '\r', '\n');
  chunk.size += count;
  chunk.bytes[chunk.size] = '\0';
  return count == bytes;
}

Chunker::Chunker(std::unique_ptr<ByteSource> source, std::uint64_t offset, const Format& format,
                 std::size_t chunk_bytes, bool bare_return)
    : source_(std::move(source)),
      format_(format),
      chunk_bytes_(chunk_bytes),
      bare_return_(bare_return),
      offset_(offset) {}

void Chunker::next(Chunk& chunk) {
  make_room(chunk, carried_.size());
  chunk.size = carried_.copy(chunk.bytes.data(), carried_.size());
  chunk.offset = offset_;
  chunk.first = !std::exchange(started_, true);
  // Nothing more is read after an error.
  done_ = true;
  std::size_t whole = 0;
  for (chunk.last = false; whole == 0 && !chunk.last;) {
    if (chunk.size > limits::kRecordBytes) {
      throw Error(fmt::format("a record may have at most {} MiB", limits::kRecordBytes >> 20), {.line = 1},
                  "if the records are shorter, look for a quote or a brace that is never closed");
    }
    chunk.last = !append(chunk, *source_, std::max(chunk_bytes_, chunk.size / 2), bare_return_);
    whole = chunk.last && !truncated() ? chunk.size : format_.whole_records(chunk.text());
  }
  carried_ = chunk.text().substr(whole);
  chunk.size = whole;
  chunk.bytes[whole] = '\0';
  offset_ += whole;
  done_ = chunk.last;
}

}  // namespace abide
