#include "io/xml.h"

#include <absl/strings/str_replace.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "abide/error.h"
#include "base/text.h"

namespace abide {
namespace {

std::string xml_string(const xmlChar* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

constexpr const char* kExpandsTooFar = "its entities expand to too much text";

// The tree is built from the parser's events, since libxml2's own would take twice the memory again.
struct XmlReading {
  std::size_t room;  // bytes of text and names
  std::vector<XmlElement> open{1};
  std::optional<Diagnostic> problem;

  static XmlReading& of(void* parser) {
    return *static_cast<XmlReading*>(static_cast<xmlParserCtxt*>(parser)->_private);
  }

  void note(std::string message, int line) {
    if (!problem) problem = {std::move(message), {"", static_cast<std::uint64_t>(std::max(line, 0))}};
  }

  void stop(void* parser, std::string message) {
    note(std::move(message), xmlSAX2GetLineNumber(parser));
    xmlStopParser(static_cast<xmlParserCtxt*>(parser));
  }

  std::string_view take(void* parser, const xmlChar* text, std::size_t size) {
    if (size > room) stop(parser, kExpandsTooFar);
    if (problem) return {};
    room -= size;
    return {reinterpret_cast<const char*>(text), size};
  }
};

void declare_entity(void* parser, const xmlChar* name, int type, const xmlChar* public_id,
                    const xmlChar* system_id, xmlChar* content) {
  if (system_id == nullptr && public_id == nullptr) {
    xmlSAX2EntityDecl(parser, name, type, public_id, system_id, content);
  } else {
    XmlReading::of(parser).stop(parser,
                                "the entity `" + xml_string(name) + "` is external, and abide loads none");
  }
}

// An attribute is its name, prefix and namespace, and the two ends of its value.
void open_element(void* parser, const xmlChar* name, const xmlChar* /*prefix*/, const xmlChar* space,
                  int /*declared*/, const xmlChar** /*declarations*/, int count, int /*defaulted*/,
                  const xmlChar** attributes) {
  XmlReading& reading = XmlReading::of(parser);
  XmlElement element{
      .name = std::string(reading.take(parser, name, static_cast<std::size_t>(xmlStrlen(name)))),
      .line = static_cast<std::uint32_t>(xmlSAX2GetLineNumber(parser))};
  if (reading.open.size() == 1) element.space = xml_string(space);
  for (int i = 0; i < count; ++i, attributes += 5)
    element.attributes[xml_string(attributes[0])] =
        reading.take(parser, attributes[3], static_cast<std::size_t>(attributes[4] - attributes[3]));
  reading.open.push_back(std::move(element));
}

void close_element(void* parser, const xmlChar* /*name*/, const xmlChar* /*prefix*/,
                   const xmlChar* /*space*/) {
  std::vector<XmlElement>& open = XmlReading::of(parser).open;
  if (!open.back().children.empty()) std::string(trim(open.back().text)).swap(open.back().text);
  open[open.size() - 2].children.push_back(std::move(open.back()));
  open.pop_back();
}

void add_characters(void* parser, const xmlChar* text, int size) {
  XmlReading& reading = XmlReading::of(parser);
  reading.open.back().text += reading.take(parser, text, static_cast<std::size_t>(size));
}

std::string escape_xml(const std::string& text) {
  return absl::StrReplaceAll(text, {{"&", "&amp;"},
                                    {"<", "&lt;"},
                                    {">", "&gt;"},
                                    {"\"", "&quot;"},
                                    {"\r", "&#13;"},
                                    {"\n", "&#10;"},
                                    {"\t", "&#9;"}});
}

// An element around a single leaf stays on one line.
void write_element(const XmlElement& element, std::size_t indent, std::string& text) {
  text.append("<").append(element.name);
  for (const auto& [key, value] : element.attributes)
    text.append(" ").append(key).append("=\"").append(escape_xml(value)).append("\"");
  if (element.text.empty() && element.children.empty()) {
    text += "/>";
    return;
  }
  text.append(">").append(escape_xml(element.text));
  const bool breaks =
      element.children.size() > 1 || (!element.children.empty() && !element.children[0].children.empty());
  for (const XmlElement& child : element.children) {
    if (breaks) text.append("\n").append(indent + 1, ' ');
    write_element(child, indent + 1, text);
  }
  if (breaks) text.append("\n").append(indent, ' ');
  text.append("</").append(element.name).append(">");
}

}  // namespace

XmlElement parse_xml(std::string_view bytes, const std::string& file) {
  const std::unique_ptr<xmlParserCtxt, decltype(&xmlFreeParserCtxt)> parser(xmlNewParserCtxt(),
                                                                            xmlFreeParserCtxt);
  constexpr std::size_t kLeastRoom = 10'000'000;
  XmlReading reading{std::max(kLeastRoom, 10 * bytes.size())};
  parser->_private = &reading;
  xmlSAXHandler& on = *parser->sax;
  on.entityDecl = declare_entity;
  // A stop inside an entity ends only the parser of that entity.
  on.getEntity = [](void* context, const xmlChar* name) {
    if (XmlReading::of(context).problem) xmlStopParser(static_cast<xmlParserCtxt*>(context));
    return XmlReading::of(context).problem ? nullptr : xmlSAX2GetEntity(context, name);
  };
  on.startElementNs = open_element;
  on.endElementNs = close_element;
  on.characters = on.ignorableWhitespace = on.cdataBlock = add_characters;
  on.comment = nullptr;
  on.processingInstruction = nullptr;
  on.serror = [](void* context, auto* error) {
    if (error->level < XML_ERR_ERROR && error->code != XML_WAR_UNDECLARED_ENTITY) return;
    if (std::string_view(error->message).starts_with("Excessive depth"))
      XmlReading::of(context).note("this XML nests too deep", error->line);
    XmlReading::of(context).note(error->code == XML_ERR_ENTITY_LOOP
                                     ? kExpandsTooFar
                                     : "this is not well-formed XML: " + std::string(trim(error->message)),
                                 error->line);
  };
  xmlFreeDoc(xmlCtxtReadMemory(parser.get(), bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr,
                               XML_PARSE_NOENT | XML_PARSE_NONET));
  if (reading.open[0].children.empty()) reading.note("this is not XML", 0);
  if (reading.problem) throw Error(reading.problem->message, {file, reading.problem->place.line});
  return std::move(reading.open[0].children[0]);
}

bool fits_in_xml(std::string_view text) {
  return std::ranges::none_of(text,
                              [](char c) { return static_cast<unsigned char>(c) < ' ' && !is_blank(c); });
}

std::string write_xml(const XmlElement& root) {
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  write_element(root, 0, text);
  return text + '\n';
}

}  // namespace abide
