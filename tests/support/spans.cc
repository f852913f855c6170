#include "support/spans.h"

#include <fmt/core.h>

#include <sstream>

#include "base/text.h"

namespace abide::testing {
namespace {

std::string unix_nanos(std::string_view ms) {
  return std::to_string(1'700'000'000'000'000'000 + (std::stoll(std::string(ms)) * 1'000'000));
}

std::string attribute(std::string_view key, std::string_view value) {
  return fmt::format(R"({{"key":"{}","value":{{"stringValue":"{}"}}}})", key, value);
}

std::string document(const std::string& span) {
  const std::vector<std::string_view> parts = split(span, ',');
  std::string fields = fmt::format(R"("name":"{}")", parts[0]);
  std::string_view trace = "1";
  std::string_view service = "s";
  std::vector<std::string> attributes;
  std::vector<std::string> events;
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const std::string_view key = part.substr(0, part.find('='));
    const std::string_view value = part.substr(key.size() + 1);
    if (key == "trace" || key == "service") {
      (key == "trace" ? trace : service) = value;
    } else if (key == "id" || key == "parent") {
      fields += fmt::format(R"(,"{}":"{}")", key == "id" ? "spanId" : "parentSpanId", value);
    } else if (key == "from" || key == "to") {
      fields += fmt::format(R"(,"{}TimeUnixNano":"{}")", key == "from" ? "start" : "end", unix_nanos(value));
    } else if (key == "link") {
      fields += fmt::format(R"(,"links":[{{"traceId":"1","spanId":"{}"}}])", value);
    } else if (key == "at") {
      events.push_back(fmt::format(R"({{"name":"note","timeUnixNano":"{}"}})", unix_nanos(value)));
    } else {
      attributes.push_back(attribute(key, value));
    }
  }
  return fmt::format(R"({{"resourceSpans":[{{"resource":{{"attributes":[{}]}},"scopeSpans":[{{"spans":[)"
                     R"({{"traceId":"{}",{},"attributes":[{}],"events":[{}]}}]}}]}}]}})",
                     attribute("service.name", service), trace, fields, join(attributes, ","),
                     join(events, ","));
}

}  // namespace

std::string otlp(const std::string& spans) {
  std::istringstream words(spans);
  std::string text;
  for (std::string word; words >> word;) text += document(word) + "\n";
  return text;
}

}  // namespace abide::testing
