// Makes the events of a span or a log record, alike for OTLP, Jaeger and Zipkin.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "trace/builder.h"
#include "trace/formats/json_cursor.h"
#include "trace/span.h"
#include "trace/traits.h"

namespace abide {

struct Attribute {
  const Key* key = nullptr;
  Value value;
};
using Attributes = std::vector<Attribute>;

// The process that wrote a span.
struct Resource {
  std::string_view service;
  Attributes attributes;
};

// A span or a log record while its fields are read, in whatever order they come.
struct Draft {
  struct Inner {
    Time time = Time::min();
    std::string_view name;
    std::size_t attributes_end = 0;
  };

  SpanFacts facts;
  std::uint64_t line = 0;
  std::string_view name;
  Attributes attributes;
  std::vector<SpanRef> links;
  std::vector<Inner> inner;
  Attributes inner_attributes;

  void start(std::uint64_t first_line);
};

Traits span_traits(std::string name);

class SpanWriter {
 public:
  // What has an attribute.
  enum class Owner : std::uint8_t { Resource, Span, Event };

  explicit SpanWriter(EventBuilder& builder);

  // Null if no one wants it, or anything inside it.
  [[gnu::always_inline]] const Key* find(Owner owner, std::string_view name) {
    return owner == Owner::Event ? builder_.find(name) : find_unless_taken(name);
  }
  void note(Attributes& attributes, Owner owner, std::string_view name, Value value);
  // A tag by which Jaeger and Zipkin say what OTLP has a field for also goes into the facts.
  void note_tag(Draft& draft, std::string_view name, Value value);

  void write_span(const Draft& draft, const Resource& resource);
  void write_log(const Draft& draft, const Resource& resource);

 private:
  const Key* find_unless_taken(std::string_view name);
  void write(const Draft& draft, SpanPart part, Time time, std::string_view name,
             std::span<const Attribute> attributes, const Resource& resource);

  EventBuilder& builder_;
  bool spells_out_;  // otherwise the ordering stage gets the facts, and does so later
  bool reads_timelines_ = false;
  std::vector<std::pair<SpanKey, const Key*>> keys_;
  std::string name_;
};

// The kind of that name, in any letter case.
std::optional<SpanKind> span_kind(std::string_view name);
// These take the value at the cursor.
TraceId read_trace_id(JsonCursor& json);
SpanId read_span_id(JsonCursor& json);
// Nothing for null. The number may be in quotes, and must not be negative.
std::optional<Duration> read_count(JsonCursor& json, Duration unit);
inline constexpr Duration kMicrosecond = std::chrono::microseconds(1);

}  // namespace abide
