#include "trace/builder.h"

#include <fmt/core.h>

#include <algorithm>

namespace abide {
namespace {

// An object keyed by ids has no end of keys.
constexpr std::size_t kLearnedKeys = 20'000;
constexpr std::size_t kNamedKeys = 64;

Key::Rank rank(std::size_t index) {
  return static_cast<Key::Rank>(std::min<std::size_t>(index, Key::kNoRank - 2));
}

}  // namespace

EventBuilder::EventBuilder(const Layout& layout, Projection& projection)
    : layout_(layout),
      projection_(projection),
      clock_(layout.clock),
      learns_(projection.every_key || projection.on_unwanted) {
  for (const auto& entry : projection.fields.interned()) declare(entry->key).field = entry->value;
  for (std::size_t i = 0; i < layout.time.size(); ++i) {
    declare(layout.time[i]).ranks[Key::Time] = rank(i);
    declare(layout.time[i]).is_special = layout.time_is_joined;
  }
  for (std::size_t i = 0; i < layout.name.size(); ++i) declare(layout.name[i]).ranks[Key::Name] = rank(i);
  for (std::size_t i = 0; i < layout.timeline.size() && projection.fields.reads_timeline(); ++i) {
    declare(layout.timeline[i]).ranks[Key::Timeline] = rank(i);
  }
  if (layout.named_keys.size() > kNamedKeys)
    throw Error(fmt::format("options may name at most {} fields", kNamedKeys));
  for (std::size_t i = 0; i < layout.named_keys.size(); ++i) {
    declare(layout.named_keys[i].key).named_bits |= std::uint64_t{1} << i;
    declare(layout.named_keys[i].key).is_special = true;
  }
  for (const Extract& extract : layout.extracts) {
    declare(extract.field).extracts.push_back(extractors_.size());
    declare(extract.field).is_special = true;
    extractors_.push_back({Regex(extract.pattern, "--extract")});
    if (extractors_.back().regex.named_groups().empty()) {
      throw Error("the pattern of --extract has no named group", {},
                  R"(name what to keep, as in (?<order>\d+))");
    }
  }
  if (!layout.segment_at.empty()) segment_at_.emplace(layout.segment_at, "--segment-at");
  if (layout.time_is_joined) time_parts_.resize(layout.time.size());
  has_specials_ = layout.time_is_joined || !extractors_.empty();
  has_extras_ = quotes() || projection.fields.reads_timeline() || segment_at_;
  for (const auto& entry : keys()) {
    Key& key = entry->value;
    const auto roles = Key::kRoles - std::ranges::count(key.ranks, Key::kNoRank);
    key.is_special = key.is_special || roles > 1;
    if (roles == 1 && !key.is_special)
      key.only_role = static_cast<Key::Role>(std::ranges::min_element(key.ranks) - key.ranks.begin());
  }
  for (std::size_t i = 0; projection.every_key && i < keys().size(); ++i) learn(keys()[i]->key);
}

Key& EventBuilder::entry(std::string_view key) {
  if (!key.empty()) shapes_[static_cast<unsigned char>(key[0])] |= shape_bit(key);
  return keys_[key];
}

Key& EventBuilder::declare(std::string_view key) {
  for (std::size_t dot = key.find('.'); dot != std::string_view::npos; dot = key.find('.', dot + 1)) {
    entry(key.substr(0, dot)).is_parent = true;
  }
  return entry(key);
}

const Key* EventBuilder::learn(std::string_view key) {
  if (projection_.on_unwanted) projection_.on_unwanted(key);
  if (!projection_.every_key || projection_.fields.size() > kLearnedKeys) return nullptr;
  Key& learned = entry(key);
  learned.field = projection_.fields.intern(key);
  learned.is_parent = true;
  return &learned;
}

void EventBuilder::start(Batch& batch) {
  batch_ = &batch;
  batch.events.clear();

  batch.arena.clear();
  batch.lines = batch.inner_events = batch.named_keys_seen = 0;
  batch.remarks.clear();
  batch.reached = Time::min();
  batch.malformed.reset();
  first_cell_ = next_cell_ = end_cell_ = nullptr;
}

// The cells of one record must be neighbours, so those that it has move along.
void EventBuilder::grow_cells() {
  const auto held = static_cast<std::size_t>(next_cell_ - first_cell_);
  const std::size_t room = (2 * held) + 512;
  auto* cells = static_cast<Cell*>(arena().allocate(room * sizeof(Cell)));
  next_cell_ = std::uninitialized_copy(first_cell_, next_cell_, cells);
  first_cell_ = cells;
  end_cell_ = cells + room;
}

Value EventBuilder::unusual_value(std::string_view text, Token token) const {
  if (token == Token::Boolean) return Value::boolean(text == "true");
  return projection_.every_key ? Value::text(text) : written_number(text);
}

bool EventBuilder::is_quoted() const {
  return std::ranges::binary_search(projection_.quoted,
                                    static_cast<EventId>(batch_->events_before + batch_->events.size() + 1));
}

void EventBuilder::add_role(const Key& key, Value value) {
  add_special(key, value.is_text() ? value.text() : arena().copy(to_string(value)));
}

void EventBuilder::clear_specials() {
  std::ranges::fill(time_parts_, std::string_view());
  for (Extractor& extractor : extractors_) extractor.subject.reset();
}

void EventBuilder::add_special(const Key& key, std::string_view text) {
  batch_->named_keys_seen |= key.named_bits;
  for (std::size_t role = 0; role < Key::kRoles && !text.empty(); ++role)
    choices_[role].offer(key.ranks[role], text);
  if (key.ranks[Key::Time] < time_parts_.size()) time_parts_[key.ranks[Key::Time]] = text;
  for (const std::size_t extract : key.extracts) extractors_[extract].subject = text;
}

// An extract may read what an earlier one found.
void EventBuilder::apply_specials() {
  for (Extractor& extractor : extractors_) {
    if (!extractor.subject || !extractor.regex.search(*extractor.subject)) continue;
    for (const Regex::Group& group : extractor.regex.named_groups()) {
      const auto text = extractor.regex.group(group.number);
      if (const Key* key = text ? find(group.name) : nullptr) add(*key, *text);
    }
  }
  if (time_parts_.empty() || !choices_[Key::Time].made()) return;
  std::string joined;
  for (const std::string_view part : time_parts_) joined.append(joined.empty() ? "" : " ").append(part);
  choices_[Key::Time] = {arena().copy(joined), 0};
}

void EventBuilder::end_without_usual_time(std::string_view name, std::string_view record, bool terminated) {
  const Time time =
      choices_[Key::Time].made() ? clock_->read(trim(choices_[Key::Time].text)) : Clock::kUnreadable;
  if (time == Clock::kUnreadable && choices_[Key::Time].rank == 0 && layout_.time_is_sure) {
    const Diagnostic complaint = clock_->complaint(choices_[Key::Time].text);
    malformed(complaint.message, !terminated, complaint.help);
  }
  emit(time, time == Clock::kUnreadable ? Stamp::None : Stamp::Own, name, record);
}

void EventBuilder::end_as(Time time, std::string_view name, std::string_view timeline,
                          std::string_view record, bool terminated) {
  if (has_specials_) {
    const Key* key = choices_[Key::Name].made() ? nullptr : keys_.find("name");
    if (key != nullptr) add_special(*key, name);
    apply_specials();
  }
  if (!choices_[Key::Name].made()) choices_[Key::Name] = {name, 0};
  if (!choices_[Key::Timeline].made() && !timeline.empty()) choices_[Key::Timeline] = {timeline, 0};
  if (record.empty()) record = name;
  if (layout_.time_is_named || (time == Time::min() && clock_)) {
    end_by_keys(record, terminated);
  } else {
    emit(time, time != Time::min() ? Stamp::Own : Stamp::None, choices_[Key::Name].text, record);
  }
}

void EventBuilder::end_unparsed(std::string_view record) {
  if (has_specials_) apply_specials();
  emit(Time::min(), Stamp::Inherited, "unparsed", record);
}

bool EventBuilder::add_extras(std::string_view record) {
  if (quotes()) keep(FieldId::Record, Value::text(record));
  if (projection_.fields.reads_timeline()) {
    keep(FieldId::Timeline, Value::text(choices_[Key::Timeline].made() ? choices_[Key::Timeline].text
                                                                       : layout_.default_timeline));
  }
  return segment_at_ && segment_at_->search(record);
}

}  // namespace abide
