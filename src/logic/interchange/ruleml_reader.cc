// RuleML 0.9 to 1.0x, with Reaction RuleML's rules and tests. Role elements may be left out, and are looked
// through.
#include <fmt/core.h>

#include <set>

#include "base/append.h"
#include "base/text.h"
#include "io/xml.h"
#include "logic/interchange/syntaxes.h"
#include "logic/values/number.h"

namespace abide::logic {
namespace {

using Elements = std::vector<const XmlElement*>;

bool is_role(const XmlElement& element) { return element.name[0] >= 'a'; }

// What stands directly in it, or in the roles that have no meaning of their own. `index` gives the order.
Elements members_of(const XmlElement& element) {
  static const std::set<std::string> kWrappers{"act",   "formula", "arg",    "op",  "declare", "left",
                                               "right", "weak",    "strong", "vvi", "torso"};
  Elements members;
  for (const XmlElement& child : element.children) {
    if (!is_role(child) || kWrappers.contains(child.name)) members.push_back(&child);
  }
  const auto rank = [](const XmlElement* child) {
    if (child->name == "op" || child->name == "left") return -1L;
    return std::strtol(child->attribute("index").c_str(), nullptr, 10);
  };
  std::ranges::stable_sort(members, {}, rank);
  Elements unwrapped;
  for (const XmlElement* member : members)
    is_role(*member) ? append(unwrapped, members_of(*member)) : unwrapped.push_back(member);
  return unwrapped;
}

Elements in_role(const XmlElement& element, std::initializer_list<std::string_view> names) {
  Elements found;
  for (const XmlElement& child : element.children) {
    if (std::ranges::count(names, child.name) > 0) append(found, members_of(child));
  }
  return found;
}

// The text of abide's own annotation with this name.
std::optional<std::string> marked(const XmlElement& element, std::string_view word) {
  for (const XmlElement* atom : in_role(element, {"meta"})) {
    const Elements parts = members_of(*atom);
    if (!parts.empty() && parts[0]->attribute("iri") == std::string(kTestSpace).append(word))
      return parts.back()->text;
  }
  return std::nullopt;
}

class RuleMlReader {
  using Kind = Node::Kind;

 public:
  explicit RuleMlReader(const std::string& file) : file_(file) {}

  Exchange read(const XmlElement& root) {
    if (!root.space.contains("ruleml.org"))
      fail(root,
           fmt::format("this is not RuleML: `{}` is not in the namespace http://ruleml.org/spec", root.name));
    exchange_.closes_variables = true;
    index_keys(root);
    for (const XmlElement* act : root.name == "RuleML" ? members_of(root) : Elements{&root}) perform(*act);

    return std::move(exchange_);
  }

 private:
  [[noreturn]] void fail(const XmlElement& at, std::string message) const {
    throw Error(std::move(message), {file_, at.line});
  }
  [[noreturn]] void refuse(const XmlElement& at, const std::string& what) const {
    fail(at, "abide's rules have no " + what);
  }

  void index_keys(const XmlElement& element) {
    if (element.attributes.contains("key")) keys_[element.attribute("key")] = &element;
    if (element.name == "meta" &&
        (element.children.empty() || members_of(element.children[0]).empty() ||
         !members_of(element.children[0])[0]->attribute("iri").starts_with(kTestSpace)))
      exchange_.note_annotation(element.line);
    for (const XmlElement& child : element.children) index_keys(child);
  }

  void allow_roles(const XmlElement& element, std::initializer_list<std::string_view> roles) const {
    for (const XmlElement& child : element.children) {
      if (is_role(child) && child.name != "meta" && std::ranges::count(roles, child.name) == 0)
        refuse(child, fmt::format("`{}` in `{}`", child.name, element.name));
    }
  }

  void perform(const XmlElement& act) {
    if (act.name == "Assert") {
      sentences(act, exchange_.sentences, true);
    } else if (act.name == "Retract") {
      std::vector<Node> gone;
      sentences(act, gone, false);
      for (const Node& sentence : gone) {
        if (std::erase(exchange_.sentences, sentence) == 0)
          exchange_.warnings.push_back(
              {"this was never asserted, so retracting it changes nothing", {file_, sentence.line}});
      }
    } else if (act.name == "Query") {
      exchange_.queries.push_back(query(act).formula);
    } else if (act.name == "Test") {
      for (const XmlElement* suite : members_of(act)) test(*suite);
    } else {
      refuse(act, "`" + act.name + "`");
    }
  }

