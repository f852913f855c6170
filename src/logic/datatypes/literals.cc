#include "logic/datatypes/literals.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <cmath>
#include <map>

#include "base/regex.h"
#include "base/text.h"
#include "logic/datatypes/moments.h"
#include "logic/values/names.h"

namespace abide::logic {
namespace {

struct IntegerType {
  std::string_view name;
  std::string_view least;  // none if empty
  std::string_view most;
};

constexpr std::array<IntegerType, 13> kIntegerTypes{
    {{"xs:integer", "", ""},
     {"xs:long", "-9223372036854775808", "9223372036854775807"},
     {"xs:int", "-2147483648", "2147483647"},
     {"xs:short", "-32768", "32767"},
     {"xs:byte", "-128", "127"},
     {"xs:nonNegativeInteger", "0", ""},
     {"xs:positiveInteger", "1", ""},
     {"xs:unsignedLong", "0", "18446744073709551615"},
     {"xs:unsignedInt", "0", "4294967295"},
     {"xs:unsignedShort", "0", "65535"},
     {"xs:unsignedByte", "0", "255"},
     {"xs:nonPositiveInteger", "", "0"},
     {"xs:negativeInteger", "", "-1"}}};

using Spelling = std::pair<std::string_view, const char*>;

constexpr std::array<Spelling, 7> kStringTypes{
    {{"xs:string", "(?s).*+"},
     {"xs:normalizedString", R"([^\t\n\r]*+)"},
     {"xs:token", R"((?:[^\t\n\r ]++(?: [^\t\n\r ]++)*+)?)"},
     {"xs:language", "[a-zA-Z]{1,8}(?:-[a-zA-Z0-9]{1,8})*+"},
     {"xs:Name", R"((?:[a-zA-Z_:]|[^\0-\x7F])(?:[\w.:-]|[^\0-\x7F])*+)"},
     {"xs:NCName", R"((?:[a-zA-Z_]|[^\0-\x7F])(?:[\w.-]|[^\0-\x7F])*+)"},
     {"xs:NMTOKEN", R"((?:[\w.:-]|[^\0-\x7F])++)"}}};

bool is_spelled(const char* pattern, std::string_view text) {
  thread_local std::map<const char*, Regex> known;
  auto found = known.find(pattern);
  if (found == known.end())
    found = known.emplace(pattern, Regex(fmt::format("\\A(?:{})\\z", pattern), "a datatype")).first;
  return found->second.search(text);
}

Term tagged(Terms& terms, std::string_view type, std::string_view text) {
  return terms.compound(std::array{terms.symbol(spell_name("^^" + std::string(type))), terms.string(text)});
}

bool is_within(const Number& value, const IntegerType& type) {
  return value.is_whole() && (type.least.empty() || value >= *Number::parse(type.least)) &&
         (type.most.empty() || value <= *Number::parse(type.most));
}

// Nothing if the type is none of these.
std::optional<Term> make_number(Terms& terms, std::string_view type, std::string_view text) {
  const auto integer = std::ranges::find(kIntegerTypes, type, &IntegerType::name);
  if (integer != kIntegerTypes.end()) {
    const Term number = is_spelled(R"([+-]?\d++)", text) ? terms.parse_number(text) : Term();
    return number && is_within(terms.as_number(number), *integer) ? number : Term();
  }
  if (type == "xs:decimal")
    return is_spelled(R"([+-]?(?:\d++\.?\d*+|\.\d++))", text) ? terms.parse_number(text) : Term();
  if (type != "xs:double" && type != "xs:float") return std::nullopt;
  if (!is_spelled(R"([+-]?(?:(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?|INF)|NaN)", text)) return Term();
  return make_float(terms, std::strtod(std::string(text).c_str(), nullptr), type == "xs:float");
}

Term make_plain_literal(Terms& terms, std::string_view text) {
  const std::size_t at = text.rfind('@');
  if (at == std::string_view::npos) return {};
  if (at + 1 == text.size()) return terms.string(text.substr(0, at));
  const std::string_view language = text.substr(at + 1);
  return is_spelled(kStringTypes[3].second, language)
             ? tagged(terms, "rdf:PlainLiteral", std::string(text.substr(0, at + 1)) + lower(language))
             : Term();
}

}  // namespace

Term truth_value(Terms& terms, bool truth) { return terms.symbol(truth ? "true" : "false"); }

Term make_float(Terms& terms, double value, bool single) {
  if (single) value = static_cast<float>(value);
  std::string text = single ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
  if (!std::isfinite(value)) text = std::isnan(value) ? "NaN" : absl::AsciiStrToUpper(text);
  return tagged(terms, single ? "xs:float" : "xs:double", text);
}

std::optional<double> float_of(const Terms& terms, Term term) {
  const auto nearest = [](const Number& number) { return std::strtod(number.text().c_str(), nullptr); };
  if (terms.sort(term) == Sort::Number) {
    const Number number = terms.as_number(term);
    return number.text().contains('/')
               ? nearest(number * number.denominator()) / nearest(number.denominator())
               : nearest(number);
  }
  const auto literal = literal_of(terms, term);
  if (!literal || (literal->type != "xs:double" && literal->type != "xs:float")) return std::nullopt;
  return literal->type == "xs:float" ? std::strtof(literal->text.c_str(), nullptr)
                                     : std::strtod(literal->text.c_str(), nullptr);
}

Term make_literal(Terms& terms, std::string_view type, std::string_view text) {
  if (const auto kind = std::ranges::find(kStringTypes, type, &Spelling::first); kind != kStringTypes.end())
    return is_spelled(kind->second, text) ? terms.string(text) : Term();
  if (type == "rdf:PlainLiteral") return make_plain_literal(terms, text);
  if (type.starts_with("xs:")) text = trim(text);
  if (const auto number = make_number(terms, type, text)) return *number;
  if (type == "xs:boolean")
    return is_spelled("true|false|1|0", text) ? truth_value(terms, text == "true" || text == "1") : Term();
  if (type == "xs:hexBinary")
    return is_spelled("(?:[0-9a-fA-F]{2})*+", text)
               ? tagged(terms, type, absl::AsciiStrToUpper(std::string(text)))
               : Term();
  if (type == "xs:base64Binary") {
    std::string packed(text);
    std::erase_if(packed, is_blank);
    return is_spelled("(?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{3}=|[A-Za-z0-9+/]{2}==)?", packed)
               ? tagged(terms, type, packed)
               : Term();
  }
  if (!is_temporal_type(type)) return tagged(terms, type, text);
  const std::optional<Moment> moment = read_moment(type, text);
  return moment ? tagged(terms, moment->type, write_moment(*moment)) : Term();
}

std::optional<TypedText> literal_of(const Terms& terms, Term term) {
  switch (terms.sort(term)) {
    case Sort::Number:
      return TypedText{terms.as_number(term).is_whole() ? "xs:integer" : "xs:decimal",
                       terms.as_number(term).text()};
    case Sort::String: return TypedText{"xs:string", std::string(terms.text(term))};
    case Sort::Symbol:
      if (terms.text(term) == "true" || terms.text(term) == "false")
        return TypedText{"xs:boolean", std::string(terms.text(term))};
      return std::nullopt;
    case Sort::Compound: {
      const TupleView parts = terms.parts(term);
      if (parts.size() != 2 || !terms.text(parts[0]).starts_with("'^^") ||
          terms.sort(parts[1]) != Sort::String)
        return std::nullopt;
      return TypedText{text_of_name(terms.text(parts[0])).substr(2), std::string(terms.text(parts[1]))};
    }
    default: return std::nullopt;
  }
}

bool is_of_type(Terms& terms, Term term, std::string_view type) {
  const auto literal = literal_of(terms, term);
  if (!literal) return false;
  if (terms.sort(term) == Sort::Number && type == "xs:decimal") return true;
  if (terms.sort(term) == Sort::String && type == "rdf:PlainLiteral") return true;
  return make_literal(terms, type, literal->text) == term;
}

Term cast_to(Terms& terms, std::string_view type, Term term) {
  std::optional<TypedText> from = literal_of(terms, term);
  if (!from && terms.sort(term) == Sort::Symbol && is_iri_name(terms.text(term)))
    from = {"xs:anyURI", iri_of_name(terms.text(term))};
  if (!from) return {};
  if (is_of_type(terms, term, type)) return term;
  if (type == "rdf:PlainLiteral") return terms.string(from->text);
  const auto integer = std::ranges::find(kIntegerTypes, type, &IntegerType::name);
  const bool to_float = type == "xs:double" || type == "xs:float";
  if (from->type == "xs:boolean" && (to_float || type == "xs:decimal" || integer != kIntegerTypes.end()))
    return make_literal(terms, type, from->text == "true" ? "1" : "0");
  if (const auto value = float_of(terms, term)) {
    if (to_float) return make_float(terms, *value, type == "xs:float");
    if (type == "xs:boolean") return truth_value(terms, *value != 0 && !std::isnan(*value));
    const Term exact = terms.sort(term) == Sort::Number ? term : terms.parse_number(from->text);
    if (type == "xs:decimal") return exact;
    if (integer != kIntegerTypes.end())
      return exact ? make_literal(terms, type, terms.as_number(exact).truncated().text()) : Term();
  }
  if (is_temporal_type(from->type) && is_temporal_type(type)) {
    const auto moment = convert_moment(*read_moment(from->type, from->text), type);
    return moment ? make_literal(terms, type, write_moment(*moment)) : Term();
  }
  return make_literal(terms, type, from->text);
}

std::vector<std::string> datatype_names() {
  std::vector<std::string> names{"xs:decimal", "xs:double",        "xs:float",
                                 "xs:boolean", "xs:hexBinary",     "xs:base64Binary",
                                 "xs:anyURI",  "rdf:PlainLiteral", "rdf:XMLLiteral"};
  for (const IntegerType& type : kIntegerTypes) names.emplace_back(type.name);
  for (const auto& [name, pattern] : kStringTypes) names.emplace_back(name);
  names.insert(names.end(), kTemporalTypes.begin(), kTemporalTypes.end());
  return names;
}

}  // namespace abide::logic
