// Jaeger's JSON, as its query API and its UI hand it out.
#include <algorithm>

#include "trace/formats/formats.h"
#include "trace/formats/json_objects.h"
#include "trace/formats/span_writer.h"

namespace abide {
namespace {

using Owner = SpanWriter::Owner;

class JaegerParser final : public RecordParser {
 public:
  explicit JaegerParser(EventBuilder& builder) : json_(builder), writer_(builder) {}

  std::uint64_t parse(const Chunk& chunk) override {
    return json_.run(chunk, [&] {
      while (!json_.at_end()) json_.peek() == '[' ? read_traces() : read_trace(true);
    });
  }

 private:
  void read_traces() {
    json_.elements([&] { read_trace(false); });
  }

  // At the top, the object may also be a response that holds traces.
  void read_trace(bool at_top) {
    processes_.clear();
    std::optional<JsonCursor::Mark> spans;
    json_.members([&](std::string_view key) {
      if (key == "data" && at_top) {
        read_traces();
      } else if (key == "processes") {
        json_.members([&](std::string_view id) { read_process(processes_[id]); });
      } else if (key == "spans" && processes_.empty()) {
        spans = json_.put_off();
      } else if (key == "spans") {
        read_spans();
      } else {
        json_.skip();
      }
    });
    if (spans) json_.revisit(*spans, [&] { read_spans(); });
  }

  void read_spans() {
    json_.elements([&] { read_span(); });
  }

  template <class Visit>
  void read_tags(const Visit& visit) {
    json_.elements([&] {
      std::string_view name;
      Value value;
      json_.members([&](std::string_view key) {
        if (key == "key") {
          name = json_.text();
        } else if (key == "value" && json_.peek() != '{' && json_.peek() != '[') {
          value = json_.value();
        } else {
          json_.skip();
        }
      });
      if (value.defined()) visit(name, value);
    });
  }

  void read_process(Resource& process) {
    json_.members([&](std::string_view key) {
      if (key == "serviceName") {
        process.service = json_.text();
        writer_.note(process.attributes, Owner::Resource, "service.name", Value::untyped(process.service));
      } else if (key == "tags") {
        read_tags([&](std::string_view name, Value value) {
          writer_.note(process.attributes, Owner::Resource, name, value);
        });
      } else {
        json_.skip();
      }
    });
  }

  void read_reference() {
    SpanRef ref;
    bool is_parent = false;
    json_.members([&](std::string_view key) {
      if (key == "refType") {
        is_parent = equal_ignoring_case(json_.text(), "CHILD_OF");
      } else if (key == "traceID") {
        ref.trace = read_trace_id(json_);
      } else if (key == "spanID") {
        ref.span = read_span_id(json_);
      } else {
        json_.skip();
      }
    });
    if (ref.span != 0)
      draft_.links.insert(draft_.links.begin() + (is_parent ? parents_++ : std::ssize(draft_.links)), ref);
  }

  void read_log() {
    Draft::Inner log;
    json_.members([&](std::string_view key) {
      if (key == "timestamp") {
        log.time = Time(read_count(json_, kMicrosecond).value_or(Duration::min()));
      } else if (key == "fields") {
        read_tags([&](std::string_view name, Value value) {
          if (value.is_text() && (name == "event" || (name == "message" && log.name.empty())))
            log.name = value.text();
          writer_.note(draft_.inner_attributes, Owner::Event, name, value);
        });
      } else {
        json_.skip();
      }
    });
    log.attributes_end = draft_.inner_attributes.size();
    draft_.inner.push_back(log);
  }

  // Says whether it took the value.
  bool read_list(std::string_view key) {
    if (key == "references") {
      json_.elements([&] { read_reference(); });
    } else if (key == "tags") {
      read_tags([&](std::string_view name, Value value) { writer_.note_tag(draft_, name, value); });
    } else if (key == "logs") {
      json_.elements([&] { read_log(); });
    } else {
      return false;
    }
    return true;
  }

  void read_span() {
    draft_.start(json_.line());
    parents_ = 0;
    SpanFacts& facts = draft_.facts;
    std::optional<Duration> duration;
    Resource own;
    const Resource* process = &own;
    json_.members([&](std::string_view key) {
      if (key == "traceID") {
        facts.self.trace = read_trace_id(json_);
      } else if (key == "spanID" || key == "parentSpanID") {
        (key == "spanID" ? facts.self.span : facts.parent) = read_span_id(json_);
      } else if (key == "operationName") {
        draft_.name = json_.text();
      } else if (key == "startTime") {
        facts.start = Time(read_count(json_, kMicrosecond).value_or(Duration::min()));
      } else if (key == "duration") {
        duration = read_count(json_, kMicrosecond);
      } else if (key == "processID") {
        if (const auto known = processes_.find(json_.text()); known != processes_.end())
          process = &known->second;
      } else if (key == "process") {
        read_process(own);
      } else if (!read_list(key)) {
        json_.skip();
      }
    });
    if (facts.self.span == 0) json_.reject("a span with a `spanID`");
    if (duration && facts.start != Time::min()) facts.end = shifted(facts.start, *duration);
    choose_parent();
    writer_.write_span(draft_, *process);
  }

  // As Jaeger does: the first reference into the same trace, those of kind CHILD_OF first. The rest are
  // links.
  void choose_parent() {
    const auto parent = std::ranges::find(draft_.links, draft_.facts.self.trace, &SpanRef::trace);
    if (parent == draft_.links.end() || (draft_.facts.parent != 0 && draft_.facts.parent != parent->span))
      return;
    draft_.facts.parent = parent->span;
    draft_.links.erase(parent);
  }

  JsonCursor json_;
  SpanWriter writer_;
  Draft draft_;
  std::ptrdiff_t parents_ = 0;
  std::map<std::string_view, Resource> processes_;
};

class Jaeger final : public Format {
 public:
  Jaeger() : Format(span_traits("jaeger")) {}

  std::size_t whole_records(std::string_view text) const override { return whole_documents(text); }
  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<JaegerParser>(builder);
  }
};

}  // namespace

std::unique_ptr<Format> jaeger_format() { return std::make_unique<Jaeger>(); }

}  // namespace abide