  // Profiles are ranked, and the first that abide has counts. Those of abide's own files all count.
  std::vector<std::string> profiles(const XmlElement& element) const {
    std::vector<const XmlElement*> ranked;
    for (const XmlElement& child : element.children) {
      if (child.name == "evaluation") ranked.push_back(&child);
    }
    std::ranges::stable_sort(ranked, {}, [](const XmlElement* role) {
      return std::strtol(role->attribute("index").c_str(), nullptr, 10);
    });
    std::vector<std::string> names;
    for (const XmlElement* role : ranked) {
      if (!names.empty() && role->attributes.contains("index")) break;
      std::string type = role->children.empty() ? "" : lower(role->children[0].attribute("type"));
      std::erase(type, '-');
      for (const auto& [part, name] : {std::pair{"wellfounded", "well_founded"},
                                       {"answerset", "stable"},
                                       {"stable", "stable"},
                                       {"completion", "completion"}}) {
        if (type.contains(part)) names.emplace_back(name);
      }
    }
    const auto is_named = [](const XmlElement* role) {
      return !role->children.empty() && !role->children[0].attributes.empty();
    };
    if (names.empty() && std::ranges::any_of(ranked, is_named))
      fail(*ranked[0],
           "abide has none of these profiles: it has answer sets, the well-founded semantics and completion");
    return names;
  }

  void sentences(const XmlElement& group, std::vector<Node>& into, bool sets_semantics) {
    allow_roles(group, {"formula", "evaluation", "oid"});
    if (std::vector<std::string> named = profiles(group); sets_semantics && !named.empty())
      exchange_.semantics = std::move(named);
    for (const XmlElement* member : members_of(group)) {
      if (group.name != "Rulebase") stance_ = group.name == "Retract" ? Stance::Neither : Stance::States;
      if (member->name == "Rulebase") {
        sentences(*member, into, sets_semantics);
      } else {
        into.push_back(with_sorts(node(*member, 0)));
        append(into, std::exchange(sorted_individuals_, {}));
      }
    }
  }

  // A variable with a sort must be a member of it.
  Node with_sorts(Node made) {
    if (sorts_.empty()) return made;
    Node* inner = &made;
    while (inner->kind == Kind::Forall) inner = &inner->children.back();
    if (inner->kind != Kind::Implies)
      *inner = {Kind::Implies, {{.line = inner->line}, *inner}, "", "", inner->line};
    sorts_.push_back(std::move(inner->children[0]));
    inner->children[0] = {Kind::And, std::exchange(sorts_, {}), "", "", inner->line};
    return made;
  }

  ExchangedQuery query(const XmlElement& element) {
    ExchangedQuery made{{.line = element.line}, marked(element, "some").has_value()};
    stance_ = element.name == "Query" ? Stance::Asks : Stance::Neither;
    for (const XmlElement* member : members_of(element)) made.formula.children.push_back(node(*member, 0));
    append(made.formula.children, std::exchange(sorts_, {}));
    return made;
  }

  void test(const XmlElement& suite) {
    if (suite.name != "TestSuite") refuse(suite, fmt::format("`{}` in `Test`", suite.name));
    allow_roles(suite, {"evaluation", "testbase", "vvi", "oid"});
    ExchangedTest made{
        .name = marked(suite, "name").value_or(fmt::format("test suite {}", exchange_.tests.size() + 1)),
        .semantics = profiles(suite),
        .line = suite.line};
    for (const XmlElement* act : in_role(suite, {"testbase"}))
      sentences(*act, act->name == "Retract" ? made.retracted : made.asserted, false);
    for (const XmlElement* item : members_of(suite)) {
      allow_roles(*item, {"evaluation", "do", "expectedResult", "oid"});
      const Elements asked = in_role(*item, {"do"});
      const Elements results = in_role(*item, {"expectedResult"});
      if (asked.size() != 1 || asked[0]->name != "Query" ||
          std::ranges::count(item->children, "expectedResult", &XmlElement::name) == 0)
        fail(*item, "a `TestItem` needs one `Query` in `do`, and an `expectedResult`");
      ExchangedExpectation& expectation =
          made.expectations.emplace_back(ExchangedExpectation{profiles(*item), query(*asked[0])});
      for (const XmlElement* result : results) expect(*result, expectation);
      if (results.size() > 1 && expectation.bindings.size() != results.size())
        fail(*item, "each of several answers needs its bindings");
    }
    exchange_.tests.push_back(std::move(made));
  }

