// The options of every command are declared here, since CLI11 is slow to compile.
#include "cli/cli.h"

#include <CLI/CLI.hpp>
#include <csignal>

#include "base/text.h"
#include "cli/command.h"
#include "cli/terminal.h"
#include "io/text_file.h"

namespace abide::cli {
namespace {

CLI::IsMember one_of(const std::vector<std::string>& words) { return CLI::IsMember(words); }

void add_trace_options(CLI::App& command, TraceOptions& trace) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return command.add_option(name, value, help)
        ->type_name(type)
        ->allow_extra_args(false)
        ->group("Describing a trace");
  };
  const auto add_choice = [&](const char* name, const std::vector<std::string>& words, const char* help,
                              const auto& take) {
    command.add_option_function<std::string>(name, take, help)
        ->type_name("")
        ->check(one_of(words))
        ->group("Describing a trace");
  };
  add("--trace-format", trace.format, "", "Otherwise told from the content")
      ->check(one_of(trace_format_names()));
  add("--time", trace.time, "FIELD", "The field with the time; repeat it to join fields");
  add("--time-format", trace.time_format, "FORMAT", "How times are spelled, as in '%d/%m/%Y %H:%M:%S'");
  add("--time-zone", trace.time_zone, "ZONE", "The zone of times that state none; otherwise UTC");
  add_choice("--time-unit", {"s", "ms", "us", "ns"}, "The unit of times that are numbers",
             [&trace](const std::string& unit) { trace.time_unit = parse_unit(unit); });
  add("--name", trace.name, "FIELD", "The field with the event's name");
  add("--timeline", trace.timeline, "FIELD", "The field with the timeline's name");
  add("--pattern", trace.pattern, "REGEX", "Reads a text log: named groups become attributes");
  add("--extract", trace.extracts, "FIELD=REGEX", "Takes named groups out of a field; may be repeated");
  add("--dbc", trace.dbc_files, "FILE", "Decodes the signals of CAN frames; may be repeated");
  add_choice("--order", {"time", "file", "causal"},
             "Otherwise causal for spans and vector clocks, and else time",
             [&trace](const std::string& word) {
               for (const Order order : {Order::Time, Order::File, Order::Causal}) {
                 if (to_string(order) == word) trace.order = order;
               }
             });
  add("--link", trace.links, "PATTERN",
      "Makes a cause of each pair that fits, as in 'send@* AS s -> recv@* AS r AND s.id = r.id'; may be "
      "repeated");
  CLI::Option* by =
      add("--segment-by", trace.segment_by, "FIELD", "Judges the events of each value on their own");
  add("--segment-at", trace.segment_at, "REGEX", "Starts a new segment at each record that matches")
      ->excludes(by);
  add("--end-time", trace.end_time, "TIME", "When the recording stopped, if after its last event");
}

