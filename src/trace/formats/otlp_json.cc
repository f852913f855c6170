// OTLP as JSON, with its dialects: snake_case keys, enums by name, ids in base64, and Tempo's `batches`.
#include <algorithm>

#include "trace/formats/formats.h"
#include "trace/formats/json_objects.h"
#include "trace/formats/otlp_reader.h"

namespace abide {
namespace otlp {
namespace {

std::string camel_case(std::string_view key) {
  std::string camel;
  for (std::size_t i = 0; i < key.size(); ++i)
    camel += key[i] == '_' && i + 1 < key.size() ? static_cast<char>(key[++i] & ~0x20) : key[i];
  return camel;
}

class JsonSource {
 public:
  struct Mark {
    JsonCursor::Mark place;
    const Field* field = nullptr;
  };

  explicit JsonSource(JsonCursor& json) : json_(json) {}

  template <class Visit>
  [[gnu::always_inline]] void read(Message message, const Visit& visit) {
    json_.members([&](std::string_view key) {
      const Field* field = find(message, key);
      if (field == nullptr) field = find_snake_case(message, key);
      if (field == nullptr) return json_.skip();
      // One call serves both, so that the visitor is compiled once.
      for (bool more = !field->repeated || json_.enter('[', ']', "an array"); more;
           more = field->repeated && json_.goes_on(']')) {
        field_ = field;
        visit(field->number);
      }
    });
  }

  Signal signal() const {
    if (field_->name == "spans") return Signal::Span;
    return field_->name == "metrics" ? Signal::Metric : Signal::Log;
  }
  std::uint64_t line() { return json_.line(); }
  void skip() { json_.skip(); }
  Mark put_off() { return {json_.put_off(), field_}; }
  template <class Read>
  void revisit(const Mark& mark, const Read& read) {
    field_ = mark.field;
    json_.revisit(mark.place, read);
  }
  [[noreturn]] void reject(std::string_view wanted) const { json_.reject(wanted); }

  std::string_view text() { return json_.text(); }
  TraceId trace_id() { return read_trace_id(json_); }
  SpanId span_id() { return read_span_id(json_); }
  Duration nanoseconds() { return read_count(json_, Duration(1)).value_or(Duration()); }

  // By its number, or as in "SPAN_KIND_SERVER".
  std::size_t choice(std::span<const std::string_view> names) {
    const std::string_view word = json_.text();
    const std::uint64_t number = parse_digits(word.ends_with(".0") ? leading_digits(word) : word);
    if (number != kNotDigits || word.empty()) return number < names.size() ? number : 0;
    const auto found = std::ranges::find(names, lower(word.substr(word.rfind('_') + 1)));
    if (found == names.end()) reject("a kind or a status that OTLP has");
    return static_cast<std::size_t>(found - names.begin());
  }
  std::uint64_t severity() {
    const std::string_view word = json_.text();
    if (const std::uint64_t number = parse_digits(word); number != kNotDigits) return number;
    const std::string name = lower(word.substr(word.rfind('_') + 1));
    const auto* found =
        std::ranges::find_if(kSeverities, [&](std::string_view known) { return name.starts_with(known); });
    if (found == kSeverities.end()) return 0;
    return static_cast<std::uint64_t>((4 * (found - kSeverities.begin())) +
                                      (is_digit(name.back()) ? name.back() - '0' : 1));
  }
  Value scalar(std::uint32_t field) {
    const Value value = json_.value();
    if (field == any_value::Bytes || !value.defined()) return value;
    if (field == any_value::Bool) return as_boolean(value);
    if (value.kind() == Value::Kind::Numeral) return Value::integer(value.whole());
    if (!value.is_text()) return value;
    if (!parse_number(value.text()).defined() && value.text() != "NaN" && !value.text().ends_with("Infinity"))
      reject("a number");
    return written_number(value.text());
  }

 private:
  [[gnu::always_inline]] static const Field* find(Message message, std::string_view key) {
    for (const Field& field : message) {
      if (same_text(field.name, key)) return &field;
    }
    return nullptr;
  }
  [[gnu::noinline]] static const Field* find_snake_case(Message message, std::string_view key) {
    return key.contains('_') ? find(message, camel_case(key)) : nullptr;
  }

  JsonCursor& json_;
  const Field* field_ = nullptr;
};

class JsonParser final : public RecordParser {
 public:
  explicit JsonParser(EventBuilder& builder) : json_(builder), source_(json_), reader_(source_, builder) {}

  std::uint64_t parse(const Chunk& chunk) override {
    return json_.run(chunk, [&] {
      while (!json_.at_end()) {
        if (json_.peek() != '[') read_document(true);
        if (json_.peek() == '[') json_.elements([&] { read_document(true); });
      }
    });
  }

 private:
  // Tempo and Jaeger hand a trace out inside `trace` and `result`.
  void read_document(bool at_top) {
    bool known = false;
    bool other = false;
    json_.members([&](std::string_view written) {
      const std::string key = camel_case(written);
      const bool wraps = at_top && (key == "trace" || key == "result");
      const bool lists =
          key == "resourceSpans" || key == "resourceLogs" || key == "resourceMetrics" || key == "batches";
      if (wraps) read_document(false);
      if (lists) json_.elements([&] { reader_.read_resource_data(); });
      if (!wraps && !lists) json_.skip();
      (wraps || lists ? known : other) = true;
    });
    if (other && !known) json_.reject("a document with `resourceSpans` or `resourceLogs`");
  }

  JsonCursor json_;
  JsonSource source_;
  Reader<JsonSource> reader_;
};

class Json final : public Format {
 public:
  Json() : Format(span_traits("otlp")) {}

  std::size_t whole_records(std::string_view text) const override { return whole_documents(text); }
  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<JsonParser>(builder);
  }
};

}  // namespace
}  // namespace otlp

std::unique_ptr<Format> otlp_json_format() { return std::make_unique<otlp::Json>(); }

}  // namespace abide
