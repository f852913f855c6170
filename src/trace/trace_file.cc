#include "trace/trace_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/secrets.h"

namespace abide {
namespace {

// Gives the file's name to an error that has no place yet.
template <class Action>
void in_file(const std::string& file, Action action) {
  try {
    action();
  } catch (const Error& error) {
    Diagnostic diagnostic = error.diagnostic();
    if (diagnostic.place.file.empty()) diagnostic.place.file = file;
    throw Error(diagnostic);
  }
}

// For a record that cannot be shown as it stands: "name@timeline key=value ...".
std::string describe(const Event& event, const Fields& fields) {
  std::string text = fmt::format("{}@{}", event[FieldId::Name].text(), event[FieldId::Timeline].text());
  for (const Cell& cell : event.attributes()) {
    const std::string& key = fields.key(cell.field);
    if (cell.field >= FieldId::FirstKey && key != "span_id")
      text += fmt::format(" {}={}", key, show_value(key, cell.value));
  }
  return excerpt(text);
}

}  // namespace

TraceFile::TraceFile(const std::string& path, TraceOptions options) : options_(std::move(options)) {
  in_file(path == "-" ? "stdin" : path, [&] {
    reader_ = open_reader(path, options_);
    origin_ = reader_->origin();
    if (!options_.time_unit) options_.time_unit = traits().time_unit;
    layout_ = choose_layout(options_, sample(), traits(), origin_.modified);
    layout_.default_timeline = origin_.stem;
  });
}

Sample TraceFile::sample() {
  Projection projection{.every_key = true};
  Sample sample;
  reader_->sample(plain_layout(options_), projection, [&](std::span<Event> events) {
    for (const Event& event : events) {
      if (event.stamp == Stamp::Own && !sample.own_time) sample.own_time = event.time;
      for (const Cell& cell : event.attributes()) {
        if (cell.field < FieldId::FirstKey || to_string(cell.value).empty()) continue;
        sample[projection.fields.key(cell.field)].emplace_back(trim(to_string(cell.value)));
      }
    }
  });
  for (const auto& [key, values] : sample) keys_.push_back(key);
  return sample;
}

void TraceFile::read(Projection& projection, const Deliver& deliver) {
  in_file(name(), [&] { reading_ = reader_->read(layout_, projection, deliver); });
  for (std::size_t i = 0; i < layout_.named_keys.size() && reading_.events > 0; ++i) {
    if ((reading_.named_keys_seen >> i & 1) != 0) continue;
    const auto& [key, option] = layout_.named_keys[i];
    throw Error(fmt::format("no record has the field `{}` that {} names", key, option), {name()},
                suggest(key, keys_, "the fields are"));
  }
  for (const auto& [remark, times] : reading_.remarks)
    reading_.warnings.push_back({fmt::format("{}: {}", remark, grouped(times)), {name()}});
}

void TraceFile::quote(std::vector<Evidence*> evidence) {
  if (evidence.empty()) return;
  std::ranges::sort(evidence, {}, &Evidence::event);
  Projection projection{.every_key = traits().decoded};
  for (const Evidence* item : evidence) projection.quoted.push_back(static_cast<EventId>(item->event));
  const FieldId own_id = projection.fields.intern(traits().has_spans ? "span_id" : "id");
  const bool shows_id = traits().has_spans || (traits().own_roles && !traits().decoded && needs_ordinals());
  if (traits().decoded) projection.fields.timeline();
  const Layout plain{.default_timeline = origin_.stem};
  auto item = evidence.begin();
  reader_->reread(plain, projection, [&](std::span<Event> events) {
    for (const Event& event : events) {
      for (; item != evidence.end() && static_cast<EventId>((*item)->event) == event.id; ++item) {
        (*item)->text =
            traits().decoded ? describe(event, projection.fields) : excerpt(event[FieldId::Record].text());
        if (shows_id && event[own_id].defined()) (*item)->id = excerpt(to_string(event[own_id]));
      }
    }
  });
}

}  // namespace abide
