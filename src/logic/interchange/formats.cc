#include "logic/interchange/formats.h"

#include <filesystem>

#include "base/append.h"
#include "base/text.h"
#include "io/text_file.h"
#include "logic/interchange/formula_nodes.h"
#include "logic/interchange/lowering.h"
#include "logic/interchange/programs.h"
#include "logic/interchange/raising.h"
#include "logic/interchange/syntaxes.h"
#include "logic/language/file_parser.h"

namespace abide::logic {
namespace {

bool is_exchanged(std::optional<RuleFormat> format) {
  return format > RuleFormat::Own && format < RuleFormat::Clingo;
}

Exchange read_exchange(const std::string& file, const Prefixes& prefixes) {
  switch (*rule_format_of(file)) {
    case RuleFormat::RifXml: return read_rif_xml(read_bytes(file, limits::kExchangeBytes), file);
    case RuleFormat::RuleMl: return read_ruleml(read_bytes(file, limits::kExchangeBytes), file);
    case RuleFormat::RifTurtle: return read_rif_turtle(read_source(file, limits::kExchangeBytes));
    default: return read_presentation(read_source(file, limits::kExchangeBytes), prefixes);
  }
}

// It is written like that of numbers, so only the values show it.
void refuse_date_arithmetic(Program& program, RuleFormat format) {
  constexpr std::array<std::string_view, 7> kNames{"", "RIF", "RIF", "RIF", "RuleML", "clingo", "SWI-Prolog"};
  const RuleSet rules(program, rules_and_queries(program), {});
  const Domains domains(rules);
  for (const Rule& rule : rules.rules()) {
    for (const Literal& literal : rule.body) {
      if (literal.kind == Literal::Kind::Compute && literal.operation <= Operation::Subtract &&
          std::ranges::any_of(literal.slots, [&](Slot slot) { return domains.of(rule, slot).dated; }))
        rule.statement->source->fail(literal.span, std::string(kNames[static_cast<std::size_t>(format)]) +
                                                       " has no arithmetic on dates that are strings");
    }
  }
}

}  // namespace

std::optional<RuleFormat> rule_format_of(const std::string& file) {
  using enum RuleFormat;
  static const std::map<std::string, RuleFormat> kByExtension{
      {".lp", Own},        {".rif", RifXml},    {".rifps", RifPresentation},
      {".ttl", RifTurtle}, {".ruleml", RuleMl}, {".rrml", RuleMl},
      {".asp", Clingo},    {".pl", Prolog}};
  const auto found = kByExtension.find(lower(std::filesystem::path(file).extension().string()));
  return found != kByExtension.end() ? std::optional(found->second) : std::nullopt;
}

Source read_rule_file(Program& program, const std::string& file) {
  if (rule_format_of(file) == RuleFormat::Prolog)
    throw Error("abide writes Prolog, and does not read it", {file});
  if (!is_exchanged(rule_format_of(file))) return read_source(file, limits::kFactBytes);
  Exchange exchange = read_exchange(file, {});
  // A bare atom or frame is a fact.
  if (rule_format_of(file) != RuleFormat::RuleMl)
    append(exchange.sentences, std::exchange(exchange.queries, {}));
  Lowered lowered = lower_exchange(exchange, file, program.terms, false);
  program.prefixes.merge(exchange.prefixes);
  append(program.warnings, exchange.warnings);
  append(program.warnings, lowered.warnings);
  for (std::size_t i = 0; i < lowered.goals.size(); ++i)
    program.passed_over.push_back(
        {"the query `" + shorten(lowered.goals[i], 200) + "` expects no answer, so it is no test",
         {file, exchange.queries[i].line},
         "`abide rules ask` answers it"});
  if (exchange.annotation_line > 0) program.annotations.push_back({file, exchange.annotation_line});
  return {file, std::move(lowered.rules)};
}

Source read_goal_file(Program& program, const std::string& file) {
  if (!is_exchanged(rule_format_of(file))) return read_source(file);
  const Exchange read = read_exchange(file, program.prefixes);
  if (read.queries.size() != 1)
    throw Error(
        "a goal file holds one formula or `Query`, and this has " + std::to_string(read.queries.size()),
        {file});
  const Lowered lowered = lower_exchange({.queries = read.queries}, file, program.terms, true);
  parse_file(program, program.sources.emplace_back(file, lowered.rules));
  return {file, std::string(std::max(read.queries[0].line, 1U) - 1, '\n') + lowered.goals[0]};
}

std::string write_rules(Program& program, const Options& options, RuleFormat format) {
  const Terms::Unmasked plainly(program.terms);
  if (format == RuleFormat::Own) return write_own(program, options);
  refuse_date_arithmetic(program, format);
  for (const Statement* statement : program.division == Division::Unstated
                                        ? rules_and_queries(program)
                                        : std::vector<const Statement*>()) {
    each_part(*statement, [&](const Expression& part) {
      if (part.kind == Expression::Kind::Operation && part.operation == Operation::Divide)
        statement->source->fail(part.span, "other engines differ on what dividing whole numbers means",
                                "say what is meant: --division exact or --division integer");
    });
  }
  if (format == RuleFormat::Clingo) return ClingoWriter(program).file() + tests_as_comments(program, options);
  if (format == RuleFormat::Prolog)
    return write_prolog(program, {}, {}) + tests_as_comments(program, options);
  const Exchange exchange = raise_program(program, options, format != RuleFormat::RuleMl);
  switch (format) {
    case RuleFormat::RifXml: return write_rif_xml(exchange);
    case RuleFormat::RifTurtle: return write_rif_turtle(exchange);
    case RuleFormat::RuleMl: return write_ruleml(exchange);
    default: return write_presentation(exchange);
  }
}

}  // namespace abide::logic
