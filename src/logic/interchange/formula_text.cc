#include "logic/interchange/formula_text.h"

#include <fmt/core.h>

#include "base/append.h"
#include "base/text.h"
#include "logic/datatypes/builtins.h"
#include "logic/values/names.h"

namespace abide::logic {
namespace {

using NodeKind = Node::Kind;

void count_uses(const Node& node, std::map<std::string, std::size_t>& uses) {
  if (node.kind == NodeKind::Var) ++uses[node.text];
  const bool declares = node.kind == NodeKind::Exists || node.kind == NodeKind::Forall;
  for (const Node& child : std::span(node.children).last(declares ? 1 : node.children.size()))
    count_uses(child, uses);
}

const std::map<std::string, std::string>& native_marks() {
  static const std::map<std::string, std::string> marks{
      {"func:numeric-add", "+"},          {"func:numeric-subtract", "-"},
      {"func:numeric-multiply", "*"},     {"func:numeric-mod", "\\"},
      {"pred:numeric-less-than", "<"},    {"pred:numeric-less-than-or-equal", "<="},
      {"pred:numeric-greater-than", ">"}, {"pred:numeric-greater-than-or-equal", ">="}};
  return marks;
}

// The language's operators would also take a string or a date.
bool is_native(const std::string& name, std::span<const Node> arguments) {
  return native_marks().contains(name) && std::ranges::none_of(arguments, [](const Node& argument) {
           return argument.kind == NodeKind::Const && argument.type != "xs:integer" &&
                  argument.type != "xs:decimal";
         });
}

}  // namespace

void FormulaText::fail(const Node& at, std::string message, std::string help) const {
  throw Error(std::move(message), {file_, at.line}, std::move(help));
}

void FormulaText::begin(const Node& whole, bool closes_variables) {
  closes_variables_ = closes_variables;
  hides_variables_ = false;
  uses_.clear();
  scope_.clear();
  taken_.clear();
  count_uses(whole, uses_);
}

std::string FormulaText::declare(const Node& variable, bool may_be_anonymous) {
  if (variable.kind != NodeKind::Var) fail(variable, "expected a variable");
  if (uses_[variable.text] == 1 && (may_be_anonymous || variable.text.starts_with('_')))
    return scope_[variable.text] = "_";
  std::string name =
      variable.text.substr(std::min(variable.text.find_first_not_of("?_"), variable.text.size()));
  std::ranges::replace_if(name, [](char c) { return !is_letter(c) && !is_digit(c) && c != '\''; }, '_');
  name =
      !name.empty() && is_letter(name[0]) ? static_cast<char>(name[0] & ~0x20) + name.substr(1) : "V" + name;
  while (!taken_.insert(name).second) name += '\'';
  return scope_[variable.text] = name;
}

std::string FormulaText::constant(const Node& node) {
  if (const auto name = name_in(node)) return spell_name(*name);
  if (node.type == kIriType) return spell_iri(node.text);
  if (node.type == kLocalType) return spell_name(fmt::format("_{} in {}", node.text, file_));
  Term value = make_literal(terms_, node.type, node.text);
  // Some converters give every number this type.
  if (!value && node.type == "xs:integer") {
    value = make_literal(terms_, "xs:decimal", node.text);
    if (value && warnings.empty())
      warnings.push_back(
          {fmt::format("{} is no `xs:integer`, and is read as a decimal", shorten(node.text, 60)),
           {file_, node.line}});
  }
  if (!value) fail(node, fmt::format("{} is no `{}`", shorten(quote_string(node.text), 60), node.type));
  if (node.type.starts_with("xs:") && literal_of(terms_, value)->type == node.type) {
    static const std::vector<std::string> known = datatype_names();
    if (std::ranges::count(known, node.type) == 0 && node.type != "xs:duration" &&
        !node.type.starts_with("xs:g"))
      fail(node, fmt::format("XML Schema has no datatype `{}`", node.type),
           suggest(node.type, known, "there are"));
  }
  const Terms::Unmasked plainly(terms_);
  return terms_.spell(value);
}

std::string FormulaText::applied(const std::string& name, std::span<const Node> arguments) {
  std::vector<std::string> texts;
  texts.reserve(arguments.size());
  for (const Node& argument : arguments) texts.push_back(term(argument));
  return texts.empty() ? name : fmt::format("{}({})", name, join(texts, ", "));
}

std::string FormulaText::name_of(const Node& application) {
  const Node& name = application.children[0];
  if (name.kind != NodeKind::Const || (name.type != kIriType && name.type != kLocalType))
    fail(name, "a predicate or a function is named by an IRI or a local constant");
  return constant(name);
}

std::string FormulaText::builtin_name(const Node& external) const {
  const Node& call = external.children[0];
  if (call.kind != NodeKind::Atom && call.kind != NodeKind::Expr)
    fail(call, "`External` holds a built-in predicate or function");
  std::string name = shorten_iri(call.children[0].text);
  const auto known = rif_builtins().find(name == "pred:iri-string" ? "pred:contains" : name);
  if (known == rif_builtins().end() || !name.contains(':')) {
    std::vector<std::string> names;
    for (const auto& [other, builtin] : rif_builtins()) names.push_back(other);
    fail(call, fmt::format("there is no built-in `{}`", name), suggest(name, names, "there are"));
  }
  const std::size_t count = call.children.size() - 1;
  if (count < known->second.fewest || count > known->second.most)
    fail(call, fmt::format("`{}` does not take {}", name, counted(count, "argument")));
  if (name.starts_with("pred:") != (call.kind == NodeKind::Atom))
    fail(call, fmt::format("`{}` is a {}", name, call.kind == NodeKind::Atom ? "function" : "predicate"));
  return name;
}

std::string FormulaText::function(const Node& external) {
  const std::string name = builtin_name(external);
  const std::span<const Node> arguments = std::span(external.children[0].children).subspan(1);
  if (name.starts_with("func:") && !has_floats_ && is_native(name, arguments))
    return fmt::format("({} {} {})", term(arguments[0]), native_marks().at(name), term(arguments[1]));
  std::vector<Node> all{constant_node(name, "xs:string")};
  all.insert(all.end(), arguments.begin(), arguments.end());
  return applied("@rif", all);
}

std::string FormulaText::term(const Node& node) {
  switch (node.kind) {
    case NodeKind::Const: return constant(node);
    case NodeKind::List: return applied(std::string(kListName), node.children);
    case NodeKind::Expr:
      return applied(name_of(node) == "tuple'" ? "" : name_of(node), std::span(node.children).subspan(1));
    case NodeKind::External:
      if (node.children[0].kind == NodeKind::Expr) return function(node);
      break;
    case NodeKind::Var:
      if (scope_.contains(node.text)) return scope_[node.text];
      if (!closes_variables_)
        fail(node, fmt::format("the variable `?{}` is free", node.text),
             "in RIF Core, a `Forall` or an `Exists` declares each variable");
      return declare(node, false);
    default: break;
  }
  fail(node, fmt::format("expected a term, found `{}`", to_string(node.kind)));
}

FormulaText::Part FormulaText::predicate(const Node& external) {
  const std::string name = builtin_name(external);
  if (external.children[0].kind != NodeKind::Atom) fail(external, "expected a formula, found a function");
  const std::vector<Node>& parts = external.children[0].children;
  if (name == "pred:iri-string") {
    const std::string iri = term(parts[1]);
    const std::string text = term(parts[2]);
    return {fmt::format("{} = @rif(\"{}\", {})", text, kIriToString, iri),
            parts[1].kind == NodeKind::Var ? iri : "",
            fmt::format("{} = @rif(\"{}\", {})", iri, kStringToIri, text)};
  }
  if (has_floats_ || !is_native(name, std::span(parts).subspan(1))) return {"true = " + function(external)};
  // `<` also orders two variables that hold strings, for which RIF leaves the result open.
  const std::string left = term(parts[1]);
  return {fmt::format("{} {} {}", left, native_marks().at(name), term(parts[2]))};
}

// A frame is one for each slot. Nothing for any other kind of formula.
std::vector<std::string> FormulaText::atoms(const Node& node) {
  const Node& plain = node.kind == NodeKind::Neg ? node.children[0] : node;
  const std::span<const Node> parts = plain.children;
  std::vector<std::string> texts;
  const auto add = [&](std::string_view name, std::span<const Node> arguments) {
    const std::string signed_name = (node.kind == NodeKind::Neg ? "-" : "") + std::string(name);
    named.insert(fmt::format("{}/{}", signed_name, arguments.size()));
    texts.push_back(applied(signed_name, arguments));
  };
  if (plain.kind == NodeKind::Atom) add(name_of(plain), parts.subspan(1));
  if (plain.kind == NodeKind::Member) add(kMemberName, parts);
  for (std::size_t i = 1; plain.kind == NodeKind::Frame && i < parts.size(); i += 2)
    add(kFrameName, std::array{parts[0], parts[i], parts[i + 1]});
  if (node.kind == NodeKind::Neg && texts.size() != 1)
    fail(node, "`Neg` applies to one atom, or to a frame with one slot");
  return texts;
}

std::vector<std::string> FormulaText::conclusions(const Node& node) {
  std::vector<std::string> heads = atoms(node);
  if (!heads.empty() || node.kind == NodeKind::Frame) return heads;
  if (node.kind == NodeKind::Or && node.children.empty()) return {""};
  if (node.kind != NodeKind::And && (node.kind != NodeKind::Or || node.children.size() > 1))
    fail(node, fmt::format("abide's rules have no `{}` as a conclusion", to_string(node.kind)));
  for (const Node& part : node.children) append(heads, conclusions(part));
  return heads;
}

std::vector<FormulaText::Branch> FormulaText::quantified(const Node& formula) {
  std::map<std::string, std::optional<std::string>> outer;
  for (const Node& variable : std::span(formula.children).first(formula.children.size() - 1)) {
    outer.emplace(variable.text,
                  scope_.contains(variable.text) ? std::optional(scope_[variable.text]) : std::nullopt);
    hides_variables_ = declare(variable, true) != "_" || hides_variables_;
  }
  std::vector<Branch> found = branches(formula.children.back());
  for (const auto& [name, meaning] : outer) {
    scope_.erase(name);
    if (meaning) scope_[name] = *meaning;
  }
  return found;
}

// Not all parts of its one branch hold.
std::vector<FormulaText::Branch> FormulaText::negated(const Node& formula) {
  const Node& inner = formula.children[0];
  const bool hid_variables = std::exchange(hides_variables_, false);
  const std::vector<Branch> held = branches(inner);
  if (hides_variables_ || held.size() != 1 || (inner.kind == NodeKind::Exists && held[0].size() > 1) ||
      std::ranges::any_of(held[0], [](const Part& part) { return part.text.starts_with("not "); }))
    fail(formula, "abide's rules have `Naf` only on atomic formulas",
         "give what it negates a predicate of its own");
  hides_variables_ = hid_variables;
  std::vector<Branch> failing;
  for (const Part& part : held[0]) failing.push_back({{"not " + part.text}});
  return failing;
}

std::vector<FormulaText::Branch> FormulaText::branches(const Node& formula) {
  constexpr std::size_t kMostBranches = 10'000;
  std::vector<Branch> all(formula.kind == NodeKind::Or ? 0 : 1);
  switch (formula.kind) {
    case NodeKind::Exists: return quantified(formula);
    case NodeKind::Naf: return negated(formula);
    case NodeKind::External: return {{predicate(formula)}};
    case NodeKind::Equal: return {{{term(formula.children[0]) + " = " + term(formula.children[1])}}};
    case NodeKind::Or:
      for (const Node& part : formula.children) append(all, branches(part));
      return all;
    case NodeKind::And:
      for (const Node& part : formula.children) {
        const std::vector<Branch> own = branches(part);
        if (all.size() * own.size() > kMostBranches)
          fail(formula, fmt::format("these `Or`s combine in more than {} ways", grouped(kMostBranches)));
        for (const Branch& earlier : std::exchange(all, {})) {
          for (const Branch& later : own) append(all.emplace_back(earlier), later);
        }
      }
      return all;
    default:
      for (std::string& atom : atoms(formula)) all[0].push_back({std::move(atom)});
      if (all[0].empty() && formula.kind != NodeKind::Frame)
        fail(formula, fmt::format("abide's rules have no `{}` as a condition", to_string(formula.kind)));
      return all;
  }
}

std::string FormulaText::body(const Branch& branch) {
  std::vector<std::string> texts;
  for (const Part& part : branch) {
    const auto gives = [&](const Part& other) {
      if (!other.backward.empty() || other.text.starts_with("not ") || other.text.starts_with("true = "))
        return false;
      std::string words = " " + other.text + " ";
      std::ranges::replace_if(words, [](char c) { return c == '(' || c == ')' || c == ','; }, ' ');
      return words.contains(" " + part.needs + " ");
    };
    texts.push_back(part.needs.empty() || std::ranges::any_of(branch, gives) ? part.text : part.backward);
  }
  return texts.empty() ? "#true" : join(texts, ", ");
}

std::vector<std::string> FormulaText::statements(const Node& sentence, bool closes_variables) {
  begin(sentence, closes_variables);
  const Node* inner = &sentence;
  for (; inner->kind == NodeKind::Forall; inner = &inner->children.back()) {
    for (const Node& variable : std::span(inner->children).first(inner->children.size() - 1))
      declare(variable, false);
  }
  const bool is_rule = inner->kind == NodeKind::Implies;
  std::vector<std::string> texts;
  const std::vector<std::string> heads = conclusions(is_rule ? inner->children[1] : *inner);
  for (const Branch& branch : is_rule ? branches(inner->children[0]) : std::vector<Branch>(1)) {
    for (const std::string& head : heads)
      texts.push_back(branch.empty() && !head.empty() ? head + "."
                                                      : fmt::format("{} :- {}.", head, body(branch)));
  }
  return texts;
}

FormulaText::Goal FormulaText::goal(const Node& formula) {
  begin(formula, true);
  Goal found;
  for (const Branch& branch : branches(formula)) found.branches.push_back(body(branch));
  for (const auto& [written, name] : scope_) {
    if (name != "_") found.variables.push_back(name);
  }
  found.hides_variables = hides_variables_;
  return found;
}

std::string FormulaText::binding(const Node& equalities) {
  const std::vector<Branch> all = branches(equalities);
  if (all.size() != 1) fail(equalities, "an answer is a conjunction of equalities");
  return body(all[0]);
}

}  // namespace abide::logic
