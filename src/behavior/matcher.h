// What behaviors and queries share: a store that fills with events, and sweeps over it.
//
// A sweep takes up every open search, so it is due only once as many events have come as there are things
// open. The cost for each event is then constant, for ten open windows or a million.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/limits.h"
#include "behavior/search.h"
#include "trace/facts.h"

namespace abide {

[[noreturn]] void refuse_open();
// Throws if that many windows or searches are too many to hold.
inline void check_open(std::size_t count) {
  if (count > limits::kOpenWaits) refuse_open();
}

class Matcher {
 public:
  Matcher(const Plan& plan, const Region& region)
      : plan_(plan),
        region_(region),
        inbox_(plan),
        store_(plan, region.order),
        search_(plan, region, store_) {}
  Matcher(const Matcher&) = delete;
  Matcher& operator=(const Matcher&) = delete;
  virtual ~Matcher() = default;

  const Plan& plan() const { return plan_; }
  // Only these two may be used while a sweep runs.
  Inbox& inbox() { return inbox_; }
  bool is_due() const { return inbox_.size() >= due_at_; }

  // Readies the events in the inbox for a sweep.
  void receive();
  void sweep(const Horizon& horizon);

  // After an error, a matcher takes no more part.
  const std::optional<Diagnostic>& error() const { return error_; }

 protected:
  // Takes every search as far as it can go, and returns the number of things that stay open.
  virtual std::size_t advance() = 0;

  const Region& region() const { return region_; }
  Store& store() { return store_; }
  Search& search() { return search_; }

 private:
  const Plan& plan_;
  const Region& region_;
  std::size_t due_at_ = 1;
  Inbox inbox_;
  Store store_;
  Search search_;
  std::size_t open_ = 0;
  std::optional<Diagnostic> error_;
};

// A search over the whole region, which goes on from sweep to sweep.
class RegionSearch : public Goal {
 public:
  RegionSearch(const Pattern& pattern, Search& search) : search_(search), tasks_{{pattern.root}} {}

  void advance();
  const std::vector<Task>& tasks() const { return tasks_; }
  void suspend(const Task& task, Mark visible) final;

 private:
  Search& search_;
  std::vector<Task> tasks_;
  std::vector<Task> resumed_;
};

}  // namespace abide
