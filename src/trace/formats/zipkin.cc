// Zipkin's version 2 JSON.
#include "trace/formats/formats.h"
#include "trace/formats/json_objects.h"
#include "trace/formats/span_writer.h"

namespace abide {
namespace {

using Owner = SpanWriter::Owner;

class ZipkinParser final : public ObjectsParser {
 public:
  ZipkinParser(EventBuilder& builder, Wrapping wrapping)
      : ObjectsParser(builder, wrapping), writer_(builder) {}

 private:
  void read_endpoint(std::string_view which) {
    const bool local = which == "localEndpoint";
    json_.members([&](std::string_view key) {
      if (key != "serviceName") {
        writer_.note(draft_.attributes, Owner::Span, path_.assign(which).append(1, '.').append(key),
                     json_.value());
        return;
      }
      const std::string_view service = json_.text();
      if (local) resource_.service = service;
      writer_.note(local ? resource_.attributes : draft_.attributes, local ? Owner::Resource : Owner::Span,
                   local ? "service.name" : "peer.service", Value::untyped(service));
    });
  }

  void read_annotation() {
    Draft::Inner annotation;
    json_.members([&](std::string_view key) {
      if (key == "timestamp") {
        annotation.time = Time(read_count(json_, kMicrosecond).value_or(Duration::min()));
      } else if (key == "value") {
        annotation.name = json_.text();
      } else {
        json_.skip();
      }
    });
    draft_.inner.push_back(annotation);
  }

  void read_detail(std::string_view key) {
    if (key == "localEndpoint" || key == "remoteEndpoint") {
      read_endpoint(key);
    } else if (key == "tags") {
      json_.members([&](std::string_view name) { writer_.note_tag(draft_, name, json_.value()); });
    } else if (key == "annotations") {
      json_.elements([&] { read_annotation(); });
    } else if (key == "kind") {
      draft_.facts.kind = span_kind(json_.text()).value_or(SpanKind::Unspecified);
    } else if (key == "shared") {
      draft_.facts.shared = json_.value().is_true();
    } else if (key == "binaryAnnotations") {
      throw Error("this span is in Zipkin's version 1", {}, "fetch the trace from /api/v2/trace/ID");
    } else {
      json_.skip();
    }
  }

  void read_object() override {
    draft_.start(json_.line());
    builder_.begin(draft_.line);
    resource_.service = {};
    resource_.attributes.clear();
    SpanFacts& facts = draft_.facts;
    std::optional<Duration> duration;
    json_.members([&](std::string_view key) {
      if (key == "traceId") {
        facts.self.trace = read_trace_id(json_);
      } else if (key == "id" || key == "parentId") {
        (key == "id" ? facts.self.span : facts.parent) = read_span_id(json_);
      } else if (key == "name") {
        draft_.name = json_.text();
      } else if (key == "timestamp") {
        facts.start = Time(read_count(json_, kMicrosecond).value_or(Duration::min()));
      } else if (key == "duration") {
        duration = read_count(json_, kMicrosecond);
      } else {
        read_detail(key);
      }
    });
    if (facts.self.span == 0) json_.reject("a span with an `id`");
    if (duration && facts.start != Time::min()) facts.end = shifted(facts.start, *duration);
    writer_.write_span(draft_, resource_);
  }

  SpanWriter writer_;
  Draft draft_;
  Resource resource_;
  std::string path_;
};

class Zipkin final : public ObjectsFormat {
 public:
  explicit Zipkin(Wrapping wrapping) : ObjectsFormat(span_traits("zipkin"), wrapping) {}

  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<ZipkinParser>(builder, wrapping_);
  }
};

}  // namespace

std::unique_ptr<Format> zipkin_format(std::string_view head) {
  return std::make_unique<Zipkin>(trim(head).starts_with('[') ? Wrapping::Arrays : Wrapping::None);
}

}  // namespace abide
