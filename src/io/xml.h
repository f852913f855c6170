// XML documents as plain trees.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace abide {

struct XmlElement {
  std::string name;  // without a prefix
  std::string text;  // all that stands directly in it
  std::vector<XmlElement> children;
  std::map<std::string, std::string> attributes;  // by their names without prefixes
  std::string space;                              // of the root
  std::uint32_t line = 0;

  std::string attribute(const std::string& key) const {
    const auto found = attributes.find(key);
    return found != attributes.end() ? found->second : "";
  }
};

// Internal entities are expanded, to 10 MB or ten times the document's size. An external one is an error.
XmlElement parse_xml(std::string_view bytes, const std::string& file);

// Whether XML can hold the text at all. It has no way to write most control characters.
bool fits_in_xml(std::string_view text);
// An element has text or children, and its attributes' names are written as they are.
std::string write_xml(const XmlElement& root);

}  // namespace abide
