#ifdef ABIDE_CTF

#include "trace/formats/ctf_events.h"

#include <fmt/core.h>

#include <filesystem>

namespace abide {
namespace {

bool is_a(bt_field_class_type type, bt_field_class_type wanted) {
  return bt_field_class_type_is(type, wanted) != 0;
}

}  // namespace

void CtfEvents::add(const bt_message* message) {
  std::uint64_t count = 1;
  switch (bt_message_get_type(message)) {
    case BT_MESSAGE_TYPE_EVENT: add_event(message); break;
    case BT_MESSAGE_TYPE_STREAM_END:
      timelines_.erase(bt_message_stream_end_borrow_stream_const(message));
      break;
    case BT_MESSAGE_TYPE_DISCARDED_EVENTS:
      bt_message_discarded_events_get_count(message, &count);
      builder_.remark("events that the tracer dropped", count);
      break;
    case BT_MESSAGE_TYPE_DISCARDED_PACKETS:
      bt_message_discarded_packets_get_count(message, &count);
      builder_.remark("packets of events that the tracer dropped", count);
      break;
    default: break;
  }
}

CtfEvents::Class& CtfEvents::class_of(const bt_message* message, const bt_event* event) {
  const bt_event_class* type = bt_event_borrow_class_const(event);
  if (const auto known = classes_.find(type); known != classes_.end()) return known->second;
  const char* name = bt_event_class_get_name(type);
  return classes_
      .emplace(type, Class{name != nullptr ? name : "event",
                           bt_message_event_borrow_stream_class_default_clock_class_const(message) != nullptr,
                           {KeyTree(builder_), KeyTree(builder_), KeyTree(builder_), KeyTree(builder_)}})
      .first->second;
}

std::string_view CtfEvents::timeline_of(const bt_stream* stream, const bt_field* packet_context) {
  const auto [known, is_new] = timelines_.try_emplace(stream);
  if (!is_new) return known->second;
  const bt_field* cpu = packet_context != nullptr
                            ? bt_field_structure_borrow_member_field_by_name_const(packet_context, "cpu_id")
                            : nullptr;
  if (cpu != nullptr && is_a(bt_field_get_class_type(cpu), BT_FIELD_CLASS_TYPE_UNSIGNED_INTEGER))
    return known->second = fmt::format("cpu{}", bt_field_integer_unsigned_get_value(cpu));
  const char* path = bt_stream_get_name(stream);
  return known->second = std::filesystem::path(path != nullptr ? path : "").stem();
}

void CtfEvents::add_event(const bt_message* message) {
  const bt_event* event = bt_message_event_borrow_event_const(message);
  const bt_stream* stream = bt_event_borrow_stream_const(event);
  const bool has_packets = bt_stream_class_supports_packets(bt_stream_borrow_class_const(stream)) != 0;
  const std::array<const bt_field*, 4> scopes{
      has_packets ? bt_packet_borrow_context_field_const(bt_event_borrow_packet_const(event)) : nullptr,
      bt_event_borrow_common_context_field_const(event), bt_event_borrow_specific_context_field_const(event),
      bt_event_borrow_payload_field_const(event)};
  Class& type = class_of(message, event);
  builder_.begin(0);
  for (std::size_t i = 0; i < scopes.size() && !builder_.muted(); ++i) {
    if (scopes[i] != nullptr) add_field(scopes[i], type.scopes[i]);
  }
  std::int64_t nanoseconds = INT64_MIN;
  if (type.timed && bt_clock_snapshot_get_ns_from_origin(
                        bt_message_event_borrow_default_clock_snapshot_const(message), &nanoseconds) != 0) {
    bt_current_thread_clear_error();
    throw Error("an event has a time after the year 2262");
  }
  Arena& arena = builder_.arena();
  builder_.end_as(Time(Duration(nanoseconds)), arena.copy(type.name),
                  arena.copy(timeline_of(stream, scopes[0])));
}

void CtfEvents::add_integer(const bt_field* field, bt_field_class_type type, KeyTree& keys) {
  const bool is_signed = is_a(type, BT_FIELD_CLASS_TYPE_SIGNED_INTEGER);
  keys.add(is_signed ? Value::integer(bt_field_integer_signed_get_value(field))
                     : Value::integer(bt_field_integer_unsigned_get_value(field)));
  if (!is_a(type, BT_FIELD_CLASS_TYPE_ENUMERATION)) return;
  bt_field_class_enumeration_mapping_label_array labels = nullptr;
  std::uint64_t count = 0;
  (is_signed ? bt_field_enumeration_signed_get_mapping_labels
             : bt_field_enumeration_unsigned_get_mapping_labels)(field, &labels, &count);
  if (count > 0) keys.add_aside("label", Value::untyped(builder_.arena().copy(labels[0])));
}

void CtfEvents::add_field(const bt_field* field, KeyTree& keys) {
  const bt_field_class_type type = bt_field_get_class_type(field);
  if (type == BT_FIELD_CLASS_TYPE_STRUCTURE) {
    const bt_field_class* shape = bt_field_borrow_class_const(field);
    for (std::uint64_t i = 0, count = bt_field_class_structure_get_member_count(shape); i < count; ++i) {
      KeyTree* member = keys.child(i, [&] {
        return bt_field_class_structure_member_get_name(
            bt_field_class_structure_borrow_member_by_index_const(shape, i));
      });
      if (member != nullptr)
        add_field(bt_field_structure_borrow_member_field_by_index_const(field, i), *member);
    }
  } else if (is_a(type, BT_FIELD_CLASS_TYPE_INTEGER)) {
    add_integer(field, type, keys);
  } else if (type == BT_FIELD_CLASS_TYPE_STRING) {
    keys.add(Value::untyped(builder_.arena().copy(bt_field_string_get_value(field))));
  } else if (type == BT_FIELD_CLASS_TYPE_SINGLE_PRECISION_REAL) {
    keys.add(Value::real(as_written(bt_field_real_single_precision_get_value(field))));
  } else if (type == BT_FIELD_CLASS_TYPE_DOUBLE_PRECISION_REAL) {
    keys.add(Value::real(bt_field_real_double_precision_get_value(field)));
  } else if (is_a(type, BT_FIELD_CLASS_TYPE_ARRAY)) {
    const std::uint64_t length = bt_field_array_get_length(field);
    keys.add_aside("length", Value::integer(length));
    for (std::uint64_t i = 0; i < std::min(length, keys.wanted_elements()); ++i) {
      if (KeyTree* element = keys.element(i))
        add_field(bt_field_array_borrow_element_field_by_index_const(field, i), *element);
    }
  } else if (is_a(type, BT_FIELD_CLASS_TYPE_VARIANT)) {
    KeyTree* option = keys.child(bt_field_variant_get_selected_option_index(field), [&] {
      return bt_field_class_variant_option_get_name(
          bt_field_variant_borrow_selected_option_class_const(field));
    });
    if (option != nullptr) add_field(bt_field_variant_borrow_selected_option_field_const(field), *option);
  }
}

}  // namespace abide

#endif
