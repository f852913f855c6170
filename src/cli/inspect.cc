#include "cli/command.h"
#include "cli/terminal.h"
#include "io/text_file.h"
#include "report/report.h"

namespace abide::cli {

ExitStatus inspect_command(Arguments& arguments) {
  const auto render = [&](const auto& summary) {
    return arguments.format == "json" ? as_json(summary) : as_text(summary, {has_colour(Stream::Output)});
  };
  write_standard_output(std::visit(render, inspect(arguments.job)));
  return ExitStatus::Passed;
}

}  // namespace abide::cli
