#include "trace/span.h"

#include <absl/strings/escaping.h>

#include "base/hex.h"

namespace abide {
namespace {

Value spell(std::initializer_list<std::uint64_t> words, Arena& arena) {
  char* const text = static_cast<char*>(arena.allocate(16 * words.size()));
  char* end = text;
  for (const std::uint64_t word : words) end = put_hex(word, end);
  return Value::untyped({text, end});
}

}  // namespace

Value span_value(SpanKey key, const SpanFacts& facts, Arena& arena) {
  const auto& [trace, span] = facts.self;
  if (key == SpanKey::Span) return span != 0 ? spell({span}, arena) : Value();
  if (key == SpanKey::Trace) return trace != TraceId() ? spell({trace.first, trace.second}, arena) : Value();
  if (key == SpanKey::Timeline && facts.part != SpanPart::Log)
    return spell({mix(trace.first, trace.second) ^ static_cast<std::uint64_t>(facts.kind), span}, arena);
  if (facts.part != SpanPart::Start && facts.part != SpanPart::End) return {};
  switch (key) {
    case SpanKey::Phase: return Value::text(facts.part == SpanPart::Start ? "start" : "end");
    case SpanKey::Parent: return facts.parent != 0 ? spell({facts.parent}, arena) : Value();
    // Zipkin has no word for internal, and OTLP lets a reader assume it.
    case SpanKey::Kind:
      return Value::text(kSpanKinds[static_cast<std::size_t>(std::max(facts.kind, SpanKind::Internal))]);
    case SpanKey::Status: return Value::text(kSpanStatuses[static_cast<std::size_t>(facts.status)]);
    default: break;
  }
  const bool known = facts.start != Time::min() && facts.end != Time::min();
  return known ? Value::time((facts.end - facts.start).count()) : Value();
}

std::optional<TraceId> parse_id(std::string_view text) {
  if (text.ends_with('=')) {
    std::string bytes;
    const bool decoded = absl::Base64Unescape({text.data(), text.size()}, &bytes);
    return decoded && bytes.size() <= 16 ? std::optional(id_from_bytes(bytes)) : std::nullopt;
  }
  const std::size_t high_digits = text.size() - std::min<std::size_t>(text.size(), 16);
  const auto high = parse_hex(text.substr(0, high_digits));
  const auto low = parse_hex(text.substr(high_digits));
  return high && low ? std::optional(TraceId(*high, *low)) : std::nullopt;
}

TraceId id_from_bytes(std::string_view bytes) {
  const auto word = [&](std::size_t at) { return std::byteswap(load_word(bytes.data() + at)); };
  if (bytes.size() == 16) return {word(0), word(8)};
  if (bytes.size() == 8) return {0, word(0)};
  TraceId id;
  for (const char byte : bytes)
    id = {(id.first << 8) | (id.second >> 56), (id.second << 8) | static_cast<unsigned char>(byte)};
  return id;
}

}  // namespace abide
