#include "io/turtle.h"

#include <absl/container/flat_hash_map.h>
#include <serd/serd.h>

#include <array>
#include <cstdio>
#include <memory>
#include <optional>

#include "abide/error.h"
#include "base/text.h"

namespace abide {
namespace {

std::string text_of(const SerdNode* node) {
  return node != nullptr && node->buf != nullptr
             ? std::string(reinterpret_cast<const char*>(node->buf), node->n_bytes)
             : "";
}

// serd is fed byte by byte, since it tells no positions.
struct TurtleReading {
  std::string_view rest;
  std::unique_ptr<SerdEnv, decltype(&serd_env_free)> names{serd_env_new(nullptr), serd_env_free};
  const char* stack_top = static_cast<const char*>(__builtin_frame_address(0));
  std::uint32_t line = 1;
  RdfGraph graph{{""}};
  absl::flat_hash_map<std::string_view, std::uint32_t> numbers{{"", 0}};
  absl::flat_hash_map<std::string, std::uint32_t> resolved;  // prefixed names, until a prefix changes
  std::optional<Diagnostic> problem;

  static TurtleReading& of(void* handle) { return *static_cast<TurtleReading*>(handle); }

  void fail(std::string message) {
    if (!problem) problem = {std::move(message), {"", line}};
  }

  // serd recurses without a limit of its own.
  std::size_t feed(char* to) {
    constexpr std::ptrdiff_t kStackBytes = 1 << 20;
    if (stack_top - static_cast<const char*>(__builtin_frame_address(0)) > kStackBytes)
      fail("this Turtle nests too deep");
    if (rest.empty() || problem) return 0;
    *to = rest[0];
    line += *to == '\n' ? 1 : 0;
    rest.remove_prefix(1);
    return 1;
  }

  std::uint32_t number_of(std::string text) {
    if (const auto known = numbers.find(text); known != numbers.end()) return known->second;
    return numbers.emplace(graph.texts.emplace_back(std::move(text)), numbers.size()).first->second;
  }

  std::uint32_t resource(const SerdNode* node) {
    if (node == nullptr || node->buf == nullptr) return 0;
    if (node->type == SERD_BLANK) return number_of("_:" + text_of(node));
    std::uint32_t& number = resolved[(node->type == SERD_CURIE ? "" : "<") + text_of(node)];
    if (number != 0) return number;
    SerdNode whole = serd_env_expand_node(names.get(), node);
    if (whole.buf == nullptr && node->type == SERD_CURIE)
      fail("the prefix of `" + text_of(node) + "` is not declared");
    number = number_of(text_of(whole.buf != nullptr ? &whole : node));
    serd_node_free(&whole);
    return number;
  }

  SerdEnv* changing_names() {
    resolved.clear();
    return names.get();
  }
};

SerdStatus take_triple(void* handle, SerdStatementFlags /*flags*/, const SerdNode* /*graph*/,
                       const SerdNode* subject, const SerdNode* predicate, const SerdNode* object,
                       const SerdNode* datatype, const SerdNode* language) {
  TurtleReading& reading = TurtleReading::of(handle);
  const bool is_literal = object->type == SERD_LITERAL;
  reading.graph.triples.push_back(
      {reading.resource(subject), reading.resource(predicate),
       is_literal ? reading.number_of(text_of(object)) : reading.resource(object), reading.resource(datatype),
       language != nullptr ? reading.number_of(text_of(language)) : 0, reading.line, is_literal});
  return SERD_SUCCESS;
}

SerdStatus take_error(void* handle, const SerdError* error) {
  std::array<char, 200> message{};
  if (std::vsnprintf(message.data(), message.size(), error->fmt, *error->args) >= 0)
    TurtleReading::of(handle).fail("this is not Turtle: " + std::string(trim(message.data())));
  return SERD_SUCCESS;
}

}  // namespace

RdfGraph parse_turtle(std::string_view text, const std::string& file) {
  TurtleReading reading{text};
  const std::unique_ptr<SerdReader, decltype(&serd_reader_free)> reader(
      serd_reader_new(
          SERD_TURTLE, &reading, nullptr,
          [](void* handle, const SerdNode* base) {
            return serd_env_set_base_uri(TurtleReading::of(handle).changing_names(), base);
          },
          [](void* handle, const SerdNode* name, const SerdNode* iri) {
            return serd_env_set_prefix(TurtleReading::of(handle).changing_names(), name, iri);
          },
          take_triple, nullptr),
      serd_reader_free);
  serd_reader_set_strict(reader.get(), true);
  serd_reader_set_error_sink(reader.get(), take_error, &reading);
  const SerdStatus status = serd_reader_read_source(
      reader.get(),
      [](void* to, std::size_t, std::size_t, void* handle) {
        return TurtleReading::of(handle).feed(static_cast<char*>(to));
      },
      [](void*) { return 0; }, &reading, nullptr, 1);
  if (status > SERD_FAILURE || !reading.rest.empty()) reading.fail("this is not Turtle");
  if (reading.problem) throw Error(reading.problem->message, {file, reading.problem->place.line});
  return std::move(reading.graph);
}

}  // namespace abide
