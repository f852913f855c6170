// One file of a trace: its format and layout, and its events in file order.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/input.h"
#include "result/result.h"
#include "trace/pipeline.h"

namespace abide {

class TraceFile {
 public:
  // Reads the first records, to tell the format and the layout.
  TraceFile(const std::string& path, TraceOptions options);

  const Input& input() const { return input_; }
  const Format& format() const { return *format_; }
  const Layout& layout() const { return layout_; }
  // The keys of the first records.
  const std::vector<std::string>& keys() const { return keys_; }

  // The events have their lines and ids. It may be called again, and then starts over.
  void read(Projection& projection, const std::function<void(std::span<Event>)>& deliver);
  // Of the latest reading.
  const std::vector<Diagnostic>& warnings() const { return warnings_; }
  // Fills in the text of each event's record, by reading again only the chunks that hold them.
  void quote(std::vector<Evidence*> evidence);

 private:
  // What it takes to find a chunk again.
  struct Extent {
    std::uint64_t offset = 0;
    std::size_t size = 0;
    std::uint64_t events_before = 0;
  };
  struct Reading {
    std::uint64_t lines = 0;
    std::uint64_t events = 0;
    std::uint64_t named_keys_seen = 0;
    std::optional<Diagnostic> cut;
  };

  Chunker open(std::size_t chunk_bytes);
  Sample sample();
  void accept(Batch& batch, Reading& reading);
  void conclude(const Reading& reading, bool truncated);
  Diagnostic locate(Diagnostic diagnostic, const Chunk& chunk, std::uint64_t lines_before) const;

  TraceOptions options_;
  Input input_;
  std::uint64_t body_offset_ = 0;
  bool bare_return_ = false;
  std::unique_ptr<Format> format_;
  Layout layout_;
  std::vector<std::string> keys_;
  std::vector<Extent> extents_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace abide
