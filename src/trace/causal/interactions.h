// Edges from the `interaction.*` attributes, by which an event names or describes its sender.
#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "trace/causal/graph.h"
#include "trace/clock.h"
#include "trace/facts.h"

namespace abide {

// An edge to or from an event that could not be made as it was asked for.
struct Unlinked {
  std::vector<NodeId> no_sender;
  std::vector<NodeId> several_senders;
};

class Interactions {
 public:
  // The keys that describe a sender are open-ended, so they are noted as they are met. Any thread may call
  // this, with any key.
  void note_key(std::string_view key);
  // Adds the fields that it needs for the keys so far.
  void declare(Fields& fields);
  bool met_new_keys() const { return met_new_keys_; }

  // `event` gives each of the first `count` nodes, and `clock` reads the times of its file.
  Unlinked connect(NodeId count, const std::function<const Event&(NodeId)>& event,
                   const std::function<Clock&(const Event&)>& clock, std::vector<Edge>& edges) const;

 private:
  // The value under `asked` in one event must be that of its sender under the first of `given` that it has.
  struct Clue {
    FieldId asked{};
    std::vector<FieldId> given;  // none stands for the timestamp
    bool is_timeline = false;
  };
  class Senders;

  void add_clue(Fields& fields, const std::string& key);

  std::mutex noting_;
  std::set<std::string, std::less<>> keys_;
  bool met_new_keys_ = false;
  std::vector<Clue> clues_;
  std::vector<FieldId> reverse_;
};

}  // namespace abide
