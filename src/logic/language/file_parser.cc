#include "logic/language/file_parser.h"

#include <fmt/core.h>

#include <filesystem>

#include "base/text.h"
#include "logic/language/rule_parser.h"

namespace abide::logic {
namespace {

template <std::size_t N>
std::string suggest_among(std::string_view word, const std::array<std::string_view, N>& names) {
  return suggest(word, std::vector<std::string>(names.begin(), names.end()), "there are");
}

class FileParser {
 public:
  FileParser(Program& program, const Source& source, std::uint32_t offset = 0)
      : program_(program), lexer_(source, offset), rules_(program, lexer_) {}

  bool done() const { return lexer_.at(Token::Kind::End); }
  Statement statement() {
    if (lexer_.at(Token::Kind::Directive) && !lexer_.at("#false") &&
        !choice_named<Function>(kFunctionNames, lexer_.text()))
      lexer_.expected("a fact or a rule");
    return rules_.statement();
  }

  void part_of_case(Case& written) {
    if (lexer_.take("#retract")) {
      written.edit.retracted.push_back(statement());
    } else if (at_expectation()) {
      written.expectations.push_back(expectation());
    } else {
      written.edit.asserted.push_back(statement());
    }
  }

  void file() {
    while (!done()) {
      if (rules_.plain_fact() || (lexer_.at(Token::Kind::Directive) && directive())) continue;
      if (lexer_.at("?"))
        lexer_.expected("a rule", "a query goes into a test: #test \"name\" { ?goal => true. }");
      program_.rules.push_back(rules_.statement());
    }
  }

  Query goal() {
    if (lexer_.rest().starts_with("?- ") && lexer_.take("?")) lexer_.advance();
    lexer_.take("?");
    Query query = rules_.query();
    lexer_.take(".");
    finish();
    return query;
  }

  void finish() const {
    if (!done()) lexer_.expected("the end of the text");
  }

  // Returns its name, and whether that was new.
  std::pair<Term, bool> constant() {
    if (!lexer_.at(Token::Kind::Name)) lexer_.expected("a name in lower case");
    Statement definition{.source = &lexer_.source(), .span = lexer_.token().span, .head = Condition{}};
    const Term name = program_.terms.symbol(lexer_.take());
    lexer_.expect("=");
    definition.head->terms.push_back(rules_.expression());
    return {name, program_.definitions.try_emplace(name, std::move(definition)).second};
  }

  Expectation expectation() {
    const std::uint32_t begin = lexer_.offset();
    Expectation made;
    if (!lexer_.at("?")) {
      made.labels = semantics();
      lexer_.expect(":");
    }
    lexer_.expect("?");
    made.query = rules_.query();
    lexer_.expect("=>");
    if (lexer_.take("?")) {
      made.expected = rules_.query();
    } else if (lexer_.take("{")) {
      made.expected = bindings();
    } else if (lexer_.at(Token::Kind::Variable)) {
      made.expected = rules_.expression();
    } else if (const auto answer = choice_named<Answer>(kAnswerNames, lexer_.text())) {
      made.expected = *answer;
      lexer_.advance();
    } else {
      lexer_.expected("an answer, `{` or `?`", suggest_among(lexer_.text(), kAnswerNames));
    }
    made.span = lexer_.since(begin);
    if (!lexer_.at("}") && !done() && !lexer_.take(",") && !lexer_.take(";")) lexer_.expect(".");
    return made;
  }

  Test test() {
    const std::uint32_t begin = lexer_.offset();
    lexer_.advance();
    Test made{.name = lexer_.take_string(), .source = &lexer_.source()};
    made.span = lexer_.since(begin);
    if (lexer_.take("from")) made.table = reference().path;
    lexer_.expect("{");
    Case& only = made.cases.emplace_back();
    while (!lexer_.take("}")) {
      if (done() || lexer_.at("#test"))
        lexer_.expected(fmt::format("`}}` to end the test \"{}\"", made.name));
      if (const Span span = lexer_.token().span; lexer_.take("#semantics")) {
        agree(made.semantics, semantics(), span);
        lexer_.expect(".");
      } else {
        part_of_case(only);
      }
    }
    lexer_.take(".");
    return made;
  }

