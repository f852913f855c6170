// Spans as an exporter sends them: by service, in batches of those that have ended.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <protozero/pbf_writer.hpp>
#include <random>
#include <vector>

#include "generate.h"

namespace generate {
namespace {

constexpr std::size_t kBatch = 512;
constexpr std::array<const char*, 8> kServices{"gateway", "cart",     "checkout", "payment",
                                               "stock",   "shipping", "email",    "db"};
constexpr std::array<const char*, 4> kOperations{"get", "post", "query", "publish"};

struct Span {
  std::uint64_t trace = 0;
  std::uint64_t id = 0;
  std::uint64_t parent = 0;
  std::uint64_t start = 0;  // in microseconds
  std::uint64_t end = 0;
  std::size_t service = 0;

  const char* name() const { return kOperations[id % kOperations.size()]; }
  std::string route() const { return fmt::format("/api/orders/{}", id % 1000); }
  std::uint64_t high() const { return trace * 0x9E3779B97F4A7C15; }
};

std::vector<Span> make_trace(std::uint64_t start, std::size_t size, std::mt19937_64& random) {
  std::vector<Span> spans{{random(), random(), 0, start, start + (size * size * 1000)}};
  while (spans.size() < size) {
    const Span parent = spans[random() % spans.size()];
    const std::uint64_t length = parent.end - parent.start;
    const std::uint64_t begin = parent.start + (random() % ((length * 3 / 4) + 1));
    const std::uint64_t end =
        random() % 1000 == 0 ? parent.end + 1 : begin + ((parent.end - begin) / (1 + (random() % 3)));
    spans.push_back({parent.trace, random(), parent.id, begin, end, random() % kServices.size()});
  }
  std::ranges::stable_sort(spans, {}, &Span::end);
  return spans;
}

void write_otlp(const std::vector<Span>& batch, std::string& out) {
  const auto to = std::back_inserter(out);
  fmt::format_to(
      to,
      R"({{"resourceSpans":[{{"resource":{{"attributes":[{{"key":"service.name","value":{{"stringValue":"{}"}}}}]}},)"
      R"("scopeSpans":[{{"scope":{{"name":"http"}},"spans":[)",
      kServices[batch[0].service]);
  for (const Span& span : batch) {
    fmt::format_to(to, FMT_COMPILE(R"({{"traceId":"{:016x}{:016x}","spanId":"{:016x}",)"), span.high(),
                   span.trace, span.id);
    if (span.parent != 0) fmt::format_to(to, FMT_COMPILE(R"("parentSpanId":"{:016x}",)"), span.parent);
    fmt::format_to(
        to,
        R"("name":"{}","kind":2,"startTimeUnixNano":"{}000","endTimeUnixNano":"{}000","attributes":[)"
        R"({{"key":"http.route","value":{{"stringValue":"{}"}}}},)"
        R"({{"key":"http.status_code","value":{{"intValue":"200"}}}}],"status":{{}}}},)",
        span.name(), span.start, span.end, span.route());
  }
  out.back() = ']';
  out += "}]}]}\n";
}

void add_attribute(protozero::pbf_writer& owner, protozero::pbf_tag_type tag, const char* key,
                   const std::string& text) {
  protozero::pbf_writer pair(owner, tag);
  pair.add_string(1, key);
  protozero::pbf_writer value(pair, 2);
  text == "200" ? value.add_int64(3, 200) : value.add_string(1, text);
}

template <class... Words>
std::string big_endian(Words... words) {
  const std::array swapped{std::byteswap(words)...};
  return {reinterpret_cast<const char*>(swapped.data()), sizeof swapped};
}

// As the collector's file exporter frames it.
void write_protobuf(const std::vector<Span>& batch, std::string& out) {
  std::string message;
  {
    protozero::pbf_writer top(message);
    protozero::pbf_writer data(top, 1);
    {
      protozero::pbf_writer resource(data, 1);
      add_attribute(resource, 1, "service.name", kServices[batch[0].service]);
    }
    protozero::pbf_writer scope(data, 2);
    for (const Span& span : batch) {
      protozero::pbf_writer fields(scope, 2);
      fields.add_bytes(1, big_endian(span.high(), span.trace));
      fields.add_bytes(2, big_endian(span.id));
      if (span.parent != 0) fields.add_bytes(4, big_endian(span.parent));
      fields.add_string(5, span.name());
      fields.add_enum(6, 2);
      fields.add_fixed64(7, span.start * 1000);
      fields.add_fixed64(8, span.end * 1000);
      add_attribute(fields, 9, "http.route", span.route());
      add_attribute(fields, 9, "http.status_code", "200");
    }
  }
  out += big_endian(static_cast<std::uint32_t>(message.size())) + message;
}

void write_zipkin(const std::vector<Span>& batch, std::string& out) {
  const auto to = std::back_inserter(out);
  out += '[';
  for (const Span& span : batch) {
    fmt::format_to(to, FMT_COMPILE(R"({{"traceId":"{:016x}{:016x}","id":"{:016x}",)"), span.high(),
                   span.trace, span.id);
    if (span.parent != 0) fmt::format_to(to, FMT_COMPILE(R"("parentId":"{:016x}",)"), span.parent);
    fmt::format_to(
        to,
        R"("name":"{}","kind":"SERVER","timestamp":{},"duration":{},"localEndpoint":{{"serviceName":"{}"}},)"
        R"("tags":{{"http.route":"{}","http.status_code":"200"}}}},)",
        span.name(), span.start, span.end - span.start, kServices[span.service], span.route());
  }
  out.back() = ']';
  out += '\n';
}

// A response of the query API, for one trace.
void write_jaeger(const std::vector<Span>& trace, std::string& out) {
  const auto to = std::back_inserter(out);
  const std::string id = fmt::format("{:x}{:016x}", trace[0].high(), trace[0].trace);
  fmt::format_to(to, R"({{"data":[{{"traceID":"{}","spans":[)", id);
  for (const Span& span : trace) {
    fmt::format_to(to, R"({{"traceID":"{}","spanID":"{:x}","operationName":"{}","references":[)", id, span.id,
                   span.name());
    if (span.parent != 0)
      fmt::format_to(to, R"({{"refType":"CHILD_OF","traceID":"{}","spanID":"{:x}"}})", id, span.parent);
    fmt::format_to(
        to,
        R"(],"startTime":{},"duration":{},"tags":[{{"key":"http.route","type":"string","value":"{}"}},)"
        R"({{"key":"http.status_code","type":"int64","value":200}},)"
        R"({{"key":"span.kind","type":"string","value":"server"}}],"logs":[],"processID":"p{}"}},)",
        span.start, span.end - span.start, span.route(), span.service);
  }
  out.back() = ']';
  out += R"(,"processes":{)";
  for (std::size_t i = 0; i < kServices.size(); ++i)
    fmt::format_to(to, R"("p{}":{{"serviceName":"{}","tags":[]}},)", i, kServices[i]);
  out.back() = '}';
  out += "}]}\n";
}

}  // namespace

void write_spans(const Options& options, std::string& out) {
  std::mt19937_64 random(options.seed);
  std::array<std::vector<Span>, kServices.size()> batches;
  const auto send = [&](std::vector<Span>& batch) {
    if (batch.empty()) return;
    if (options.format == "otlp") write_otlp(batch, out);
    if (options.format == "protobuf") write_protobuf(batch, out);
    if (options.format == "zipkin") write_zipkin(batch, out);
    batch.clear();
    drain(out);
  };
  for (std::uint64_t done = 0; done < options.events; done += options.trace_size) {
    const std::vector<Span> trace = make_trace((kFirstSecond * 1'000'000) + (done * 50),
                                               std::min(options.trace_size, options.events - done), random);
    if (options.format == "jaeger") write_jaeger(trace, out);
    for (const Span& span : trace) {
      batches[span.service].push_back(span);
      if (batches[span.service].size() == kBatch) send(batches[span.service]);
    }
  }
  std::ranges::for_each(batches, send);
}

}  // namespace generate
