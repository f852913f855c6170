#include "temporal/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/limits.h"
#include "io/text_file.h"
#include "temporal/analysis.h"
#include "temporal/statement_parser.h"

namespace abide::temporal {
namespace {

namespace fs = std::filesystem;

// Where rules stand.
struct Nest {
  std::string space;
  int depth = 0;
  std::vector<fs::path> importers;
  fs::path folder;

  Nest inside(const std::string& path) const {
    return {space + (space.empty() || path.empty() ? "" : ".") + path, depth + 1, importers, folder};
  }
};

class RuleParser : StatementParser {
 public:
  using StatementParser::StatementParser;

  void read_file(Nest nest) {
    nest.importers.push_back(fs::weakly_canonical(in_.source().name()));
    while (!in_.done()) read_rule(nest);
  }

 private:
  void read_space(const Nest& nest) {
    const Nesting nesting(*this);
    const Nest inner = nest.inside(take_path());
    in_.expect(":");
    if (!in_.take("{")) return read_rule(inner);
    while (!in_.take("}")) {
      if (in_.done()) in_.expected("`}`");
      read_rule(inner);
    }
  }

  void read_import(const Nest& nest) {
    const std::uint32_t begin = in_.offset();
    const std::string name = take_string();
    const Site site = since(begin);
    const Nest inner = nest.inside(take_word("as") ? take_path() : "");
    end_statement();
    std::error_code ignored;
    fs::path path = (nest.folder / name).lexically_normal();
    if (!fs::exists(path, ignored))
      path = (fs::path(in_.source().name()).parent_path() / name).lexically_normal();
    if (!fs::is_regular_file(path, ignored))
      site.fail("there is no such file",
                "it is looked for from the working directory, and then beside this file");
    if (std::ranges::count(nest.importers, fs::weakly_canonical(path)) > 0)
      site.fail("this file imports itself, directly or through others");
    if (program_.sources.size() >= limits::kRuleImports || inner.depth > limits::kSpecDepth)
      site.fail(fmt::format("a rule file may have at most {}, {} deep",
                            counted(limits::kRuleImports, "import"), limits::kSpecDepth));
    RuleParser(program_.sources.emplace_back(read_source(path)), program_, names_).read_file(inner);
  }

  void read_machine() {
    std::vector<Index> states;
    do {
      const std::uint32_t begin = in_.offset();
      const std::string name = in_.at("\"") ? take_string() : take_event_name();
      Symbol& state = program_.symbols[states.emplace_back(names_.symbol(name, since(begin)))];
      if (state.machine != kNone) since(begin).fail(fmt::format("`{}` is already a state", name));
      if (state.name.has_wildcards()) since(begin).fail("a state is one name, without wildcards");
      state.machine = static_cast<Index>(program_.machines.size());
    } while (in_.take(","));
    end_statement();
    program_.machines.push_back(std::move(states));
  }

  Index take_trigger_name() {
    const std::uint32_t begin = in_.offset();
    if (!in_.at("\"") && !at_event_name())
      in_.expected(
          "an event's name",
          R"(a name that does not start with a capital goes in quotes: `on "request":`; for a condition, use `once`)");
    const std::string name = in_.at("\"") ? take_string() : in_.take_word();
    return names_.symbol(name, since(begin));
  }

  void read_triggers(Rule& rule) {
    do {
      const std::uint32_t begin = in_.offset();
      if (in_.at("$INIT") || in_.at("$END")) {
        (in_.at("$INIT") ? rule.on_init : rule.on_end) = true;
        in_.take(in_.at("$INIT") ? "$INIT" : "$END");
        continue;
      }
      Trigger trigger{take_trigger_name()};
      if (in_.take("->")) trigger.from = std::exchange(trigger.symbol, take_trigger_name());
      trigger.site = since(begin);
      rule.triggers.push_back(trigger);
    } while (in_.take(","));
    if (!in_.at(":"))
      in_.expected("`,` or `:`", "`on` takes events; for a condition, use `once`, or `if` after the colon");
  }

  void read_rule(const Nest& nest) {
    if (take_word("space")) return read_space(nest);
    if (take_word("import")) return read_import(nest);
    if (take_word("state_machine")) return read_machine();
    const std::uint32_t begin = in_.offset();
    Rule rule{.space = nest.space, .depth = nest.depth, .ordinal = program_.rules.size()};
    if (take_word("on")) {
      rule.kind = Rule::Kind::On;
      read_triggers(rule);
    } else if (take_word("once")) {
      rule.kind = Rule::Kind::Once;
      rule.condition = expression();
    } else {
      if (take_word("from")) rule.condition = expression();
      if (take_word("to")) rule.until = expression();
      if (rule.condition || rule.until) rule.kind = Rule::Kind::Span;
    }
    if (rule.kind != Rule::Kind::Absolute) in_.expect(":");
    initializes_ = rule.only_initializes();
    rule.body = statement();
    initializes_ = false;
    rule.heading = since(begin);
    program_.rules.push_back(std::move(rule));
  }
};

}  // namespace

std::unique_ptr<Program> parse_program(Source source, Fields& fields, const std::string& folder) {
  auto program = std::make_unique<Program>();
  Names names(*program, fields);
  RuleParser(program->sources.emplace_back(std::move(source)), *program, names).read_file({.folder = folder});
  analyze(*program);
  return program;
}

}  // namespace abide::temporal
