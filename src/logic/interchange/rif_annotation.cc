#include <fmt/core.h>

#include "base/text.h"
#include "logic/interchange/syntaxes.h"

namespace abide::logic {
namespace {

Node test_word(const std::string& word) { return constant_node(std::string(kTestSpace) + word, kIriType); }

void add_slot(Node& frame, const std::string& key, std::string value) {
  frame.children.push_back(test_word(key));
  frame.children.push_back(constant_node(std::move(value), "xs:string"));
}

Node frame_for(const ExchangedExpectation& expectation, const std::string& id) {
  Node frame{Node::Kind::Frame, {test_word(id)}};
  add_slot(frame, expectation.query.some ? "querySome" : "query", present(expectation.query.formula));
  for (const std::string& label : expectation.labels) add_slot(frame, "under", label);
  if (!expectation.answer.empty()) add_slot(frame, "expected", expectation.answer);
  if (expectation.same_as)
    add_slot(frame, expectation.same_as->some ? "sameAsSome" : "sameAs",
             present(expectation.same_as->formula));
  for (const auto& [binding, unknown] : expectation.bindings)
    add_slot(frame, unknown ? "unknownAnswer" : "answer", present(binding));
  return frame;
}

std::vector<std::string> words_in(const std::string& text) {
  std::vector<std::string> words;
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

// Slots are read in order. `name` starts a test, and a query an expectation.
void read_slot(const std::string& key, const std::string& value, const Place& place, Exchange& exchange) {
  const auto require = [&](bool holds) {
    if (!holds) throw Error(fmt::format("`{}{}` means nothing here", kTestSpace, key), place);
  };
  if (key == "semanticsOfAll") {
    exchange.semantics = words_in(value);
    return;
  }
  if (key == "name") {
    exchange.tests.push_back({.name = value, .line = static_cast<std::uint32_t>(place.line)});
    return;
  }
  require(!exchange.tests.empty());
  ExchangedTest& test = exchange.tests.back();
  if (key == "semantics") {
    test.semantics = words_in(value);
  } else if (key == "assert" || key == "retract") {
    (key == "assert" ? test.asserted : test.retracted).push_back(read_presented(value, place));
  } else if (key == "query" || key == "querySome") {
    test.expectations.push_back({.query = {read_presented(value, place), key != "query"}});
  } else {
    require(!test.expectations.empty());
    ExchangedExpectation& expectation = test.expectations.back();
    if (key == "under") {
      expectation.labels.push_back(value);
    } else if (key == "expected") {
      expectation.answer = value;
    } else if (key == "sameAs" || key == "sameAsSome") {
      expectation.same_as = {read_presented(value, place), key != "sameAs"};
    } else {
      require(key == "answer" || key == "unknownAnswer");
      expectation.bindings.emplace_back(read_presented(value, place), key != "answer");
    }
  }
}

}  // namespace

Node annotation_for(const Exchange& exchange) {
  Node all{Node::Kind::And, {{Node::Kind::Frame, {test_word("rules")}}}};
  add_slot(all.children[0], "semanticsOfAll", join(*exchange.semantics, " "));
  for (std::size_t number = 1; number <= exchange.tests.size(); ++number) {
    const ExchangedTest& test = exchange.tests[number - 1];
    Node& frame =
        all.children.emplace_back(Node{Node::Kind::Frame, {test_word(fmt::format("test{}", number))}});
    add_slot(frame, "name", test.name);
    if (!test.semantics.empty()) add_slot(frame, "semantics", join(test.semantics, " "));
    for (const Node& sentence : test.retracted) add_slot(frame, "retract", present(sentence));
    for (const Node& sentence : test.asserted) add_slot(frame, "assert", present(sentence));
    for (std::size_t i = 0; i < test.expectations.size(); ++i)
      all.children.push_back(frame_for(test.expectations[i], fmt::format("test{}-{}", number, i + 1)));
  }
  return all;
}

void read_annotation(const Node& annotation, const std::string& file, Exchange& exchange) {
  for (std::size_t i = 0; annotation.kind == Node::Kind::And && i < annotation.children.size(); ++i)
    read_annotation(annotation.children[i], file, exchange);
  for (std::size_t i = 1; annotation.kind == Node::Kind::Frame && i < annotation.children.size(); i += 2) {
    const Node& key = annotation.children[i];
    if (key.text.starts_with(kTestSpace)) {
      read_slot(key.text.substr(kTestSpace.size()), annotation.children[i + 1].text, {file, key.line},
                exchange);
    } else {
      exchange.note_annotation(key.line);
    }
  }
}

}  // namespace abide::logic
