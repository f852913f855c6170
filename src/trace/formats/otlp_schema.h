// The messages of OTLP's traces and logs: the number and the JSON name of each field that is read.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace abide::otlp {

struct Field {
  std::uint32_t number = 0;
  std::string_view name;
  bool repeated = false;
};
using Message = std::span<const Field>;

// In protobuf the three have the same numbers, and only a record's fields tell them apart.
enum class Signal : std::uint8_t { Span, Log, Metric };

namespace resource_data {
enum : std::uint32_t { Resource = 1, Scopes = 2, OldScopes = 1000 };
inline constexpr std::array<Field, 6> kFields{{{Resource, "resource"},
                                               {Scopes, "scopeSpans", true},
                                               {Scopes, "scopeLogs", true},
                                               {Scopes, "scopeMetrics", true},
                                               {OldScopes, "instrumentationLibrarySpans", true},
                                               {OldScopes, "instrumentationLibraryLogs", true}}};
}  // namespace resource_data

namespace scope_data {
enum : std::uint32_t { Scope = 1, Records = 2 };
inline constexpr std::array<Field, 6> kFields{{{Scope, "scope"},
                                               {Records, "spans", true},
                                               {Records, "logRecords", true},
                                               {Records, "logs", true},
                                               {Records, "metrics", true},
                                               {Scope, "instrumentationLibrary"}}};
}  // namespace scope_data

inline constexpr std::array<Field, 1> kResource{{{1, "attributes", true}}};
inline constexpr std::array<Field, 1> kScope{{{1, "name"}}};
inline constexpr std::array<Field, 1> kList{{{1, "values", true}}};

namespace span {
enum : std::uint32_t {
  Trace = 1,
  Id,
  Parent = 4,
  Name,
  Kind,
  Start,
  End,
  Attributes,
  Events = 11,
  Links = 13,
  Status = 15
};
inline constexpr std::array<Field, 11> kFields{{{Trace, "traceId"},
                                                {Id, "spanId"},
                                                {Parent, "parentSpanId"},
                                                {Name, "name"},
                                                {Kind, "kind"},
                                                {Start, "startTimeUnixNano"},
                                                {End, "endTimeUnixNano"},
                                                {Attributes, "attributes", true},
                                                {Status, "status"},
                                                {Events, "events", true},
                                                {Links, "links", true}}};
}  // namespace span

namespace event {
enum : std::uint32_t { Time = 1, Name, Attributes };
inline constexpr std::array<Field, 3> kFields{
    {{Time, "timeUnixNano"}, {Name, "name"}, {Attributes, "attributes", true}}};
}  // namespace event

namespace link {
enum : std::uint32_t { Trace = 1, Span };
inline constexpr std::array<Field, 2> kFields{{{Trace, "traceId"}, {Span, "spanId"}}};
}  // namespace link

namespace status {
enum : std::uint32_t { Text = 2, Code };
inline constexpr std::array<Field, 2> kFields{{{Code, "code"}, {Text, "message"}}};
}  // namespace status

namespace log {
enum : std::uint32_t {
  Time = 1,
  Severity,
  SeverityText,
  Body = 5,
  Attributes,
  Trace = 9,
  Span,
  ObservedTime,
  EventName
};
inline constexpr std::array<Field, 9> kFields{{{Time, "timeUnixNano"},
                                               {ObservedTime, "observedTimeUnixNano"},
                                               {Severity, "severityNumber"},
                                               {SeverityText, "severityText"},
                                               {Body, "body"},
                                               {Attributes, "attributes", true},
                                               {Trace, "traceId"},
                                               {Span, "spanId"},
                                               {EventName, "eventName"}}};
}  // namespace log

namespace key_value {
enum : std::uint32_t { Key = 1, Value };
inline constexpr std::array<Field, 2> kFields{{{Key, "key"}, {Value, "value"}}};
}  // namespace key_value

namespace any_value {
enum : std::uint32_t { String = 1, Bool, Int, Double, Array, Map, Bytes };
inline constexpr std::array<Field, 7> kFields{{{String, "stringValue"},
                                               {Int, "intValue"},
                                               {Bool, "boolValue"},
                                               {Double, "doubleValue"},
                                               {Array, "arrayValue"},
                                               {Map, "kvlistValue"},
                                               {Bytes, "bytesValue"}}};
}  // namespace any_value

// In steps of four: each has the forms 2, 3 and 4 after it.
inline constexpr std::array<std::string_view, 6> kSeverities{"trace", "debug", "info",
                                                             "warn",  "error", "fatal"};

}  // namespace abide::otlp
