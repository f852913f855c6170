#include "trace/formats/span_writer.h"

#include <algorithm>
#include <memory>

namespace abide {
namespace {

template <class T>
Value packed_copy(std::span<const T> items, Arena& arena) {
  T* copy = static_cast<T*>(arena.allocate(items.size_bytes()));
  return pack<T>({copy, std::uninitialized_copy(items.begin(), items.end(), copy)});
}

}  // namespace

void Draft::start(std::uint64_t first_line) {
  facts = {};
  line = first_line;
  name = {};
  attributes.clear();
  links.clear();
  inner.clear();
  inner_attributes.clear();
}

Traits span_traits(std::string name) {
  return {
      .name = std::move(name),
      .own_roles = OwnRoles{"the start or end of a span", "that of the span, or a log's body", "the service"},
      .unordered = true,
      .has_spans = true,
      .decoded = true,
      .record_bytes = limits::kDocumentBytes};
}

SpanWriter::SpanWriter(EventBuilder& builder) : builder_(builder), spells_out_(builder.wants_every_key()) {
  for (std::size_t i = 0; i < kSpanKeys.size(); ++i) {
    const auto which = static_cast<SpanKey>(i);
    const bool shown =
        !builder.quotes() || which == SpanKey::Span || which == SpanKey::Duration || which == SpanKey::Status;
    if (const Key* key = shown && which != SpanKey::Timeline ? builder.find(kSpanKeys[i]) : nullptr)
      keys_.emplace_back(which, key);
  }
  reads_timelines_ = std::ranges::any_of(builder.keys(), [](const auto& entry) {
    return entry->key.starts_with("timeline.") && entry->key != "timeline.id" &&
           entry->key != "timeline.time_domain";
  });
}

// A span's own `status` or `kind` must not hide that of the tracer, so it is `attr.status`.
const Key* SpanWriter::find_unless_taken(std::string_view name) {
  const auto is_taken = [&](std::string_view key) { return same_text(key, name); };
  if (name.size() > 9 || std::ranges::none_of(kSpanKeys, is_taken)) return builder_.find(name);
  return builder_.find(name_.assign("attr.").append(name));
}

void SpanWriter::note(Attributes& attributes, Owner owner, std::string_view name, Value value) {
  if (!value.defined()) return;
  if (const Key* key = find(owner, name)) attributes.push_back({key, value});
  if (owner != Owner::Resource || !reads_timelines_) return;
  if (const Key* key = builder_.find(name_.assign("timeline.").append(name)))
    attributes.push_back({key, value});
}

void SpanWriter::note_tag(Draft& draft, std::string_view name, Value value) {
  note(draft.attributes, Owner::Span, name, value);
  if (name == "span.kind") {
    draft.facts.kind = span_kind(to_string(value)).value_or(draft.facts.kind);
  } else if (name == "error" && !as_boolean(value).is_false()) {
    draft.facts.status = SpanStatus::Error;
  } else if (name == "otel.status_code") {
    const std::string code = lower(to_string(value));
    if (code == "ok" || code == "error")
      draft.facts.status = std::max(draft.facts.status, code == "ok" ? SpanStatus::Ok : SpanStatus::Error);
  } else if (name == "otel.status_description") {
    note(draft.attributes, Owner::Span, "status_message", value);
  }
}

void SpanWriter::write(const Draft& draft, SpanPart part, Time time, std::string_view name,
                       std::span<const Attribute> attributes, const Resource& resource) {
  builder_.begin(draft.line);
  SpanFacts facts = draft.facts;
  facts.part = part;
  // Unless all is spelled out, an end only takes its place in the count of events.
  if (!builder_.muted() && (spells_out_ || part != SpanPart::End)) {
    if (!builder_.quotes()) {
      for (const auto& [key, value] : resource.attributes) builder_.add(*key, value);
    }
    for (const auto& [which, key] : keys_) {
      const bool now =
          spells_out_ || part == SpanPart::Log || key->is_special || key->only_role != Key::kRoles;
      if (const Value value = now ? span_value(which, facts, builder_.arena()) : Value(); value.defined())
        builder_.add(*key, value);
    }
    for (const auto& [key, value] : attributes) builder_.add(*key, value);
  }
  if (!spells_out_ && (part != SpanPart::Log || facts.self.span != 0))
    builder_.keep(FieldId::Span, packed_copy<SpanFacts>({&facts, 1}, builder_.arena()));
  if (!spells_out_ && part == SpanPart::Start && !draft.links.empty())
    builder_.keep(FieldId::Links, packed_copy<SpanRef>(draft.links, builder_.arena()));
  builder_.end_as(time, name, resource.service.empty() ? "unknown_service" : resource.service);
  if (part == SpanPart::Inner || part == SpanPart::End) builder_.count_inner();
}

void SpanWriter::write_span(const Draft& draft, const Resource& resource) {
  const std::string_view name = draft.name.empty() ? "unknown" : draft.name;
  write(draft, SpanPart::Start, draft.facts.start, name, draft.attributes, resource);
  std::size_t begin = 0;
  for (const auto& [time, inner_name, end] : draft.inner) {
    write(draft, SpanPart::Inner, time, inner_name.empty() ? "log" : inner_name,
          std::span(draft.inner_attributes).subspan(begin, end - begin), resource);
    begin = end;
  }
  if (draft.facts.end == Time::min()) return;
  write(draft, SpanPart::End, draft.facts.end,
        spells_out_ ? builder_.arena().copy(name_.assign("end_").append(name)) : name, draft.attributes,
        resource);
}

void SpanWriter::write_log(const Draft& draft, const Resource& resource) {
  write(draft, SpanPart::Log, draft.facts.start, draft.name.empty() ? "log" : draft.name, draft.attributes,
        resource);
}

std::optional<SpanKind> span_kind(std::string_view name) {
  const auto* found = std::ranges::find_if(
      kSpanKinds, [&](std::string_view kind) { return equal_ignoring_case(kind, name); });
  return found != kSpanKinds.end() ? std::optional(static_cast<SpanKind>(found - kSpanKinds.begin()))
                                   : std::nullopt;
}

TraceId read_trace_id(JsonCursor& json) {
  const auto id = parse_id(json.text());
  if (!id) json.reject("an id in hex or base64");
  return *id;
}

SpanId read_span_id(JsonCursor& json) {
  const TraceId id = read_trace_id(json);
  if (id.first != 0) json.reject("a span id of at most 8 bytes");
  return id.second;
}

std::optional<Duration> read_count(JsonCursor& json, Duration unit) {
  const std::string_view text = json.text();
  if (text.empty()) return std::nullopt;
  const std::uint64_t whole = parse_digits(text);
  Duration::rep product = 0;
  if (!__builtin_mul_overflow(whole, unit.count(), &product)) return Duration(product);
  const auto scaled = scale_decimal(text, unit);
  if (!scaled || scaled->count() < 0) json.reject("a time as a number, from 1970 to 2262");
  return scaled;
}

}  // namespace abide
