// The concrete syntaxes. A reader throws at the first error.
#pragma once

#include "base/source.h"
#include "logic/interchange/node.h"

namespace abide::logic {

// A document, or a bare formula. In presentation syntax, that may use the prefixes of other documents.
Exchange read_rif_xml(std::string_view bytes, const std::string& file);
Exchange read_presentation(const Source& source, const Prefixes& inherited);
Exchange read_rif_turtle(const Source& source);
Exchange read_ruleml(std::string_view bytes, const std::string& file);

std::string write_rif_xml(const Exchange& exchange);
std::string write_presentation(const Exchange& exchange);
std::string write_rif_turtle(const Exchange& exchange);
std::string write_ruleml(const Exchange& exchange);

// One formula or rule in presentation syntax, without prefixes.
Node read_presented(const std::string& text, const Place& place);
std::string present(const Node& node, const Prefixes& prefixes = {});

// RIF has no words for tests, so they travel as frames in the document's annotation, which other engines pass
// over.
Node annotation_for(const Exchange& exchange);
void read_annotation(const Node& annotation, const std::string& file, Exchange& exchange);

}  // namespace abide::logic
