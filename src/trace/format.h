// What a trace format provides: where its records end, and their keys and values.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "trace/batch.h"
#include "trace/builder.h"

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
  struct Traits {
    std::string name;
    bool by_logger = false;       // its keys may be those of a known logger
    std::size_t body_offset = 0;  // the bytes and lines before the first record
    std::uint64_t body_line = 0;
    std::vector<Diagnostic> warnings;
  };

  explicit Format(Traits traits) : traits_(std::move(traits)) {}
  virtual ~Format() = default;

  const Traits& traits() const { return traits_; }
  // The length of the whole records that start the text.
  virtual std::size_t whole_records(std::string_view text) const { return text.rfind('\n') + 1; }
  virtual std::unique_ptr<RecordParser> parser(EventBuilder& builder) const = 0;
  // Fills in what the format itself says about its stamps.
  virtual void complete(TraceOptions& /*options*/) const {}

 private:
  Traits traits_;
};

// `head` is the start of the file, after any byte order mark.
std::unique_ptr<Format> detect_format(std::string_view head, const std::string& file,
                                      const TraceOptions& options);

}  // namespace abide
