// RDF in Turtle, as a list of triples.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace abide {

// A blank node's name starts with `_:`.
struct Triple {
  std::string subject;
  std::string predicate;
  std::string object;
  bool is_literal = false;
  std::string datatype;
  std::string language;
  std::uint32_t line = 0;
};

std::vector<Triple> parse_turtle(std::string_view text, const std::string& file);

}  // namespace abide
