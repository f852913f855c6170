// Takes each event to the selectors that it fits, without asking the others.
//
// Selectors are grouped by their names, and the groups of each name met are remembered. Within a group,
// those that compare an attribute with a constant are found by the event's value. So fifty behaviors over
// different events cost little more than one, whether they tell their events by name or by attribute.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "behavior/census.h"
#include "behavior/matcher.h"

namespace abide {

class Router {
 public:
  explicit Router(std::span<Matcher* const> matchers);

  void route(std::span<const Event> events);

  const Census& census(const Selector& selector) const;
  // The first names and timelines met.
  const std::vector<std::string>& names() const { return names_; }
  const std::vector<std::string>& timelines() const { return timelines_; }

 private:
  struct Target {
    Inbox* inbox = nullptr;
    const Selector* selector = nullptr;
    SelectorId id = 0;
    bool keeps_rejects = false;
  };
  struct Dispatch {
    FieldId field{};
    absl::flat_hash_map<std::uint64_t, std::vector<Target>> by_value;
  };
  struct Group {
    Glob name;
    Glob timeline;
    std::vector<Target> targets;
    std::vector<Dispatch> dispatches;
    Census census;
  };

  std::string_view key_of(const Event& event);
  static void route(const Event& event, std::span<Group* const> groups);
  Group& group_of(const Selector& selector);
  static void build_dispatches(Group& group);
  const std::vector<Group*>& find_groups(std::string_view key, const Event& event);
  static void deliver(const Target& target, const Event& event);

  std::map<std::pair<std::string, std::string>, Group> groups_;
  std::vector<Group*> wild_;
  TextMap<std::vector<Group*>> by_name_;
  bool reads_timelines_ = false;
  TextMap<std::vector<Group*>> routes_;
  std::vector<Group*> unremembered_;
  std::vector<const std::vector<Group*>*> looked_up_;
  std::string key_;
  std::vector<std::string> names_;
  std::vector<std::string> timelines_;
};

}  // namespace abide
