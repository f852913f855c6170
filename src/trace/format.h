// What a trace format provides: where its records end, and their keys and values.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "trace/batch.h"
#include "trace/builder.h"
#include "trace/traits.h"

namespace abide {

// Each thread has its own.
class RecordParser {
 public:
  virtual ~RecordParser() = default;
  // Returns the number of line breaks in the chunk. An error is about the record that was begun last.
  virtual std::uint64_t parse(const Chunk& chunk) = 0;
};

class Format {
 public:
  explicit Format(Traits traits) : traits_(std::move(traits)) {}
  virtual ~Format() = default;

  const Traits& traits() const { return traits_; }
  // The length of the whole records that start the text.
  virtual std::size_t whole_records(std::string_view text) const { return text.rfind('\n') + 1; }
  virtual std::unique_ptr<RecordParser> parser(EventBuilder& builder) const = 0;
  // A format that names timelines late is shown every chunk first, if timelines are read.
  virtual void preview(const Chunk& /*chunk*/) {}

 private:
  Traits traits_;
};

// Null for text. `head` is the start of the file.
std::unique_ptr<Format> detect_binary_format(std::string_view head, const TraceOptions& options);
// For these two, `head` comes after any byte order mark.
bool is_undecided(std::string_view head);
std::unique_ptr<Format> detect_format(std::string_view head, const std::string& file,
                                      const TraceOptions& options);

}  // namespace abide