 private:
  // False where a rule starts with this word.
  bool directive() {
    const Span span = lexer_.token().span;
    if (lexer_.at("#test")) {
      program_.tests.push_back(test());
      return true;
    }
    if (lexer_.take("#const")) {
      const auto [name, added] = constant();
      const Statement& first = program_.definitions[name];
      if (!added && first.source->name() != "--const")
        lexer_.source().fail(lexer_.since(span.begin), "this constant has a value already",
                             "see " + where(first));
    } else if (lexer_.take("#include")) {
      if (lexer_.at("<")) lexer_.refuse("libraries to include");
      program_.includes.push_back(reference());
    } else if (lexer_.take("#facts")) {
      table();
    } else if (lexer_.take("#show")) {
      show();
    } else if (lexer_.take("#defined")) {
      const auto predicate = signature();
      if (!predicate) lexer_.expected("a predicate, as in `spent/2`");
      program_.declared.push_back(*predicate);
    } else if (lexer_.take("#semantics")) {
      agree(program_.semantics, semantics(), span);
    } else if (lexer_.take("#division")) {
      if (!lexer_.at("exact") && !lexer_.at("integer")) lexer_.expected("`exact` or `integer`");
      agree(program_.division, lexer_.take() == "exact" ? Division::Exact : Division::Integer, span);
    } else if (lexer_.rest().starts_with("#program base")) {
      lexer_.advance();
      lexer_.expect("base");
    } else {
      refuse_directive();
      return false;
    }
    lexer_.expect(".");
    return true;
  }

  void refuse_directive() const {
    const std::string_view word = lexer_.text();
    if (word == "#false" || choice_named<Function>(kFunctionNames, word)) return;
    if (word.starts_with("#minimi") || word.starts_with("#maximi"))
      lexer_.refuse(fmt::format("optimisation by `{}`", word));
    if (word == "#external") lexer_.refuse("`#external`", "give facts, or a choice `{ a }.`");
    constexpr std::array<std::string_view, 8> kKnown{"#test", "#const",   "#include",   "#facts",
                                                     "#show", "#defined", "#semantics", "#division"};
    lexer_.refuse(fmt::format("`{}`", word),
                  word == "#retract" ? "it belongs inside a test" : suggest_among(word, kKnown));
  }

  static std::string where(const Statement& statement) {
    return fmt::format("{}:{}", statement.source->name(), statement.source->line(statement.span.begin));
  }

  template <class Setting>
  void agree(Setting& setting, Setting value, Span span) const {
    if (setting != Setting{} && setting != value)
      lexer_.source().fail(lexer_.since(span.begin), "an earlier directive says otherwise",
                           "keep one of them");
    setting = std::move(value);
  }

  // A path is taken from the folder of the file that names it.
  Reference reference() {
    const Place from = lexer_.source().place(lexer_.token().span);
    const std::filesystem::path folder = std::filesystem::path(lexer_.source().name()).parent_path();
    return {(folder / lexer_.take_string()).string(), from};
  }

  void table() {
    const std::string sign = lexer_.take("-") ? "-" : "";
    if (!lexer_.at(Token::Kind::Name)) lexer_.expected("a predicate's name");
    const std::string name = sign + std::string(lexer_.take());
    std::vector<std::string> columns;
    if (lexer_.take("(")) {
      do {
        const bool word = lexer_.at(Token::Kind::Name) || lexer_.at(Token::Kind::Variable);
        columns.push_back(word ? std::string(lexer_.take()) : lexer_.take_string());
      } while (lexer_.take(","));
      lexer_.expect(")");
    }
    lexer_.expect("=");
    Reference& table = program_.tables.emplace_back(reference());
    table.predicate = name;
    table.columns = std::move(columns);
  }

