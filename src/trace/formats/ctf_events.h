// Makes events of libbabeltrace2's messages.
#pragma once

#include <absl/container/node_hash_map.h>
#include <babeltrace2/babeltrace.h>

#include <array>
#include <string>

#include "trace/formats/key_tree.h"

namespace abide {

class CtfEvents {
 public:
  explicit CtfEvents(EventBuilder& builder) : builder_(builder) {}

  void add(const bt_message* message);

 private:
  struct Class {
    std::string_view name;
    bool timed = false;
    // The packet's context, the two of the event, and the payload. Of one name, the later counts.
    std::array<KeyTree, 4> scopes;
  };

  Class& class_of(const bt_message* message, const bt_event* event);
  std::string_view timeline_of(const bt_stream* stream, const bt_field* packet_context);
  void add_event(const bt_message* message);
  void add_field(const bt_field* field, KeyTree& keys);
  void add_integer(const bt_field* field, bt_field_class_type type, KeyTree& keys);

  EventBuilder& builder_;
  absl::node_hash_map<const bt_event_class*, Class> classes_;
  absl::node_hash_map<const bt_stream*, std::string> timelines_;
};

}  // namespace abide
