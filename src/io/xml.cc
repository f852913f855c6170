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

// The first problem, which the parser's `_private` points at.
void note_problem(void* parser, std::string message, int line) {
  auto* problem = static_cast<std::optional<Diagnostic>*>(static_cast<xmlParserCtxt*>(parser)->_private);
  if (problem != nullptr && !*problem)
    *problem = {std::move(message), {"", static_cast<std::uint64_t>(std::max(line, 0))}};
}

void declare_entity(void* parser, const xmlChar* name, int type, const xmlChar* public_id,
                    const xmlChar* system_id, xmlChar* content) {
  if (system_id == nullptr && public_id == nullptr) {
    xmlSAX2EntityDecl(parser, name, type, public_id, system_id, content);
    return;
  }
  note_problem(parser, "the entity `" + xml_string(name) + "` is external, and abide loads none",
               xmlSAX2GetLineNumber(parser));
  xmlStopParser(static_cast<xmlParserCtxt*>(parser));
}

XmlElement copy_element(xmlNode* node) {
  XmlElement element{.name = xml_string(node->name),
                     .space = node->ns != nullptr ? xml_string(node->ns->href) : "",
                     .line = static_cast<std::uint32_t>(std::max(xmlGetLineNo(node), 0L))};
  for (const xmlAttr* attribute = node->properties; attribute != nullptr; attribute = attribute->next) {
    std::string& value = element.attributes[xml_string(attribute->name)];
    for (const xmlNode* part = attribute->children; part != nullptr; part = part->next)
      value += xml_string(part->content);
  }
  for (xmlNode* child = node->children; child != nullptr; child = child->next) {
    if (child->type == XML_ELEMENT_NODE) element.children.push_back(copy_element(child));
    if (child->type == XML_TEXT_NODE) element.text += xml_string(child->content);
  }
  return element;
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
  std::optional<Diagnostic> problem;
  parser->_private = &problem;
  parser->sax->entityDecl = declare_entity;
  parser->sax->serror = [](void* context, auto* error) {
    const bool expands = error->code == XML_ERR_ENTITY_LOOP;
    if (error->level >= XML_ERR_ERROR || error->code == XML_WAR_UNDECLARED_ENTITY)
      note_problem(context,
                   expands ? "its entities expand to too much text"
                           : "this is not well-formed XML: " + std::string(trim(error->message)),
                   error->line);
  };
  const std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)> document(
      xmlCtxtReadMemory(parser.get(), bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr,
                        XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_NOCDATA | XML_PARSE_BIG_LINES),
      xmlFreeDoc);
  if (problem || !document)
    throw Error(problem ? problem->message : "this is not XML", {file, problem ? problem->place.line : 0});
  return copy_element(xmlDocGetRootElement(document.get()));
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
