#include "trace/trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/secrets.h"
#include "trace/causal/causes.h"
#include "trace/sequencer.h"
#include "trace/trace_file.h"

namespace abide {
namespace {

Clock::Kind clock_kind(const std::unique_ptr<TraceFile>& file) { return file->layout().clock->kind(); }

bool has_spans(const std::unique_ptr<TraceFile>& file) { return file->traits().has_spans; }

bool may_reboot(const std::unique_ptr<TraceFile>& file, const TraceOptions& options) {
  return !options.order && !file->traits().unordered && clock_kind(file) != Clock::Kind::Calendar;
}

std::string where(const Place& place) { return fmt::format("{}:{}", place.file, place.line); }

}  // namespace

Order order_of(const Traits& traits, const TraceOptions& options) {
  if (!options.links.empty() && options.order.value_or(Order::Causal) != Order::Causal)
    throw Error(fmt::format("--link orders by cause, and cannot be combined with --order {}",
                            to_string(*options.order)));
  const bool by_cause = traits.has_spans || traits.has_clocks || !options.links.empty();
  return options.order.value_or(by_cause ? Order::Causal : Order::Time);
}

Trace::Trace(std::span<const std::string> paths, TraceOptions options) : options_(std::move(options)) {
  if (paths.size() > UINT16_MAX)
    throw Error(fmt::format("at most {} files can be merged", grouped(UINT16_MAX)));
  std::vector<std::string> formats;
  for (const std::string& path : paths) {
    const TraceFile& file = *files_.emplace_back(std::make_unique<TraceFile>(path, options_));
    facts_.files.push_back(file.name());
    facts_.decoded.push_back(file.traits().decoded);
    std::ranges::copy(file.keys(), std::back_inserter(facts_.keys));
    if (std::ranges::find(formats, file.traits().name) == formats.end())
      formats.push_back(file.traits().name);
    order_ = std::max(order_, order_of(file.traits(), options_));
    for (const auto* keys : {&file.layout().time, &file.layout().name}) {
      const auto taken = std::ranges::find_first_of(*keys, file.keys());
      if (taken != keys->end()) facts_.role_keys.push_back(*taken);
    }
  }
  facts_.tick = files_[0]->layout().clock->tick();
  facts_.is_hwut = formats == std::vector<std::string>{"hwut"};
  if (!options_.dbc_files.empty() && std::ranges::count(formats, "candump") == 0)
    throw Error(fmt::format("--dbc decodes the frames of candump, and this is {}", formats[0]),
                {facts_.files[0]});
  std::ranges::sort(facts_.keys);
  facts_.keys.erase(std::ranges::unique(facts_.keys).begin(), facts_.keys.end());
  facts_.name = join(facts_.files, " + ");
  subject_ = {.name = facts_.name, .format = join(formats, " + ")};
}

Trace::~Trace() = default;

// In causal order, the clocks of two files meet only where a spec compares times.
void Trace::require_unit(const Needs& needs) const {
  const bool merges_by_time = files_.size() > 1 && order_ == Order::Time;
  for (const auto& file : files_) {
    if (clock_kind(file) == Clock::Kind::Ticks && (needs.unit || merges_by_time)) {
      throw Error(
          fmt::format("the times{} are plain numbers, and {}",
                      file->layout().time.empty() ? "" : " in `" + file->layout().time[0] + "`",
                      needs.unit ? where(*needs.unit) + " uses a duration" : "files are merged by time"),
          {file->name()}, "give their unit with --time-unit s, ms, us or ns");
    }
    if ((merges_by_time || (order_ == Order::Causal && needs.times)) &&
        clock_kind(file) != clock_kind(files_[0])) {
      throw Error(fmt::format("it has {}, and cannot be merged with {}", file->layout().clock->describe(),
                              files_[0]->name()),
                  {file->name()});
    }
  }
}

std::optional<Time> Trace::end_time() const {
  if (options_.end_time.empty()) return std::nullopt;
  Clock own = *files_[0]->layout().clock;
  Clock common({}, {}, files_[0]->modified());
  for (Clock* clock : {&own, &common}) {
    if (const Time time = clock->read(options_.end_time); time != Clock::kUnreadable) return time;
  }
  throw Error(fmt::format("--end-time: `{}` is not a time", options_.end_time), {},
              "write it as the trace writes its times");
}

void Trace::play(const Needs& needs, Consumer& consumer, const ProgressListener& listener) {
  if (!needs.causes && !options_.order && options_.links.empty()) order_ = Order::Time;
  require_unit(needs);
  warnings_.clear();
  if (order_ == Order::Causal || std::ranges::any_of(files_, has_spans)) {
    record(needs, consumer, listener);
    return;
  }
  const auto run = [&](bool holds_events) {
    Projection projection{needs.fields};
    Sequencer sequencer(settings(projection, holds_events), consumer);
    read(needs, projection, sequencer, listener);
    sequencer.finish();
  };
  try {
    run(files_.size() > 1 && order_ == Order::Time);
  } catch (const Unsorted& unsorted) {
    if (!files_[0]->reader().rereadable()) {
      throw Error("the time steps back here, and too much of the pipe has passed to sort it",
                  {files_[0]->name(), unsorted.line},
                  "save the trace to a file, or keep its order with --order file");
    }
    consumer.restart();
    run(true);
  }
}

// The trace is read again if it describes senders by keys that its first records did not have.
void Trace::record(const Needs& needs, Consumer& consumer, const ProgressListener& listener) {
  std::vector<Causes::File> files;
  files.reserve(files_.size());
  for (const auto& file : files_)
    files.push_back({*file->layout().clock, file->traits().has_clocks && order_ == Order::Causal,
                     may_reboot(file, options_)});
  const bool interacts = options_.order == Order::Causal || !options_.links.empty();
  Interactions interactions;
  for (const std::string& key : facts_.keys) interactions.note_key(key);
  while (true) {
    Projection projection{needs.fields};
    if (interacts) projection.on_unwanted = [&](std::string_view key) { interactions.note_key(key); };
    Causes causes(needs, facts_, files, std::ranges::any_of(files_, has_spans),
                  interacts ? &interactions : nullptr, projection.fields);
    SequencerSettings recording = settings(projection, true);
    recording.causes = &causes;
    causes.kept.resize(projection.fields.size());
    Sequencer sequencer(recording, consumer);
    read(needs, projection, sequencer, listener);
    if (!interacts || !interactions.met_new_keys()) {
      sequencer.finish();
      subject_.gaps = causes.gaps;
      warnings_ = std::move(causes.warnings);
      return;
    }
    if (!std::ranges::all_of(files_, [](const auto& file) { return file->reader().rereadable(); }))
      throw Error("too much of the pipe has passed to read its interactions again", {facts_.name},
                  "save the trace to a file");
  }
}

SequencerSettings Trace::settings(Projection& projection, bool holds_events) const {
  SequencerSettings settings{.order = order_,
                             .holds_events = holds_events,
                             .refuses_steps_back = may_reboot(files_[0], options_),
                             .segment_by_secret = is_secret_key(options_.segment_by),
                             .segment_at = !options_.segment_at.empty(),
                             .end = end_time()};
  if (!options_.segment_by.empty()) settings.segment_by = projection.fields.intern(options_.segment_by);
  return settings;
}

void Trace::read(const Needs& needs, Projection& projection, Sequencer& sequencer,
                 const ProgressListener& listener) {
  const Sequencer::Totals& totals = sequencer.totals();
  const bool merges_by_time = files_.size() > 1 && order_ == Order::Time;
  for (std::size_t i = 0; i < files_.size(); ++i) {
    TraceFile& file = *files_[i];
    const Sequencer::Totals before = totals;
    sequencer.start_file(static_cast<std::uint16_t>(i), file.name());
    file.read(projection, [&](std::span<Event> events) {
      sequencer.push(events);
      if (listener) listener({file.name(), totals.events, file.reader().fraction()});
    });
    sequencer.reach(file.reading().reached);
    const std::uint64_t events = totals.events - before.events;
    if (events > 0 && totals.unparsed - before.unparsed == events)
      throw Error("the pattern matches no line", {file.name()},
                  "see how a file is read with `abide inspect`");
    if (events > 0 && totals.timed == before.timed && (needs.times || merges_by_time)) {
      throw Error(fmt::format("no record has a time, and {}",
                              needs.times ? where(*needs.times) + " needs one" : "files are merged by time"),
                  {file.name()},
                  "name the field with --time FIELD. " + suggest("", file.keys(), "The fields are"));
    }
  }
  subject_.order = to_string(totals.timed > 0 || order_ == Order::Causal ? order_ : Order::File);
  subject_.events = totals.events;
  subject_.unparsed = totals.unparsed;
}

std::vector<Diagnostic> Trace::warnings() const {
  std::vector<Diagnostic> warnings;
  for (const auto& file : files_) std::ranges::copy(file->reading().warnings, std::back_inserter(warnings));
  std::ranges::copy(warnings_, std::back_inserter(warnings));
  return warnings;
}

// Pending windows lie at the end, and quoting them would decompress a whole trace again. But a span is known
// by its id, which comes with the quote.
void Trace::quote(const std::vector<Evidence*>& evidence, const std::vector<Evidence*>& pending) {
  for (const auto& file : files_) {
    std::vector<Evidence*> quoted;
    for (const auto* list : {&evidence, &pending}) {
      for (Evidence* item : *list) {
        if (item->file != file->name()) continue;
        item->by_ordinal = file->needs_ordinals();
        if (list == &evidence || has_spans(file)) quoted.push_back(item);
      }
    }
    file->quote(std::move(quoted));
  }
}

}  // namespace abide
