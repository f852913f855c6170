// Reads OTLP's traces and logs from either of its encodings.
//
// A `Source` stands at one value. `read` enters a message and calls back at each known field, once for each
// element of a repeated one, and the callback takes that value with one of the source's other functions.
#pragma once

#include <fmt/core.h>

#include <string>

#include "trace/formats/otlp_schema.h"
#include "trace/formats/span_writer.h"

namespace abide::otlp {

template <class Source>
class Reader {
 public:
  Reader(Source& source, EventBuilder& builder)
      : in_(source), builder_(builder), writer_(builder), scope_key_(builder.find("otel.scope.name")) {}

  // The records of one resource.
  void read_resource_data() {
    resource_.service = {};
    resource_.attributes.clear();
    read_header_first(resource_data::kFields, true, [&] { read_resource(); }, [&] { read_scope_data(); });
  }

 private:
  using Owner = SpanWriter::Owner;
  using Mark = typename Source::Mark;

  // Field 1 of these messages says something of the others, but may come after them.
  template <class Header, class Body>
  void read_header_first(Message message, bool needs_header, const Header& header, const Body& body) {
    std::vector<Mark> put_off;
    in_.read(message, [&](std::uint32_t field) {
      if (field == 1) {
        header();
        needs_header = false;
      } else if (needs_header) {
        put_off.push_back(in_.put_off());
      } else {
        body();
      }
    });
    for (const Mark& mark : put_off) in_.revisit(mark, body);
  }

  void read_resource() {
    in_.read(kResource, [&](std::uint32_t) { read_key_value(resource_.attributes, Owner::Resource, {}, 0); });
  }

  void read_scope_data() {
    const std::size_t of_resource = resource_.attributes.size();
    const auto scope = [&] {
      in_.read(kScope, [&](std::uint32_t) {
        const Value name = Value::untyped(in_.text());
        if (scope_key_ != nullptr) resource_.attributes.push_back({scope_key_, name});
      });
    };
    read_header_first(scope_data::kFields, scope_key_ != nullptr && !builder_.wants_every_key(), scope,
                      [&] { read_record(); });
    resource_.attributes.resize(of_resource);
  }

  void read_record() {
    draft_.start(in_.line());
    builder_.begin(draft_.line);
    switch (in_.signal()) {
      case Signal::Span: read_span(); break;
      case Signal::Log: read_log(); break;
      case Signal::Metric: in_.skip(); builder_.remark("metrics, which are no events and were left out");
    }
  }

  Time read_time() {
    const Duration time = in_.nanoseconds();
    return time.count() != 0 ? Time(time) : Time::min();
  }

  void read_span() {
    SpanFacts& facts = draft_.facts;
    in_.read(span::kFields, [&](std::uint32_t field) {
      switch (field) {
        case span::Trace: facts.self.trace = in_.trace_id(); break;
        case span::Id: facts.self.span = in_.span_id(); break;
        case span::Parent: facts.parent = in_.span_id(); break;
        case span::Name: draft_.name = in_.text(); break;
        case span::Kind: facts.kind = static_cast<SpanKind>(in_.choice(kSpanKinds)); break;
        case span::Start: facts.start = read_time(); break;
        case span::End: facts.end = read_time(); break;
        case span::Attributes: read_key_value(draft_.attributes, Owner::Span, {}, 0); break;
        case span::Events: read_event(); break;
        case span::Links: read_link(); break;
        default: read_status();
      }
    });
    if (facts.self.span == 0) in_.reject("a span with an id");
    // A span at time 0 leaves that out.
    if (facts.start == Time::min() && facts.end != Time::min()) facts.start = Time();
    writer_.write_span(draft_, resource_);
  }

  void read_event() {
    Draft::Inner inner;
    in_.read(event::kFields, [&](std::uint32_t field) {
      if (field == event::Time) inner.time = read_time();
      if (field == event::Name) inner.name = in_.text();
      if (field == event::Attributes) read_key_value(draft_.inner_attributes, Owner::Event, {}, 0);
    });
    inner.attributes_end = draft_.inner_attributes.size();
    draft_.inner.push_back(inner);
  }

