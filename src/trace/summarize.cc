#include "trace/summarize.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "base/secrets.h"
#include "trace/trace.h"
#include "trace/trace_file.h"

namespace abide {
namespace {

// Messages with numbers in them give a name for each line.
constexpr std::size_t kNames = 10'000;

class Tally {
 public:
  // False if the name is one too many to list.
  bool add(std::string_view name, std::span<const Cell> cells, const Fields& fields) {
    if (names_.entries().size() == kNames && names_.find(name) == nullptr) return false;
    Entry& entry = names_[name];
    ++entry.count;
    for (const Cell& cell : cells) {
      if (cell.field < FieldId::FirstKey) continue;
      const auto [known, is_new] = entry.index.try_emplace(cell.field, entry.attributes.size());
      if (is_new)
        entry.attributes.push_back(
            {fields.key(cell.field), 0, show_value(fields.key(cell.field), cell.value)});
      ++entry.attributes[known->second].count;
    }
    return true;
  }

  std::vector<NameSummary> sorted() const {
    std::vector<NameSummary> names;
    for (const auto& entry : names_.entries()) {
      names.push_back({excerpt(entry->key), entry->value.count, entry->value.attributes});
    }
    std::ranges::stable_sort(names, std::greater(), &NameSummary::count);
    return names;
  }

 private:
  struct Entry {
    std::uint64_t count = 0;
    std::vector<AttributeSummary> attributes;
    absl::flat_hash_map<FieldId, std::size_t> index;
  };
  TextMap<Entry> names_;
};

class Survey {
 public:
  explicit Survey(const Fields& fields) : fields_(fields) {}

  void add(const Event& event) {
    ++summary_.subject.events;
    if (event.stamp == Stamp::Inherited) ++summary_.subject.unparsed;
    if (!names_.add(event[FieldId::Name].text(), event.attributes(), fields_)) ++summary_.under_other_names;
    timelines_.add(event[FieldId::Timeline].text(), {}, fields_);
    seen_.resize(fields_.size());
    for (const Cell& cell : event.attributes()) seen_[static_cast<std::size_t>(cell.field)] = 1;
    if (event.stamp != Stamp::Own) return;
    if (event.time < std::exchange(previous_, event.time)) ++summary_.steps_back;
    first_ = std::min(first_, event.time);
    last_ = std::max(last_, event.time);
  }

  TraceSummary finish(const TraceFile& file, const TraceOptions& options) {
    const Layout& layout = file.layout();
    const bool timed = first_ <= last_;
    const Order order = order_of(file.traits(), options);
    summary_.subject.name = file.name();
    summary_.subject.format = file.traits().name;
    summary_.subject.order = to_string(timed || order == Order::Causal ? order : Order::File);
    summary_.records = file.reading().records;
    if (order == Order::Causal) summary_.steps_back = 0;
    if (timed)
      summary_.time_fields =
          layout.time_is_joined ? std::vector{join(layout.time, " + ")} : present(layout.time);
    if (timed) summary_.clock = layout.clock->describe();
    if (timed && layout.clock->kind() != Clock::Kind::Ticks)
      summary_.length = shifted(last_, -first_.time_since_epoch()).time_since_epoch();
    summary_.name_fields = present(layout.name);
    summary_.timeline_fields = present(layout.timeline);
    if (const auto& own = file.traits().own_roles) {
      if (timed && summary_.time_fields.empty()) summary_.time_fields = {own->time};
      if (summary_.name_fields.empty()) summary_.name_fields = {own->name};
      if (summary_.timeline_fields.empty() && !own->timeline.empty())
        summary_.timeline_fields = {own->timeline};
    }
    summary_.names = names_.sorted();
    summary_.timelines = timelines_.sorted();
    summary_.warnings = file.reading().warnings;
    return summary_;
  }

 private:
  std::vector<std::string> present(std::vector<std::string> keys) const {
    std::erase_if(keys, [&](const std::string& key) {
      return std::ranges::none_of(fields_.interned(), [&](const auto& entry) {
        const auto field = static_cast<std::size_t>(entry->value);
        return entry->key == key && field < seen_.size() && seen_[field] != 0;
      });
    });
    return keys;
  }

  const Fields& fields_;
  TraceSummary summary_;
  Tally names_;
  Tally timelines_;
  std::vector<char> seen_;
  Time previous_ = Time::min();
  Time first_ = Time::max();
  Time last_ = Time::min();
};

}  // namespace

TraceSummary summarize_trace(const std::string& path, const TraceOptions& options) {
  TraceFile file(path, options);
  Projection projection{.every_key = true};
  projection.fields.timeline();
  Survey survey(projection.fields);
  file.read(projection, [&](std::span<Event> events) {
    for (const Event& event : events) survey.add(event);
  });
  return survey.finish(file, options);
}

}  // namespace abide
