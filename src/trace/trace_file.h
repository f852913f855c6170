// One file of a trace: its format and layout, and its events in file order.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "result/result.h"
#include "trace/reader.h"

namespace abide {

class TraceFile {
 public:
  // Reads the first records, to tell the format and the layout.
  TraceFile(const std::string& path, TraceOptions options);

  const std::string& name() const { return origin_.name; }
  Time modified() const { return origin_.modified; }
  const Reader& reader() const { return *reader_; }
  const Traits& traits() const { return reader_->traits(); }
  const Layout& layout() const { return layout_; }
  // The keys of the first records.
  const std::vector<std::string>& keys() const { return keys_; }

  // The events have their lines and ids. It may be called again, and then starts over.
  void read(Projection& projection, const Deliver& deliver);
  // The latest one.
  const Reading& reading() const { return reading_; }
  // Whether a line is too little to find an event by.
  bool needs_ordinals() const { return traits().decoded || reading_.lines + 1 < reading_.events; }
  // Fills in each event's text and own id, by reading again.
  void quote(std::vector<Evidence*> evidence);

 private:
  Sample sample();

  TraceOptions options_;
  std::unique_ptr<Reader> reader_;
  Reader::Origin origin_;
  Layout layout_;
  std::vector<std::string> keys_;
  Reading reading_;
};

}  // namespace abide