  void read_link() {
    SpanRef ref;
    in_.read(link::kFields, [&](std::uint32_t field) {
      if (field == link::Trace) ref.trace = in_.trace_id();
      if (field == link::Span) ref.span = in_.span_id();
    });
    if (ref.span != 0) draft_.links.push_back(ref);
  }

  void read_status() {
    in_.read(status::kFields, [&](std::uint32_t field) {
      if (field == status::Code) draft_.facts.status = static_cast<SpanStatus>(in_.choice(kSpanStatuses));
      if (field == status::Text) note_text("status_message", in_.text());
    });
  }

  void note_text(std::string_view key, std::string_view text) {
    if (!text.empty()) writer_.note(draft_.attributes, Owner::Event, key, Value::untyped(text));
  }

  void read_log() {
    SpanFacts& facts = draft_.facts;
    Time observed = Time::min();
    std::string_view event_name;
    in_.read(log::kFields, [&](std::uint32_t field) {
      switch (field) {
        case log::Time: facts.start = read_time(); break;
        case log::ObservedTime: observed = read_time(); break;
        case log::Severity:
          writer_.note(draft_.attributes, Owner::Event, "severity_number", Value::integer(in_.severity()));
          break;
        case log::SeverityText: note_text("severity", in_.text()); break;
        case log::Body: read_value(draft_.attributes, Owner::Event, "body", 0, &draft_.name); break;
        case log::Attributes: read_key_value(draft_.attributes, Owner::Event, {}, 0); break;
        case log::Trace: facts.self.trace = in_.trace_id(); break;
        case log::Span: facts.self.span = in_.span_id(); break;
        default: note_text("event_name", event_name = in_.text());
      }
    });
    if (facts.start == Time::min()) facts.start = observed;
    if (draft_.name.empty()) draft_.name = event_name;
    writer_.write_log(draft_, resource_);
  }

  // `name` receives the text of a value that is a message.
  void read_key_value(Attributes& to, Owner owner, std::string_view above, int depth,
                      std::string_view* name = nullptr) {
    std::optional<std::string_view> key;
    std::optional<Mark> early;
    const auto value = [&] {
      if (depth > 0) {
        read_value(to, owner, fmt::format("{}.{}", above, *key), depth,
                   *key == "message" || *key == "msg" ? name : nullptr);
      } else if (owner == Owner::Resource) {
        read_value(to, owner, *key, 0, *key == "service.name" ? &resource_.service : nullptr);
      } else if (writer_.find(owner, *key) != nullptr) {
        read_value(to, owner, *key, 0, nullptr);
      } else {
        in_.skip();
      }
    };
    in_.read(key_value::kFields, [&](std::uint32_t field) {
      if (field == key_value::Key) {
        key = in_.text();
      } else if (key) {
        value();
      } else {
        early = in_.put_off();
      }
    });
    if (early && key) in_.revisit(*early, value);
  }

  void read_value(Attributes& to, Owner owner, std::string_view key, int depth, std::string_view* name) {
    if (depth > limits::kJsonDepth / 4) in_.reject("values that nest less deeply");
    in_.read(any_value::kFields, [&](std::uint32_t field) {
      if (field == any_value::Array || field == any_value::Map) {
        std::size_t index = 0;
        in_.read(kList, [&](std::uint32_t) {
          if (field == any_value::Map) return read_key_value(to, owner, key, depth + 1, name);
          read_value(to, owner, fmt::format("{}.{}", key, index++), depth + 1, nullptr);
        });
      } else if (field == any_value::String) {
        const std::string_view text = in_.text();
        if (name != nullptr) *name = text;
        writer_.note(to, owner, key, Value::untyped(text));
      } else {
        writer_.note(to, owner, key, in_.scalar(field));
      }
    });
  }

  Source& in_;
  EventBuilder& builder_;
  SpanWriter writer_;
  const Key* scope_key_;
  Resource resource_;
  Draft draft_;
};

}  // namespace abide::otlp
