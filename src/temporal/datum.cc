#include "temporal/datum.h"

#include <fmt/core.h>

#include <array>

#include "base/limits.h"
#include "temporal/arithmetic.h"

namespace abide::temporal {

Datum Datum::whole(Int128 number) {
  constexpr Int128 kExactInDouble = Int128{1} << 53;
  if (number <= kExactInDouble && number >= -kExactInDouble)
    return real(static_cast<double>(static_cast<std::int64_t>(number)));
  return (number << 63) >> 63 == number ? exact(number * kBillion) : real(static_cast<double>(number));
}

Datum Datum::text(std::string text) {
  check_size(text.size());
  auto* object = new Text;
  object->text = std::move(text);
  return {Kind::Text, object};
}

Datum Datum::new_list(std::vector<Datum> items) {
  check_size(items.size());
  auto* object = new List;
  object->items = std::move(items);
  return {Kind::List, object};
}

Datum Datum::new_map() { return {Kind::Map, new Map}; }

// A rule can nest a list once more at every event, so freeing must not recurse.
void Datum::release(Object* object) {
  if (--object->references > 0) return;
  thread_local std::vector<Object*> doomed;
  thread_local bool freeing = false;
  doomed.push_back(object);
  if (std::exchange(freeing, true)) return;
  while (!doomed.empty()) {
    const Object* next = doomed.back();
    doomed.pop_back();
    delete next;
  }
  freeing = false;
}

bool Datum::other_truth() const {
  if (is_number()) return real() != 0;
  if (is_text()) return !text().empty();
  if (kind_ == Kind::List) return !list().empty();
  return kind_ != Kind::Map || map().size() > 0;
}

double Datum::other_real() const {
  return kind_ == Kind::Count ? static_cast<double>(count())
                              : static_cast<double>(static_cast<long double>(billionths()) / kBillion);
}

void Datum::store_text(const Datum& value) {
  constexpr std::size_t kShort = 256;
  if (value.kind_ == Kind::Text && value.text().size() > kShort) {
    *this = value;
  } else if (kind_ == Kind::Text && object()->references == 1) {
    static_cast<Text*>(object())->text = value.text();
  } else {
    *this = text(std::string(value.text()));
  }
  loose_ = value.loose_;
}

std::size_t Map::KeyHash::operator()(const Datum& key) const {
  if (key.is_text()) return absl::Hash<std::string_view>()(key.text());
  return mix(key.is_number() ? std::bit_cast<std::uint64_t>(key.real() + 0.0)
                             : static_cast<std::uint64_t>(key.truth()));
}

bool Map::SameKey::operator()(const Datum& a, const Datum& b) const {
  return a.is_text() == b.is_text() && equal(a, b);
}

Map::Places::iterator Map::locate(const Datum& key) {
  const auto found = places_.find(key);
  return found == places_.end() && key.is_loose() ? places_.find(other_form(key)) : found;
}

Datum* Map::find(const Datum& key) {
  const auto found = locate(key);
  return found != places_.end() ? &entries_[found->second].second : nullptr;
}

Datum& Map::insert(const Datum& key) {
  if (!key.is_number() && !key.is_text() && !key.is(Datum::Kind::Boolean))
    throw Fault{
        fmt::format("a map's key is a number, a string or a boolean, and this is {}", describe_kind(key))};
  if (Datum* known = find(key)) return *known;
  check_size(entries_.size() + 1);
  auto& [kept, value] = entries_.emplace_back(Datum::lasting(key), Datum());
  places_.emplace(kept, entries_.size() - 1);
  return value;
}

void Map::erase(const Datum& key) {
  const auto found = locate(key);
  if (found == places_.end()) return;
  entries_[found->second] = {};
  places_.erase(found);
  if (entries_.size() < (2 * size()) + 16) return;
  std::erase_if(entries_, [](const auto& entry) { return entry.first.is(Datum::Kind::Void); });
  for (std::size_t i = 0; i < entries_.size(); ++i) places_[entries_[i].first] = i;
}

std::string_view describe_kind(const Datum& value) {
  constexpr std::array<std::string_view, 10> kKinds{"void",     "a boolean",  "a number", "a number",
                                                    "a number", "a function", "a string", "a string",
                                                    "a list",   "a map"};
  return kKinds[static_cast<std::size_t>(value.kind())];
}

void check_size(std::size_t items) {
  if (items > limits::kRuleItems)
    throw Fault{
        fmt::format("a string, a list or a map may have at most {}", counted(limits::kRuleItems, "item"))};
}

}  // namespace abide::temporal
