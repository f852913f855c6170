#include "logic/language/load.h"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "base/secrets.h"
#include "base/text.h"
#include "logic/interchange/formats.h"
#include "logic/language/cases.h"
#include "logic/language/file_parser.h"
#include "logic/language/folding.h"
#include "logic/language/lexer.h"
#include "logic/language/sheet.h"

namespace abide::logic {
namespace {

// A file that is missing is reported where it is named.
void require_file(const Reference& reference) {
  std::error_code ignored;
  if (!reference.from.file.empty() && !std::filesystem::exists(reference.path, ignored))
    throw Error(fmt::format("there is no file {}", reference.path), reference.from);
}

void read_rule_files(Program& program, const std::vector<std::string>& files,
                     std::optional<std::string> first_text) {
  std::set<std::filesystem::path> read;
  for (const std::string& file : files) {
    program.includes = {{file}};
    for (std::size_t i = 0; i < program.includes.size(); ++i) {
      const Reference next = program.includes[i];
      require_file(next);
      std::error_code unresolved;
      const std::filesystem::path resolved = std::filesystem::canonical(next.path, unresolved);
      if (!unresolved && !read.insert(resolved).second) continue;
      parse_file(program, program.sources.emplace_back(
                              first_text ? Source(next.path, *std::exchange(first_text, std::nullopt))
                                         : read_rule_file(program, next.path)));
    }
  }
}

Reference table_option(const std::string& option) {
  const std::size_t equals = option.find('=');
  const std::string_view left = trim(std::string_view(option).substr(0, equals));
  const std::size_t open = left.find('(');
  const Source name("--facts", std::string(left.substr(0, open)));
  Lexer lexer(name);
  lexer.take("-");
  if (equals == std::string::npos || !lexer.at(Token::Kind::Name) || lexer.text() != lexer.rest() ||
      (open != std::string_view::npos && !left.ends_with(')'))) {
    throw Error(
        fmt::format("--facts: `{}` does not start with a predicate's name and `=`", option), {},
        "write --facts spent=spent.csv, or pick columns: --facts 'spent(customer, amount)=orders.csv'");
  }
  Reference table{.path = option.substr(equals + 1), .predicate = std::string(name.text())};
  if (open == std::string_view::npos) return table;
  for (const std::string_view column : split(left.substr(open + 1, left.size() - open - 2), ','))
    table.columns.emplace_back(trim(column));
  return table;
}

void read_facts(Program& program, const Reference& table, const Options& options) {
  require_file(table);
  const Sheet sheet = read_sheet(table.path, program.terms, {table.columns, options.date_format});
  program.warnings.insert(program.warnings.end(), sheet.warnings.begin(), sheet.warnings.end());
  std::vector<std::size_t> picked(table.columns.empty() ? sheet.width : table.columns.size());
  for (std::size_t i = 0; i < picked.size() && sheet.width > 0; ++i)
    picked[i] = table.columns.empty() ? i : sheet.column(table.columns[i], table.path);
  const PredicateId predicate = program.predicate(program.terms.symbol(table.predicate), picked.size());
  program.declared.push_back(predicate);
  program.tabled.emplace_back(predicate, table.path);
  if (sheet.lines.empty()) program.warnings.push_back({"this table has no rows", {table.path}});
  const Source* source = &program.sources.emplace_back(table.path, "");
  Tuple fact(picked.size());
  for (std::size_t row = 0; row < sheet.lines.size(); ++row) {
    for (std::size_t i = 0; i < picked.size(); ++i) fact[i] = sheet.row(row)[picked[i]];
    program.facts(predicate).add(fact, {source, sheet.lines[row]});
  }
}

// What has arithmetic, intervals or function terms was read as a rule.
void separate_facts(Program& program) {
  std::erase_if(program.rules, [&](const Statement& rule) {
    if (!is_ground_fact(rule)) return false;
    each_tuple(program, *rule.source, rule.head->terms, false, [&](TupleView fact) {
      program.facts(rule.head->predicate).add(fact, {rule.source, rule.span.begin});
    });
    return true;
  });
}

// The last argument of a predicate such as `password`.
void mark_secrets(Program& program) {
  for (PredicateId predicate = 0; predicate < program.predicates().size(); ++predicate) {
    const Facts& facts = program.facts(predicate);
    if (facts.cells().empty() || !is_secret_key(program.name(predicate))) continue;
    for (std::size_t fact = 0; fact < facts.size(); ++fact) program.terms.mark_secret(facts[fact].back());
  }
}

}  // namespace

std::unique_ptr<Program> load(const std::vector<std::string>& files, const Options& options,
                              std::optional<std::string> first_text) {
  auto program = std::make_unique<Program>();
  for (const std::string& constant : options.constants)
    parse_constant(*program, program->sources.emplace_back("--const", constant));
  read_rule_files(*program, files, std::move(first_text));
  if (!options.division.empty())
    program->division = options.division == "exact" ? Division::Exact : Division::Integer;
  settle_constants(*program);
  if (!program->constants.empty()) {
    const auto replace = [&](Expression& part) { replace_constant(*program, part); };
    for (Statement& rule : program->rules) each_part(rule, replace);
    for (Test& test : program->tests) each_part(test.cases[0], replace);
  }
  separate_facts(*program);
  for (const std::string& option : options.facts) program->tables.push_back(table_option(option));
  for (const Reference& table : program->tables) read_facts(*program, table, options);
  mark_secrets(*program);
  for (Test& test : program->tests) expand_cases(*program, test, options);
  return program;
}

}  // namespace abide::logic
