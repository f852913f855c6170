// Gets the events out of a file or a folder, in the order in which they are stored.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "trace/builder.h"
#include "trace/traits.h"

namespace abide {

using Deliver = std::function<void(std::span<Event>)>;

// What one pass over a file came to.
struct Reading {
  std::uint64_t lines = 0;
  std::uint64_t events = 0;
  std::uint64_t records = 0;
  std::uint64_t named_keys_seen = 0;
  Time reached = Time::min();
  Remarks remarks;
  std::vector<Diagnostic> warnings;

  // Adds up a batch, and gives its events their lines and ids.
  void count(Batch& batch);
};

class Reader {
 public:
  struct Origin {
    std::string name;
    std::string stem;  // without folders and extensions
    Time modified;
  };

  virtual ~Reader() = default;

  virtual Origin origin() const = 0;
  virtual const Traits& traits() const = 0;
  // How much the latest pass has read, if that is known.
  virtual std::optional<double> fraction() const { return std::nullopt; }
  virtual bool rereadable() const { return true; }

  // Delivers the first events. A malformed record ends them, and is reported when all are read.
  virtual void sample(const Layout& layout, Projection& projection, const Deliver& deliver) = 0;
  virtual Reading read(const Layout& layout, Projection& projection, const Deliver& deliver) = 0;
  // After `read`: delivers at least the events that the projection quotes, as far as they can be read again.
  virtual void reread(const Layout& layout, Projection& projection, const Deliver& deliver) = 0;
};

// Tells the format, unless the options name it.
std::unique_ptr<Reader> open_reader(const std::string& path, const TraceOptions& options);

}  // namespace abide
