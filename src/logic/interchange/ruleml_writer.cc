// Beyond RuleML's own markup, the degree 0.5 is unknown and 0 is false, and a query may be an expected
// result.
#include "base/text.h"
#include "io/xml.h"
#include "logic/interchange/syntaxes.h"
#include "logic/values/names.h"
#include "logic/values/number.h"

namespace abide::logic {
namespace {

XmlElement holding(std::string name, std::vector<XmlElement> children) {
  return {std::move(name), "", std::move(children)};
}

XmlElement ruleml_data(std::string text, std::string type) {
  return {"Data", std::move(text), {}, {{"xsi:type", std::move(type)}}};
}

// `name` is the element of a symbol in this place.
XmlElement ruleml_constant(const Node& node, const char* name) {
  if (node.type == kLocalType) return {"Skolem", node.text};
  if (node.type != kIriType)
    return ruleml_data(node.text, node.type.starts_with("xs:") || node.type.starts_with("rdf:")
                                      ? node.type
                                      : lengthen_iri(node.type));
  const std::optional<std::string> text = name_in(node);
  return text && trim(*text) == *text && !Number::parse(*text)
             ? XmlElement{name, *text}
             : XmlElement{name, "", {}, {{"iri", node.text}}};
}

XmlElement ruleml_element(const Node& node) {
  using Kind = Node::Kind;
  if (node.kind == Kind::Const) return ruleml_constant(node, "Ind");
  if (node.kind == Kind::External) return ruleml_element(node.children[0]);
  XmlElement element{node.kind == Kind::List ? "Plex" : std::string(to_string(node.kind)), node.text};
  for (const Node& child : node.children) element.children.push_back(ruleml_element(child));
  if (node.kind == Kind::Atom || node.kind == Kind::Expr)
    element.children[0] = ruleml_constant(node.children[0], node.kind == Kind::Atom ? "Rel" : "Fun");
  if (node.kind == Kind::Implies)
    element.children = {holding("if", {element.children[0]}), holding("then", {element.children[1]})};
  if (node.kind == Kind::Frame || node.kind == Kind::Member) {
    element.name = "Atom";
    element.children.insert(element.children.begin(),
                            {"Rel", text_of_name(node.kind == Kind::Frame ? kFrameName : kMemberName)});
  }
  return element;
}

XmlElement ruleml_mark(const char* word, std::string text) {
  return holding("meta", {holding("Atom", {{"Rel", "", {}, {{"iri", std::string(kTestSpace) + word}}},
                                           ruleml_data(std::move(text), "xs:string")})});
}

void add_profiles(XmlElement& element, const std::vector<std::string>& semantics) {
  for (const std::string& name : semantics) {
    const std::string type = name == "stable" ? "ruleml:AnswerSetSemantics"
                                              : (name == "well_founded" ? "ruleml:WellFoundedSemantics"
                                                                        : std::string(kTestSpace) + name);
    element.children.push_back(holding("evaluation", {{"Profile", "", {}, {{"type", type}}}}));
  }
}

XmlElement ruleml_act(XmlElement act, const std::vector<Node>& sentences) {
  for (const Node& sentence : sentences) act.children.push_back(ruleml_element(sentence));
  return act;
}

XmlElement ruleml_query(const ExchangedQuery& query) {
  return ruleml_act(
      query.some ? holding("Query", {ruleml_mark("some", "one model is enough")}) : XmlElement{"Query"},
      {query.formula});
}

XmlElement ruleml_answer(const std::string& answer, const std::vector<Node>& bindings) {
  static const std::map<std::string, std::string> kDegrees{{"true", "1"}, {"unknown", "0.5"}, {"false", "0"}};
  return ruleml_act(
      holding("Answer",
              {holding("degree", {{"Data", kDegrees.contains(answer) ? kDegrees.at(answer) : answer}})}),
      bindings);
}

XmlElement ruleml_item(const ExchangedExpectation& expectation) {
  XmlElement item{"TestItem"};
  add_profiles(item, expectation.labels);
  item.children.push_back(holding("do", {ruleml_query(expectation.query)}));
  std::vector<XmlElement>& results = item.children.emplace_back(XmlElement{"expectedResult"}).children;
  if (expectation.same_as) results.push_back(ruleml_query(*expectation.same_as));
  for (const auto& [binding, unknown] : expectation.bindings)
    results.push_back(ruleml_answer(unknown ? "unknown" : "true", binding.children));
  if (!expectation.answer.empty()) results.push_back(ruleml_answer(expectation.answer, {}));
  return holding("vvi", {item});
}

}  // namespace

std::string write_ruleml(const Exchange& exchange) {
  XmlElement root{"RuleML",
                  "",
                  {},
                  {{"xmlns", "http://ruleml.org/spec"},
                   {"xmlns:ruleml", "http://ruleml.org/spec#"},
                   {"xmlns:xs", "http://www.w3.org/2001/XMLSchema"},
                   {"xmlns:rdf", known_prefixes().at("rdf")},
                   {"xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance"}}};
  XmlElement rules{"Assert"};
  add_profiles(rules, *exchange.semantics);
  root.children.push_back(ruleml_act(std::move(rules), exchange.sentences));
  for (const ExchangedTest& test : exchange.tests) {
    XmlElement suite = holding("TestSuite", {ruleml_mark("name", test.name)});
    add_profiles(suite, test.semantics);
    if (!test.retracted.empty())
      suite.children.push_back(holding("testbase", {ruleml_act({"Retract"}, test.retracted)}));
    if (!test.asserted.empty())
      suite.children.push_back(holding("testbase", {ruleml_act({"Assert"}, test.asserted)}));
    for (const ExchangedExpectation& expectation : test.expectations)
      suite.children.push_back(ruleml_item(expectation));
    root.children.push_back(holding("Test", {holding("vvi", {std::move(suite)})}));
  }
  return write_xml(root);
}

}  // namespace abide::logic
