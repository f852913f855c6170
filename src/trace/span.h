// What a span says about itself, apart from its name and attributes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "base/event.h"

namespace abide {

using TraceId = std::pair<std::uint64_t, std::uint64_t>;  // the high half first
using SpanId = std::uint64_t;                             // 0 is none

struct SpanRef {
  TraceId trace;
  SpanId span = 0;
};

// In OTLP's order.
enum class SpanKind : std::uint8_t { Unspecified, Internal, Server, Client, Producer, Consumer };
enum class SpanStatus : std::uint8_t { Unset, Ok, Error };
inline constexpr std::array<std::string_view, 6> kSpanKinds{"unspecified", "internal", "server",
                                                            "client",      "producer", "consumer"};
inline constexpr std::array<std::string_view, 3> kSpanStatuses{"unset", "ok", "error"};

// What an event is to its span. A reader emits a span's start, its inner events and its end in a row.
enum class SpanPart : std::uint8_t { Start, Inner, End, Log };

// Events carry this in the field `Span`, and a start its links in `Links`.
struct SpanFacts {
  SpanRef self;
  SpanId parent = 0;
  Time start = Time::min();  // each of the two is this if it is unknown
  Time end = Time::min();
  SpanKind kind = SpanKind::Unspecified;
  SpanStatus status = SpanStatus::Unset;
  bool shared = false;  // Zipkin: it has the id of the client span that called it
  SpanPart part = SpanPart::Start;
};

// The attributes that follow from the facts. They are spelled out only as events are judged, since a million
// spans would otherwise hold them twice.
enum class SpanKey : std::uint8_t { Phase, Duration, Kind, Status, Trace, Span, Parent, Timeline };
inline constexpr std::array<std::string_view, 8> kSpanKeys{
    "phase", "duration", "kind", "status", "trace_id", "span_id", "parent_id", "timeline.id"};

// Undefined where the part does not have it.
Value span_value(SpanKey key, const SpanFacts& facts, Arena& arena);

// Hex digits, of which leading zeros may be left out, or base64. Nothing if it is neither.
std::optional<TraceId> parse_id(std::string_view text);
// Up to 16 bytes, the highest first.
TraceId id_from_bytes(std::string_view bytes);

}  // namespace abide
