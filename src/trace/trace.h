// A trace: one file, or several that are merged. It plays its events to a consumer, in order.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "trace/needs.h"
#include "trace/traits.h"

namespace abide {

class Sequencer;
class TraceFile;
struct Projection;
struct SequencerSettings;

Order order_of(const Traits& traits, const TraceOptions& options);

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
  const TraceFacts& facts() const { return facts_; }
  // Fills in how each event is found, and the text of its record. For the `pending` ones that is not always
  // done.
  void quote(const std::vector<Evidence*>& evidence, const std::vector<Evidence*>& pending = {});

 private:
  void require_unit(const Needs& needs) const;
  void record(const Needs& needs, Consumer& consumer, const ProgressListener& listener);
  SequencerSettings settings(Projection& projection, bool holds_events) const;
  void read(const Needs& needs, Projection& projection, Sequencer& sequencer,
            const ProgressListener& listener);
  std::optional<Time> end_time() const;

  TraceOptions options_;
  std::vector<std::unique_ptr<TraceFile>> files_;
  Order order_ = Order::Time;
  TraceFacts facts_;
  Subject subject_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace abide