  void expect(const XmlElement& result, ExchangedExpectation& expectation) {
    if (result.name == "Query") {
      expectation.same_as = query(result);
      return;
    }
    const Elements degrees = in_role(result, {"degree"});
    const std::string_view degree = degrees.empty() ? "1" : trim(degrees[0]->text);
    const std::optional<Number> value = Number::parse(degree);
    const std::string answer =
        value == Number(1)
            ? "true"
            : (value == Number(1, 2) ? "unknown" : (value == Number() ? "false" : std::string(degree)));
    const Node binding = query(result).formula;
    if (binding.children.empty()) expectation.answer = answer;
    if (!binding.children.empty() && answer != "true" && answer != "unknown")
      fail(result, "an answer with bindings has the degree 1, or 0.5 for unknown");
    if (!binding.children.empty()) expectation.bindings.emplace_back(binding, answer == "unknown");
  }

  Node leaf(const XmlElement& element) {
    if (!element.children.empty()) refuse(element, fmt::format("XML inside `{}`", element.name));
    const std::string text(trim(element.text));
    std::string type = element.attribute("type");
    if (element.name == "Data") {
      if (type.empty())
        return constant_node(element.text, Number::parse(text) ? "xs:decimal" : "xs:string", element.line);
      const bool is_schema = !type.contains('/') && !type.starts_with("rdf:") && !type.starts_with("urn:");
      return constant_node(element.text,
                           is_schema ? "xs:" + type.substr(type.find(':') + 1) : shorten_iri(type),
                           element.line);
    }
    Node made = name_node(text, element.line);
    if (element.name == "Ind" && Number::parse(text) && !text.contains('e'))
      made = constant_node(text, "xs:decimal", element.line);
    if (element.attributes.contains("iri"))
      made = constant_node(element.attribute("iri"), kIriType, element.line);
    if (element.name == "Skolem")
      made =
          constant_node(text.empty() ? fmt::format("skolem{}", ++unnamed_) : text, kLocalType, element.line);
    if (element.name == "Var")
      made = {Kind::Var, {}, text.empty() ? fmt::format("_{}", ++unnamed_) : text, "", element.line};
    if (!type.empty() && (element.name == "Var" || (element.name == "Ind" && stance_ != Stance::Neither)))
      (element.name == "Var" || stance_ == Stance::Asks ? sorts_ : sorted_individuals_)
          .push_back({Kind::Member, {made, name_node(type)}, "", "", element.line});
    return made;
  }

  // Named arguments follow the others in the order of their names, which become part of the predicate's.
  Node application(const XmlElement& element, Node made, std::size_t depth) {
    allow_roles(element, {"op", "arg", "slot", "oid", "degree"});
    std::multimap<std::string, const XmlElement*> named;
    for (const XmlElement& role : element.children) {
      const Elements parts = members_of(role);
      if (role.name == "degree" && (parts.empty() || Number::parse(trim(parts[0]->text)) != Number(1)))
        refuse(role, "degrees of truth");
      if (role.name != "slot" && role.name != "oid") continue;
      if (parts.size() != (role.name == "slot" ? 2 : 1))
        fail(role, "a `slot` holds a name and a value, and an `oid` a value");
      named.emplace(role.name == "oid" ? "oid" : parts[0]->attribute("iri").append(trim(parts[0]->text)),
                    parts.back());
    }
    if (made.children.empty() || made.children[0].kind != Kind::Const)
      fail(element, fmt::format("`{}` must start with its name", element.name));
    std::string name = name_in(made.children[0]).value_or(made.children[0].text);
    if (name.starts_with("http://www.w3.org/2003/11/swrlb"))
      refuse(element, "SWRL built-ins; RIF's can be named by their IRIs");
    for (const auto& [key, value] : named) {
      made.children.push_back(node(*value, depth + 1));
      made.children[0] = name_node(name.append(" ").append(key), element.line);
    }
    const std::string known = shorten_iri(made.children[0].text);
    const bool is_builtin = made.children[0].type == kIriType && known != made.children[0].text &&
                            (made.kind == Kind::Expr || known.starts_with("pred:"));
    return is_builtin ? Node{Kind::External, {std::move(made)}, "", "", element.line} : made;
  }

