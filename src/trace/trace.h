// A trace: one file, or several that are merged. It plays its events to a consumer, in order.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "trace/facts.h"
#include "trace/sink.h"

namespace abide {

class Sequencer;
class TraceFile;

// What the specs need of a trace.
struct Needs {
  Fields fields;
  std::optional<Place> times;  // the first place that needs timestamps
  std::optional<Place> unit;   // the first that compares them with a duration
};

struct Progress {
  std::string_view file;
  std::uint64_t events = 0;
  std::optional<double> fraction;  // unknown for a pipe
};
using ProgressListener = std::function<void(const Progress&)>;

class Trace {
 public:
  Trace(std::span<const std::string> paths, TraceOptions options);
  ~Trace();

  // Throws if the trace is malformed, or lacks what is needed.
  void play(const Needs& needs, Consumer& consumer, const ProgressListener& listener = {});

  // Its counts are those of the latest play.
  const Subject& subject() const { return subject_; }
  std::vector<Diagnostic> warnings() const;
  TraceFacts facts() const;
  // Fills in the text of each event's record.
  void quote(const std::vector<Evidence*>& evidence);

 private:
  void require_unit(const Needs& needs) const;
  void run(const Needs& needs, Consumer& consumer, const ProgressListener& listener, bool holds_events);
  std::optional<Time> end_time() const;

  TraceOptions options_;
  std::vector<std::unique_ptr<TraceFile>> files_;
  std::vector<std::string> names_;
  Subject subject_;
};

}  // namespace abide
