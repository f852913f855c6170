// Parses chunks on several threads, and hands them on in file order.
//
// The calling thread delivers every batch, so the engines' memory stays in one core's cache. It parses a
// chunk itself only when the next batch is not ready.
#pragma once

#include <functional>

#include "trace/chunker.h"

namespace abide {

// One thread's means of parsing.
class ChunkParser {
 public:
  ChunkParser(const Format& format, const Layout& layout, Projection& projection)
      : builder_(layout, projection), parser_(format.parser(builder_)) {}

  // The events before a malformed record are kept.
  void parse(Batch& batch);

 private:
  EventBuilder builder_;
  std::unique_ptr<RecordParser> parser_;
};

using ParserFactory = std::function<std::unique_ptr<ChunkParser>()>;

// The first exception in file order ends the run.
void run_pipeline(Chunker& chunker, unsigned threads, const ParserFactory& make_parser,
                  const std::function<void(Batch&)>& deliver);

}  // namespace abide
