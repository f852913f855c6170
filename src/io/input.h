// A file or a pipe that can be read from its start more than once.
//
// A trace is read again when it proves unsorted, and for the lines that a report quotes. A pipe is
// therefore copied to an unnamed temporary file as it is read, up to a limit. The copy is not compressed:
// compressing would cost as much as the rest of a check.
#pragma once

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>

#include "base/limits.h"
#include "base/time.h"
#include "io/byte_source.h"

namespace abide {

class Input {
 public:
  // "-" is standard input.
  explicit Input(const std::string& path, std::uint64_t spool_limit = limits::kSpoolBytes);

  const std::string& name() const { return name_; }
  // The name without folders and extensions.
  std::string stem() const;
  Time modified() const { return modified_; }
  // Unknown for a pipe.
  std::optional<std::uint64_t> size() const { return size_; }
  // How far the latest stream has come, in the bytes of the file.
  std::uint64_t offset() const { return offset_; }

  // A stream of the decompressed content. It must not outlive the input.
  std::unique_ptr<ByteSource> open();
  // False once a pipe has outgrown its copy. A new stream then ends where the copy does.
  bool rereadable() const { return spooled_ == piped_; }

 private:
  class Stream;
  struct Close {
    void operator()(std::FILE* file) const;
  };

  std::size_t read_at(std::uint64_t offset, std::span<char> buffer);
  std::size_t read_pipe(std::span<char> buffer);

  std::string name_;
  std::unique_ptr<std::FILE, Close> file_;
  std::optional<std::uint64_t> size_;
  Time modified_;
  std::atomic<std::uint64_t> offset_ = 0;

  std::unique_ptr<std::FILE, Close> spool_;
  std::string head_;  // the first bytes of a pipe, so that a short one needs no temporary file
  std::uint64_t spool_limit_;
  std::uint64_t spooled_ = 0;
  std::uint64_t piped_ = 0;
};

}  // namespace abide
