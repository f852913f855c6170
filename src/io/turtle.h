// RDF in Turtle, as a list of triples.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace abide {

// Texts are numbered, and 0 is the empty one. A blank node's starts with `_:`.
struct Triple {
  std::uint32_t subject = 0;
  std::uint32_t predicate = 0;
  std::uint32_t object = 0;
  std::uint32_t datatype = 0;
  std::uint32_t language = 0;
  std::uint32_t line = 0;
  bool is_literal = false;
};

struct RdfGraph {
  std::deque<std::string> texts;
  std::vector<Triple> triples;
};

RdfGraph parse_turtle(std::string_view text, const std::string& file);

}  // namespace abide