void add_rule_options(CLI::App& command, logic::Options& rules) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return command.add_option(name, value, help)
        ->type_name(type)
        ->allow_extra_args(false)
        ->group("Rule bases");
  };
  const auto set_semantics = [&rules](const std::vector<std::string>& names) {
    rules.semantics = logic::require_semantics(names);
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--semantics", set_semantics, "Of stable, well_founded and completion, with commas between")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("")
      ->group("Rule bases");
  add("--facts", rules.facts, "NAME=FILE",
      "Loads a CSV or JSON table; NAME(a, b)=FILE picks columns; may be repeated");
  add("--const", rules.constants, "NAME=VALUE", "Overrides a #const; may be repeated");
  add("--division", rules.division, "", "What dividing whole numbers means")
      ->check(one_of({"exact", "integer"}));
  add("--date-format", rules.date_format, "FORMAT",
      "For dates in tables that can be read in two ways, as in '%d/%m/%Y'");
  add("--max-atoms", rules.max_atoms, "N", "Derived atoms, and ground rules; 50,000,000 unless given")
      ->check(CLI::Range(1, 1'000'000'000).description(""));
  add("--timeout", rules.timeout, "SECONDS",
      "For each evaluation and each query; 60 unless given, and 0 is none")
      ->check(CLI::Range(0.0, 1e6).description(""));
}

void add_plain_format(CLI::App& command, Arguments& arguments) {
  command.add_option("--format", arguments.format, "Of standard output")
      ->check(one_of({"text", "json"}))
      ->type_name("");
}

CLI::App* add_inquiry(CLI::App& rules, const char* name, const char* help, Arguments& arguments) {
  CLI::App* command = rules.add_subcommand(name, help);
  command->add_option("words", arguments.job.files, "A query, and the rule files")
      ->required()
      ->type_name("GOAL FILE");
  command->add_option("--goal-file", arguments.inquiry.goal_file, "Holds the query")->type_name("FILE");
  add_plain_format(*command, arguments);
  add_rule_options(*command, arguments.job.rules);
  return command;
}

CLI::App* add_on_rule_files(CLI::App& rules, const char* name, const char* help, Arguments& arguments) {
  CLI::App* command = rules.add_subcommand(name, help);
  command->add_option("files", arguments.job.files, "The rule files")->required()->type_name("FILE");
  add_plain_format(*command, arguments);
  add_rule_options(*command, arguments.job.rules);
  return command;
}

void add_update(CLI::App& rules, Arguments& arguments) {
  CLI::App* command = add_on_rule_files(
      rules, "update", "Change the first file, if the result is consistent and passes its tests", arguments);
  Transaction& transaction = arguments.transaction;
  const auto add = [&](const char* name, std::vector<std::string>& values, const char* type,
                       const char* help) {
    command->add_option(name, values, help)->type_name(type)->allow_extra_args(false);
  };
  add("--assert", transaction.assertions, "TEXT", "Facts and rules to add; may be repeated");
  add("--retract", transaction.retractions, "TEXT", "Facts and rules to take away; may be repeated");
  add("--expect", transaction.expectations, "TEXT",
      "What must hold afterwards, as in '?a => true.'; may be repeated");
  add("--changes", transaction.files, "FILE",
      "Holds all three, written like the inside of a test; - is standard input");
  command->add_flag("--allow-failing", transaction.allow_failing,
                    "Asks only that nothing that passes breaks");
  command->add_flag("--dry-run", transaction.dry_run, "Only predicts");
  command
      ->add_option("--max-findings", transaction.max_listed, "Answers listed; 20 unless given, and 0 is all")
      ->check(CLI::Range(0, INT_MAX).description(""))
      ->type_name("N");
}

void add_test_improvers(CLI::App& rules, Arguments& arguments) {
  CLI::App* suggest = add_on_rule_files(
      rules, "suggest", "Write tests for the holes in coverage and the mutants that survive", arguments);
  suggest->add_option("--output", arguments.outputs, "A new file for the tests; otherwise standard output")
      ->allow_extra_args(false)
      ->type_name("FILE");
  suggest->add_option("--tries", arguments.tries, "Sets of facts for each hole and mutant; 300 unless given")
      ->check(CLI::Range(1, 1'000'000).description(""))
      ->type_name("N");
  add_on_rule_files(rules, "mutate", "List the small changes to rules that no test notices", arguments)
      ->add_option("--min-killed", arguments.min_killed, "Fails if the tests notice fewer of them")
      ->check(CLI::Range(0.0, 100.0).description(""))
      ->type_name("PERCENT");
}

CLI::App* add_rules(CLI::App& app, Arguments& arguments) {
  CLI::App* rules = app.add_subcommand("rules", "Query, update or convert a rule base, and improve its tests")
                        ->require_subcommand(1);
  logic::Inquiry& inquiry = arguments.inquiry;
  add_inquiry(*rules, "ask", "Answer a query", arguments)
      ->add_flag_callback("--count", [&inquiry] { inquiry.lists = false; }, "Leaves the bindings out");
  CLI::App* why = add_inquiry(*rules, "why", "Explain the answer to a query", arguments);
  why->add_option("--lines", inquiry.explanation_lines, "After so many it goes no deeper; 100 unless given")
      ->check(CLI::Range(1, 1'000'000).description(""))
      ->type_name("N");
  why->preparse_callback(
      [&inquiry](std::size_t) { inquiry = {.lists = false, .explanation_lines = logic::kLinesOfWhy}; });
  add_update(*rules, arguments);
  add_test_improvers(*rules, arguments);
  CLI::App* convert = rules->add_subcommand("convert", "Write rules and their tests in another format");
  convert
      ->add_option("files", arguments.job.files,
                   "Each a .lp, .rif, .rifps, .ttl or .ruleml file. The last is written, and may also be "
                   ".asp for clingo, or .pl")
      ->required()
      ->expected(2, -1)
      ->type_name("IN OUT");
  add_rule_options(*convert, arguments.job.rules);
  return rules;
}

void add_run_options(CLI::App& command, Job& job) {
  command.add_flag("--merge", job.merge, "Joins the traces into one");
  command
      .add_option("--threads", job.trace.threads, "Threads that read a trace; otherwise one for each core")
      ->check(CLI::Range(1, 256))
      ->type_name("");
  add_trace_options(command, job.trace);
}

void add_report_options(CLI::App* command, Arguments& arguments) {
  command->add_option("--format", arguments.format, "Of standard output")
      ->check(one_of({"text", "json", "junit", "gcc"}))
      ->type_name("");
  command
      ->add_option("--output", arguments.outputs,
                   "Also writes a .json, .xml, .txt or .gcc file; may be repeated")
      ->allow_extra_args(false)
      ->type_name("FILE");
  const auto fail_on = [&arguments](const std::vector<std::string>& causes) {
    const auto has = [&](const char* cause) { return std::ranges::count(causes, cause) > 0; };
    arguments.fail_on = {has("vacuous"), has("pending"), has("warning")};
  };
  command
      ->add_option_function<std::vector<std::string>>("--fail-on", fail_on,
                                                      "What else gives exit status 1, with commas between")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(one_of({"vacuous", "pending", "warning"}))
      ->type_name("");
  command
      ->add_option("--max-findings", arguments.job.judging.max_findings,
                   "Findings listed for each check; 20 unless given, and 0 is all")
      ->check(CLI::Range(0, INT_MAX).description(""))
      ->type_name("N");
}

CLI::App* add_hwut(CLI::App& app, Arguments& arguments) {
  CLI::App* command = app.add_subcommand("hwut", "Run the tests in HWUT's TEST directories");
  hwut::RunnerJob& job = arguments.hwut;
  command
      ->add_option("words", arguments.hwut_words,
                   "`test` judges, `ld` also shows the rules' log, and `accept` makes the output GOOD")
      ->type_name("[test|ld|accept] [PROGRAM [CHOICE]]");
  command->add_option("-C,--directory", job.folder, "Where to start; otherwise here")->type_name("DIR");
  command->add_option("-j,--jobs", job.jobs, "Directories that run at a time; otherwise one for each core")
      ->check(CLI::Range(1, 256))
      ->type_name("");
  const auto set_limit = [&job](double seconds) {
    job.time_limit = std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
    if (seconds == 0) job.time_limit.reset();
  };
  command
      ->add_option_function<double>("--timeout", set_limit,
                                    "For each run of a program; 20 unless given, and 0 is none")
      ->check(CLI::Range(0.0, 1e6).description(""))
      ->type_name("SECONDS");
  command->add_flag("--grant", arguments.grant, "Accepts without asking");
  command->add_flag_callback(
      "--no-exec", [&job] { job.executes = false; }, "Accepts the last output, without running the program");
  add_report_options(command, arguments);
  return command;
}

CLI::App* add_check(CLI::App& app, Arguments& arguments) {
  CLI::App* command = app.add_subcommand("check", "Judge traces by specs, and run the tests of a rule base");
  command
      ->add_option("files", arguments.job.files,
                   "Specs (*.speqtr, *.tlr), traces and rule files (*.lp); - is standard input")
      ->required()
      ->type_name("FILE");
  add_report_options(command, arguments);
  command->add_flag("--log", arguments.job.log,
                    "Prints the events as temporal rules see them, with their `print` lines");
  command
      ->add_option("--engine", arguments.job.rules.engines,
                   "Also runs the tests of a rule base on these programs, with commas between")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(one_of({"clingo", "swipl"}))
      ->type_name("");
  std::optional<Minimums>& coverage = arguments.job.coverage;
  command->add_flag_callback(
      "--coverage", [&coverage] { coverage = coverage.value_or(Minimums()); },
      "Shows what was never exercised; `--output FILE.info` writes LCOV");
  command
      ->add_option_function<std::vector<std::string>>(
          "--min-coverage",
          [&coverage](const std::vector<std::string>& words) { coverage = parse_minimums(words); },
          "Fails below this, as in 90 or rules=100,conditions=80")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("PERCENT");
  add_run_options(*command, arguments.job);
  add_rule_options(*command, arguments.job.rules);
  return command;
}

CLI::App* add_inspect(CLI::App& app, Arguments& arguments) {
  CLI::App* command = app.add_subcommand("inspect", "Show a trace or a spec as abide reads it");
  command->add_option("file", arguments.job.files, "A trace or a spec")
      ->required()
      ->expected(1)
      ->allow_extra_args(false)
      ->type_name("FILE");
  add_plain_format(*command, arguments);
  add_trace_options(*command, arguments.job.trace);
  add_rule_options(*command, arguments.job.rules);
  return command;
}

CLI::App* add_query(CLI::App& app, Arguments& arguments) {
  CLI::App* command = app.add_subcommand("query", "List the matches of a SpeQTr pattern");
  command->add_option("query", arguments.pattern, "A pattern, which may end in AGGREGATE")
      ->required()
      ->type_name("PATTERN");
  command->add_option("traces", arguments.job.files, "Traces; - is standard input")
      ->required()
      ->type_name("FILE");
  add_plain_format(*command, arguments);
  command
      ->add_option("--limit", arguments.job.judging.max_findings,
                   "Lists only the first matches; all are counted")
      ->check(CLI::Range(0, INT_MAX).description(""))
      ->type_name("N");
  command->preparse_callback([&arguments](std::size_t) { arguments.job.judging.max_findings = 0; });
  add_run_options(*command, arguments.job);
  return command;
}

// For a word that is no command or option, the nearest one that is.
std::string usage_help(const CLI::App& app) {
  const CLI::App* innermost = &app;
  std::string path = app.get_name();
  while (!innermost->get_subcommands().empty()) {
    innermost = innermost->get_subcommands()[0];
    path += " " + innermost->get_name();
  }
  const CLI::App& command = *innermost;
  std::vector<std::string> known;
  for (const CLI::App* other : command.get_subcommands({})) known.push_back(other->get_name());
  for (const CLI::Option* option : command.get_options()) known.push_back(option->get_name());
  for (const std::string& word : command.remaining()) {
    if (const auto meant = nearest(word.substr(0, word.find('=')), known))
      return "did you mean `" + *meant + "`?";
  }
  return "see `" + path + " --help`";
}

ExitStatus dispatch(int argc, const char* const* argv) {
  CLI::App app("abide checks that what a system did is what its specification says.", "abide");
  app.set_version_flag("--version", "abide " ABIDE_VERSION);
  app.require_subcommand(1);
  app.footer("Exit status: 0 passed, 1 failed, 2 could not judge, 3 nothing was decided.");
  Arguments arguments;
  const CLI::App* check = add_check(app, arguments);
  const CLI::App* inspect = add_inspect(app, arguments);
  add_query(app, arguments);
  const CLI::App* rules = add_rules(app, arguments);
  const CLI::App* hwut = add_hwut(app, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& success) {
    std::ostringstream text;
    app.exit(success, text);
    write_standard_output(text.str());
    return ExitStatus::Passed;
  } catch (const CLI::ParseError& error) {
    throw Error(error.what(), {}, usage_help(app));
  }
  if (check->parsed()) return check_command(arguments);
  if (rules->got_subcommand("convert")) return convert_command(arguments);
  if (rules->got_subcommand("update")) return update_command(arguments);
  if (rules->got_subcommand("suggest")) return suggest_command(arguments);
  if (rules->got_subcommand("mutate")) return mutate_command(arguments);
  if (rules->parsed()) return ask_command(arguments);
  if (hwut->parsed()) return hwut_command(arguments);
  return inspect->parsed() ? inspect_command(arguments) : query_command(arguments);
}

}  // namespace

int run(int argc, const char* const* argv) {
  // A closed pipe is then an error like a full disk, with the exit status of one.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  try {
    return static_cast<int>(dispatch(argc, argv));
  } catch (const Error& error) {
    print_error(error.diagnostic());
  } catch (const std::bad_alloc&) {
    print_error({"out of memory"});
  } catch (const std::exception& error) {
    print_error({error.what()});
  }
  return static_cast<int>(ExitStatus::CouldNotJudge);
}

}  // namespace abide::cli
