#include "trace/trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/secrets.h"
#include "trace/sequencer.h"
#include "trace/trace_file.h"

namespace abide {
namespace {

Clock::Kind clock_kind(const std::unique_ptr<TraceFile>& file) { return file->layout().clock->kind(); }

std::string where(const Place& place) { return fmt::format("{}:{}", place.file, place.line); }

std::optional<double> fraction_read(const Input& input) {
  if (!input.size()) return std::nullopt;
  return static_cast<double>(input.offset()) / static_cast<double>(*input.size());
}

}  // namespace

Trace::Trace(std::span<const std::string> paths, TraceOptions options) : options_(std::move(options)) {
  if (paths.size() > UINT16_MAX)
    throw Error(fmt::format("at most {} files can be merged", grouped(UINT16_MAX)));
  std::vector<std::string> formats;
  for (const std::string& path : paths) {
    files_.push_back(std::make_unique<TraceFile>(path, options_));
    names_.push_back(files_.back()->input().name());
    const std::string& format = files_.back()->format().traits().name;
    if (std::ranges::find(formats, format) == formats.end()) formats.push_back(format);
  }
  subject_ = {.name = join(names_, " + "), .format = join(formats, " + ")};
}

Trace::~Trace() = default;

void Trace::require_unit(const Needs& needs) const {
  const bool merges_by_time = files_.size() > 1 && options_.order != Order::File;
  for (const auto& file : files_) {
    if (clock_kind(file) == Clock::Kind::Ticks && (needs.unit || merges_by_time)) {
      throw Error(
          fmt::format("the times in `{}` are plain numbers, and {}", file->layout().time[0],
                      needs.unit ? where(*needs.unit) + " uses a duration" : "files are merged by time"),
          {file->input().name()}, "give their unit with --time-unit s, ms, us or ns");
    }
    if (merges_by_time && clock_kind(file) != clock_kind(files_[0])) {
      throw Error(
          fmt::format("it has {}, and cannot be merged with {}", file->layout().clock->describe(), names_[0]),
          {file->input().name()});
    }
  }
}

std::optional<Time> Trace::end_time() const {
  if (options_.end_time.empty()) return std::nullopt;
  Clock own = *files_[0]->layout().clock;
  Clock common({}, {}, files_[0]->input().modified());
  for (Clock* clock : {&own, &common}) {
    if (const Time time = clock->read(options_.end_time); time != Clock::kUnreadable) return time;
  }
  throw Error(fmt::format("--end-time: `{}` is not a time", options_.end_time), {},
              "write it as the trace writes its times");
}

void Trace::play(const Needs& needs, Consumer& consumer, const ProgressListener& listener) {
  require_unit(needs);
  try {
    run(needs, consumer, listener, files_.size() > 1 && options_.order != Order::File);
  } catch (const Unsorted& unsorted) {
    if (!files_[0]->input().rereadable()) {
      throw Error("the time steps back here, and too much of the pipe has passed to sort it",
                  {names_[0], unsorted.line},
                  "save the trace to a file, or keep its order with --order file");
    }
    consumer.restart();
    run(needs, consumer, listener, true);
  }
}

void Trace::run(const Needs& needs, Consumer& consumer, const ProgressListener& listener, bool holds_events) {
  Projection projection{needs.fields};
  Sequencer::Settings settings{
      .order = options_.order.value_or(Order::Time),
      .holds_events = holds_events,
      .refuses_steps_back = !options_.order && clock_kind(files_[0]) != Clock::Kind::Calendar,
      .segment_by_secret = is_secret_key(options_.segment_by),
      .segment_at = !options_.segment_at.empty(),
      .end = end_time()};
  if (!options_.segment_by.empty()) settings.segment_by = projection.fields.intern(options_.segment_by);
  Sequencer sequencer(settings, consumer);
  const Sequencer::Totals& totals = sequencer.totals();
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const Sequencer::Totals before = totals;
    sequencer.start_file(static_cast<std::uint16_t>(i), names_[i]);
    files_[i]->read(projection, [&](std::span<Event> events) {
      sequencer.push(events);
      if (listener) listener({names_[i], totals.events, fraction_read(files_[i]->input())});
    });
    const std::uint64_t events = totals.events - before.events;
    if (events > 0 && totals.unparsed - before.unparsed == events) {
      throw Error("the pattern matches no line", {names_[i]}, "see how a file is read with `abide inspect`");
    }
    if (events > 0 && totals.timed == before.timed && (needs.times || (holds_events && files_.size() > 1))) {
      throw Error(fmt::format("no record has a time, and {}",
                              needs.times ? where(*needs.times) + " needs one" : "files are merged by time"),
                  {names_[i]},
                  "name the field with --time FIELD. " + suggest("", files_[i]->keys(), "The fields are"));
    }
  }
  sequencer.finish();
  subject_.order = to_string(totals.timed > 0 ? settings.order : Order::File);
  subject_.events = totals.events;
  subject_.unparsed = totals.unparsed;
}

std::vector<Diagnostic> Trace::warnings() const {
  std::vector<Diagnostic> warnings;
  for (const auto& file : files_) std::ranges::copy(file->warnings(), std::back_inserter(warnings));
  return warnings;
}

TraceFacts Trace::facts() const {
  std::vector<std::string> keys;
  for (const auto& file : files_) std::ranges::copy(file->keys(), std::back_inserter(keys));
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  return {subject_.name, names_, keys};
}

void Trace::quote(const std::vector<Evidence*>& evidence) {
  for (const auto& file : files_) {
    std::vector<Evidence*> own;
    std::ranges::copy_if(evidence, std::back_inserter(own),
                         [&](const Evidence* item) { return item->file == file->input().name(); });
    file->quote(std::move(own));
  }
}

}  // namespace abide
