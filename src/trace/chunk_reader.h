// Reads a file or a pipe as chunks of whole records. Every format but CTF is read this way.
#pragma once

#include "io/input.h"
#include "trace/pipeline.h"
#include "trace/reader.h"

namespace abide {

class ChunkReader final : public Reader {
 public:
  ChunkReader(const std::string& path, const TraceOptions& options);

  Origin origin() const override { return {input_.name(), input_.stem(), input_.modified()}; }
  const Traits& traits() const override { return format_->traits(); }
  std::optional<double> fraction() const override;
  bool rereadable() const override { return input_.rereadable(); }

  void sample(const Layout& layout, Projection& projection, const Deliver& deliver) override;
  Reading read(const Layout& layout, Projection& projection, const Deliver& deliver) override;
  void reread(const Layout& layout, Projection& projection, const Deliver& deliver) override;

 private:
  // What it takes to find a chunk again.
  struct Extent {
    std::uint64_t offset = 0;
    std::size_t size = 0;
    std::uint64_t events_before = 0;
    std::uint64_t events = 0;
  };

  std::unique_ptr<ByteSource> open_body();
  Chunker open(std::size_t chunk_bytes);
  void find_timeline_names();
  Diagnostic locate(Diagnostic diagnostic, const Chunk& chunk, std::uint64_t lines_before) const;

  const TraceOptions& options_;
  Input input_;
  std::uint64_t body_offset_ = 0;
  bool bare_return_ = false;
  std::unique_ptr<Format> format_;
  std::vector<Extent> extents_;
};

}  // namespace abide
