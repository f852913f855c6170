#include "trace/causal/interactions.h"

#include <algorithm>
#include <map>

namespace abide {
namespace {

constexpr std::string_view kPrefix = "interaction.remote_";

// Writers may put `event.` before any key.
std::string_view bare(std::string_view key) { return key.starts_with("event.") ? key.substr(6) : key; }

Value first_of(const Event& event, std::span<const FieldId> fields) {
  for (const FieldId field : fields) {
    if (const Cell* cell = event.find(field)) return cell->value;
  }
  return {};
}

}  // namespace

// The events that have a value for each of some clues, by the hash of those values.
class Interactions::Senders {
 public:
  Senders(std::vector<const Clue*> clues, NodeId count, const std::function<const Event&(NodeId)>& event)
      : clues_(std::move(clues)), event_(event) {
    std::vector<Value> values;
    for (NodeId node = 0; node < count; ++node) {
      values.clear();
      for (const Clue* clue : clues_) values.push_back(given(*clue, event(node)));
      if (std::ranges::all_of(values, &Value::defined)) listed_.emplace_back(hash_all(values), node);
    }
    std::ranges::sort(listed_);
  }

  // At most two, which is enough to know that the first is not the only one.
  std::vector<NodeId> find(std::span<const Value> wanted, NodeId except) const {
    std::vector<NodeId> found;
    const std::uint64_t hash = hash_all(wanted);
    for (auto at = std::ranges::lower_bound(listed_, std::pair(hash, NodeId()));
         at != listed_.end() && at->first == hash && found.size() < 2; ++at) {
      bool same = at->second != except;
      for (std::size_t i = 0; i < wanted.size(); ++i)
        same = same && equal(given(*clues_[i], event_(at->second)), wanted[i]).is_true();
      if (same) found.push_back(at->second);
    }
    return found;
  }

 private:
  static Value given(const Clue& clue, const Event& event) {
    if (!clue.given.empty()) return first_of(event, clue.given);
    return event.timed() ? Value::time(event.time.time_since_epoch().count()) : Value();
  }
  static std::uint64_t hash_all(std::span<const Value> values) {
    std::uint64_t all = 0;
    for (const Value value : values) all = mix(all, hash(value));
    return all;
  }

  std::vector<const Clue*> clues_;
  const std::function<const Event&(NodeId)>& event_;
  std::vector<std::pair<std::uint64_t, NodeId>> listed_;
};

void Interactions::note_key(std::string_view key) {
  if (!bare(key).starts_with(kPrefix) || key.ends_with("remote_event") || key.ends_with("remote_timeline"))
    return;
  const std::scoped_lock lock(noting_);
  met_new_keys_ = keys_.emplace(key).second || met_new_keys_;
}

void Interactions::add_clue(Fields& fields, const std::string& key) {
  std::string what(bare(key).substr(kPrefix.size()));
  if (what == "timeline_id") what = "timeline.id";
  Clue clue{.asked = fields.intern(key), .is_timeline = what.starts_with("timeline.")};
  if (what.starts_with("event.")) what.erase(0, 6);
  if (what == "name" || what == "timeline.name") {
    clue.given = {what == "name" ? FieldId::Name : fields.timeline()};
  } else if (what == "timeline.id") {
    clue.given = {fields.intern(what), fields.timeline()};
  } else if (what != "timestamp") {
    clue.given = {fields.intern(what), fields.intern(clue.is_timeline ? what.substr(9) : "event." + what)};
  }
  clues_.push_back(std::move(clue));
}

void Interactions::declare(Fields& fields) {
  met_new_keys_ = false;
  clues_.clear();
  reverse_.clear();
  for (const std::string& key : keys_) add_clue(fields, key);
  for (const std::string prefix : {"", "event."}) {
    reverse_.push_back(fields.intern(prefix + "interaction.reverse"));
    // Wanting a key inside these makes readers look into them where they are nested.
    fields.intern(prefix + "interaction.remote_event.");
    fields.intern(prefix + "interaction.remote_timeline.");
  }
}

Unlinked Interactions::connect(NodeId count, const std::function<const Event&(NodeId)>& event,
                               const std::function<Clock&(const Event&)>& clock,
                               std::vector<Edge>& edges) const {
  Unlinked unlinked;
  std::map<std::vector<const Clue*>, Senders> senders;
  std::vector<const Clue*> clues;
  std::vector<Value> wanted;
  for (NodeId node = 0; node < count && !clues_.empty(); ++node) {
    const Event& receiver = event(node);
    clues.clear();
    wanted.clear();
    for (const Clue& clue : clues_) {
      const Value value = receiver[clue.asked];
      if (!value.defined()) continue;
      clues.push_back(&clue);
      wanted.push_back(clue.given.empty()
                           ? Value::time(clock(receiver).read(to_string(value)).time_since_epoch().count())
                           : value);
    }
    if (clues.empty()) continue;
    const bool reversed = as_boolean(first_of(receiver, reverse_)).is_true();
    // A timeline alone does not say which of its events is meant.
    const bool vague = std::ranges::all_of(clues, &Clue::is_timeline);
    const std::vector<NodeId> found =
        vague ? std::vector<NodeId>()
              : senders.try_emplace(clues, clues, count, event).first->second.find(wanted, node);
    if (found.size() != 1) (found.empty() ? unlinked.no_sender : unlinked.several_senders).push_back(node);
    if (!found.empty()) edges.push_back(reversed ? Edge{node, found[0]} : Edge{found[0], node});
  }
  return unlinked;
}

}  // namespace abide