  std::optional<PredicateId> signature() {
    const Token start = lexer_.token();
    const std::string sign = lexer_.take("-") ? "-" : "";
    if (lexer_.at(Token::Kind::Name)) {
      const Term name = program_.terms.symbol(sign + std::string(lexer_.take()));
      const Term arity = lexer_.take("/") ? program_.terms.parse_number(lexer_.take()) : Term();
      if (arity.is_small_whole() && arity.whole() < 1000)
        return program_.predicate(name, static_cast<std::size_t>(arity.whole()));
    }
    lexer_.rewind(start);
    return std::nullopt;
  }

  // A shown term changes no answer, and models are shown by their atoms.
  void show() {
    const auto predicate = signature();
    if (!program_.shown && (predicate || lexer_.at("."))) program_.shown.emplace();
    if (predicate) program_.shown->push_back(*predicate);
    if (predicate || lexer_.at(".")) return;
    rules_.expression();
    if (lexer_.take(":")) rules_.body();
  }

  std::vector<Semantics> semantics() {
    std::vector<Semantics> named;
    do {
      const auto one = semantics_named(lexer_.text());
      if (!one) lexer_.expected("a semantics", suggest_among(lexer_.text(), kSemanticsNames));
      if (std::ranges::count(named, *one) == 0) named.push_back(*one);
      lexer_.advance();
    } while (lexer_.take(","));
    return named;
  }

  // No fact or rule starts with a name and `:` or `,`.
  bool at_expectation() {
    const Token start = lexer_.token();
    lexer_.advance();
    const bool labelled = start.kind == Token::Kind::Name && (lexer_.at(":") || lexer_.at(","));
    lexer_.rewind(start);
    return labelled || lexer_.at("?");
  }

  std::vector<ExpectedBinding> bindings() {
    std::vector<ExpectedBinding> all;
    while (!lexer_.at("}")) {
      ExpectedBinding& binding = all.emplace_back();
      const std::uint32_t begin = lexer_.offset();
      binding.unknown = lexer_.take("unknown");
      if (binding.unknown) lexer_.expect(":");
      do {
        if (!lexer_.at(Token::Kind::Variable))
          lexer_.expected("a variable of the query", "answers look like { X = 1, Y = a; X = 2, Y = b }");
        Expression variable{.kind = Expression::Kind::Variable, .span = lexer_.token().span};
        variable.value = program_.terms.symbol(lexer_.take());
        lexer_.expect("=");
        binding.values.emplace_back(std::move(variable), rules_.expression());
      } while (lexer_.take(","));
      binding.span = lexer_.since(begin);
      if (!lexer_.take(";")) break;
    }
    lexer_.expect("}");
    return all;
  }

  Program& program_;
  Lexer lexer_;
  RuleParser rules_;
};

}  // namespace

void parse_file(Program& program, const Source& source) { FileParser(program, source).file(); }

Query parse_goal(Program& program, const Source& source) { return FileParser(program, source).goal(); }

std::vector<Statement> parse_statements(Program& program, const Source& source) {
  std::vector<Statement> statements;
  for (FileParser parser(program, source); !parser.done();) statements.push_back(parser.statement());
  return statements;
}

Statement parse_statement_at(Program& program, Origin origin) {
  return FileParser(program, *origin.source, origin.spot).statement();
}

Test parse_test(Program& program, const Source& source) { return FileParser(program, source).test(); }

Case parse_case(Program& program, const Source& source) {
  Case written;
  for (FileParser parser(program, source); !parser.done();) parser.part_of_case(written);
  return written;
}

std::vector<Expectation> parse_expectations(Program& program, const Source& source) {
  std::vector<Expectation> expectations;
  for (FileParser parser(program, source); !parser.done();) expectations.push_back(parser.expectation());
  return expectations;
}

void parse_constant(Program& program, const Source& source) {
  FileParser parser(program, source);
  parser.constant();
  parser.finish();
}

}  // namespace abide::logic
