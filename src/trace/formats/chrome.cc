// Chrome's trace events. Each record is one event with its own keys, on the timeline of its thread.
#include <algorithm>

#include "base/numbering.h"
#include "trace/formats/formats.h"
#include "trace/formats/json_objects.h"
#include "trace/pipeline.h"

namespace abide {
namespace {

// By "pid/tid".
using ThreadNames = TextMap<std::string>;

class ChromeParser final : public ObjectsParser {
 public:
  ChromeParser(EventBuilder& builder, Wrapping wrapping, Duration unit, ThreadNames& names)
      : ObjectsParser(builder, wrapping),
        unit_(unit),
        names_(names),
        duration_(builder.find("duration")),
        timeline_id_(builder.wants_every_key() ? nullptr : builder.find("timeline.id")) {}

 private:
  struct Record {
    std::string_view phase, name, ts, dur, pid, tid;
    std::optional<JsonCursor::Mark> args;
  };

  static std::string_view* part_of(Record& record, std::string_view key) {
    if (key.size() > 4) return nullptr;
    if (key == "ph") return &record.phase;
    if (key == "ts") return &record.ts;
    if (key == "name") return &record.name;
    if (key == "pid") return &record.pid;
    if (key == "tid") return &record.tid;
    return key == "dur" ? &record.dur : nullptr;
  }

  void read_object() override {
    const char* begin = json_.position();
    builder_.begin(json_.line());
    Record record;
    json_.members([&](std::string_view key) {
      if (std::string_view* part = part_of(record, key)) *part = json_.peek_text();
      if (key == "args") record.args = json_.mark();
      json_.add(key);
    });
    thread_.assign(record.pid).append(1, '/').append(record.tid);
    if (record.phase == "M") {
      name_thread(record);
      return;
    }
    // Some writers close the array with `{}`, and clang adds totals.
    const bool is_total = record.ts == "0" && record.phase == "X" && record.name.starts_with("Total ");
    if (!is_total && !(record.phase.empty() && record.name.empty())) write(record, json_.since(begin));
  }

  void name_thread(const Record& record) {
    if (record.name != "thread_name" || !record.args || names_.find(thread_) != nullptr) return;
    json_.revisit(*record.args, [&] {
      json_.members([&](std::string_view key) {
        if (key == "name") names_[thread_] = json_.peek_text();
        json_.skip();
      });
    });
  }

  Duration scaled(std::string_view number) const {
    const std::uint64_t whole = parse_digits(number);
    if (whole < static_cast<std::uint64_t>(Duration::max() / unit_))
      return static_cast<Duration::rep>(whole) * unit_;
    if (const auto duration = scale_decimal(number, unit_)) return *duration;
    throw Error("`ts` and `dur` must be numbers of microseconds", {}, "for another unit, give --time-unit");
  }

  // An `E` may leave its name to the `B` that it closes.
  std::string_view name_of(const Record& record) {
    std::string_view name = record.name;
    if (record.phase == "B") open_[thread_].push_back(open_names_.number(name));
    if (auto* open = record.phase == "E" ? open_.find(thread_) : nullptr; open != nullptr && !open->empty()) {
      if (name.empty()) name = open_names_.text(open->back());
      open->pop_back();
    }
    return name.empty() ? "event" : name;
  }

  void write(const Record& record, std::string_view text) {
    if (duration_ != nullptr && !record.dur.empty())
      builder_.add(*duration_, Value::time(scaled(record.dur).count()));
    const std::string_view thread = builder_.arena().copy(thread_);
    if (timeline_id_ != nullptr) builder_.add(*timeline_id_, thread);
    const std::string* name = names_.find(thread);
    builder_.end_as(record.ts.empty() ? Time::min() : Time(scaled(record.ts)), name_of(record),
                    name != nullptr && !name->empty() ? std::string_view(*name) : thread, text);
  }

  Duration unit_;
  ThreadNames& names_;
  const Key* duration_;
  const Key* timeline_id_;
  std::string thread_;
  TextMap<std::vector<std::uint32_t>> open_;
  Numbering open_names_;
};

class Chrome final : public ObjectsFormat {
 public:
  Chrome(Traits traits, Wrapping wrapping, Duration unit)
      : ObjectsFormat(std::move(traits), wrapping), unit_(unit) {}

  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<ChromeParser>(builder, wrapping_, unit_, *names_);
  }
  void preview(const Chunk& chunk) override {
    if (!chunk.text().contains("thread_name")) return;
    Projection nothing;
    Batch batch{chunk};
    const Layout plain;
    ChunkParser(*this, plain, nothing).parse(batch);
  }

 private:
  Duration unit_;
  std::unique_ptr<ThreadNames> names_ = std::make_unique<ThreadNames>();
};

}  // namespace

std::unique_ptr<Format> chrome_format(std::string_view head, const TraceOptions& options) {
  const Duration unit = options.time_unit.value_or(std::chrono::microseconds(1));
  Traits traits{.name = "chrome",
                .own_roles = OwnRoles{"ts", "name", "the thread's name, else pid/tid"},
                .time_unit = unit,
                .unordered = true,
                .sequential = true,
                .names_timelines_late = true,
                .record_bytes = limits::kDocumentBytes};
  Wrapping wrapping = trim(head).starts_with('[') ? Wrapping::OpenArray : Wrapping::None;
  if (const std::size_t key = head.find("\"traceEvents\"");
      wrapping == Wrapping::None && key != std::string_view::npos) {
    wrapping = Wrapping::Member;
    traits.body_offset = std::min(head.find('[', key), head.size());
    traits.body_line =
        static_cast<std::uint64_t>(std::ranges::count(head.substr(0, traits.body_offset), '\n'));
  }
  return std::make_unique<Chrome>(std::move(traits), wrapping, unit);
}

}  // namespace abide
