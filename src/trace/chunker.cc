#include "trace/chunker.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"

namespace abide {
namespace {

// The text lies as its bytes do in the file's pages, modulo a cache line. Some processors copy five times
// as fast then.
void make_room(Chunk& chunk, std::size_t size) {
  constexpr std::size_t kLine = 64;
  if (chunk.bytes.size() < size + kLine + Chunk::kPadding)
    chunk.bytes.resize(size + (size / 16) + kLine + Chunk::kPadding);
  const std::size_t start = (chunk.offset - reinterpret_cast<std::uintptr_t>(chunk.bytes.data())) % kLine;
  if (start != chunk.start) std::memmove(chunk.bytes.data() + start, chunk.data(), chunk.size);
  chunk.start = start;
}

}  // namespace

bool append(Chunk& chunk, ByteSource& source, std::size_t bytes, bool bare_return) {
  make_room(chunk, chunk.size + bytes);
  const std::span<char> room = {chunk.data() + chunk.size, bytes};
  const std::size_t count = source.read(room);
  if (bare_return) std::ranges::replace(room.first(count), '\r', '\n');
  chunk.size += count;
  chunk.data()[chunk.size] = '\0';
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
  chunk.size = 0;
  chunk.offset = offset_;
  make_room(chunk, carried_.size());
  chunk.size = carried_.copy(chunk.data(), carried_.size());
  chunk.first = !std::exchange(started_, true);
  // Nothing more is read after an error.
  done_ = true;
  std::size_t whole = 0;
  for (chunk.last = false; whole == 0 && !chunk.last;) {
    if (const std::size_t most = format_.traits().record_bytes; chunk.size > most) {
      throw Error(fmt::format("a record may have at most {} MiB, and the one at byte {} has more",
                              grouped(most >> 20), offset_),
                  {.line = 1},
                  "if the records are shorter, look for a quote or a brace that is never closed");
    }
    chunk.last = !append(chunk, *source_, std::max(chunk_bytes_, chunk.size / 2), bare_return_);
    // A decoded format can use the part of a record that is there.
    whole = chunk.last && (!truncated() || format_.traits().decoded) ? chunk.size
                                                                     : format_.whole_records(chunk.text());
  }
  carried_ = chunk.text().substr(whole);
  chunk.size = whole;
  chunk.data()[whole] = '\0';
  offset_ += whole;
  done_ = chunk.last;
}

}  // namespace abide