  Node rule(const XmlElement& element, std::size_t depth) {
    allow_roles(element, {"if", "then", "body", "head", "oid"});
    Elements conditions = in_role(element, {"if", "body"});
    Elements conclusions = in_role(element, {"then", "head"});
    Elements bare = members_of(element);
    if (conclusions.empty() && !bare.empty()) conclusions.push_back(bare.back()), bare.pop_back();
    append(conditions, bare);
    if (conclusions.size() != 1 || conditions.size() > 1)
      fail(element, "a rule needs one condition and one conclusion");
    const Stance outer = std::exchange(stance_, Stance::Asks);
    Node condition = conditions.empty() ? Node{.line = element.line} : node(*conditions[0], depth + 1);
    stance_ = outer;
    return {Kind::Implies, {std::move(condition), node(*conclusions[0], depth + 1)}, "", "", element.line};
  }

  Node node(const XmlElement& element, std::size_t depth) {
    constexpr std::size_t kMostReferences = 100'000;
    std::string name = element.name;
    if (element.attributes.contains("keyref")) {
      if (!keys_.contains(element.attribute("keyref"))) fail(element, "no element has this key");
      if (depth > kNodeDepth || ++references_ > kMostReferences)
        fail(element, "these references nest too deep, or lead in a circle");
      return node(*keys_[element.attribute("keyref")], depth + 1);
    }
    if (name == "Rel" || name == "Fun" || name == "Ind" || name == "Var" || name == "Data" ||
        name == "Skolem")
      return leaf(element);
    if (name == "Implies" || name == "Rule") return rule(element, depth);
    if (name == "Negation")
      name = element.attribute("type").contains("Failure")
                 ? "Naf"
                 : (element.attribute("type").contains("Classical") ||
                            element.attribute("type").contains("Strong")
                        ? "Neg"
                        : name);
    static const std::set<std::string> kKnown{"Atom", "Expr", "Plex", "Equal",  "And",
                                              "Or",   "Naf",  "Neg",  "Exists", "Forall"};
    if (!kKnown.contains(name)) refuse(element, "`" + name + "`");
    Node made{.kind = name == "Plex" ? Kind::List : kind_named(name, {}), .line = element.line};
    const Stance outer = std::exchange(stance_, made.kind == Kind::Naf ? Stance::Neither : stance_);
    for (const XmlElement* member : members_of(element)) made.children.push_back(node(*member, depth + 1));
    stance_ = outer;
    if (made.kind == Kind::Atom || made.kind == Kind::Expr)
      return application(element, std::move(made), depth);
    allow_roles(element, {"formula", "arg", "declare", "left", "right", "weak", "strong"});
    const std::vector<NodeRole> roles = roles_of(made.kind);
    const auto single =
        static_cast<std::size_t>(std::ranges::count(roles, NodeRole::Count::One, &NodeRole::count));
    if (made.children.size() < single || (single == roles.size() && made.children.size() > single))
      fail(element, fmt::format("`{}` needs {}", name, counted(single, "part")));
    return made;
  }

  const std::string& file_;
  Exchange exchange_;
  std::map<std::string, const XmlElement*> keys_;
  std::vector<Node> sorts_;  // of the variables of the sentence at hand
  std::vector<Node> sorted_individuals_;
  // What is done here with the sort of an individual.
  enum class Stance : std::uint8_t { States, Asks, Neither } stance_ = Stance::States;
  std::size_t unnamed_ = 0;
  std::size_t references_ = 0;
};

}  // namespace

Exchange read_ruleml(std::string_view bytes, const std::string& file) {
  return RuleMlReader(file).read(parse_xml(bytes, file));
}

}  // namespace abide::logic
