// Cuts a stream into chunks of whole records, which threads can then parse apart.
#pragma once

#include <memory>
#include <string>

#include "io/byte_source.h"
#include "trace/batch.h"
#include "trace/format.h"

namespace abide {

// Fills the chunk with up to `bytes` more bytes, and says whether they all came. Old Macs, and some serial
// consoles, end lines with a `bare_return`, which becomes a line feed.
bool append(Chunk& chunk, ByteSource& source, std::size_t bytes, bool bare_return);

class Chunker {
 public:
  // `offset` is where `source` stands.
  Chunker(std::unique_ptr<ByteSource> source, std::uint64_t offset, const Format& format,
          std::size_t chunk_bytes, bool bare_return);

  bool done() const { return done_; }
  // Whether compressed data broke off. The part of a record before the break is left out.
  bool truncated() const { return source_->truncated(); }
  void next(Chunk& chunk);

 private:
  std::unique_ptr<ByteSource> source_;
  const Format& format_;
  std::size_t chunk_bytes_;
  bool bare_return_;
  std::uint64_t offset_;
  std::string carried_;  // the start of the record that the last chunk did not hold whole
  bool started_ = false;
  bool done_ = false;
};

}  // namespace abide
