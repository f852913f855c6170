#include "cli/command.h"
#include "cli/terminal.h"
#include "io/text_file.h"
#include "report/report.h"

namespace abide::cli {

ExitStatus query_command(Arguments& arguments) {
  const QueryResult result =
      with_progress(arguments.job, [&] { return query(arguments.pattern, arguments.job); });
  write_standard_output(arguments.format == "json" ? as_json(result)
                                                   : as_text(result, {has_colour(Stream::Output)}));
  return ExitStatus::Passed;
}

}  // namespace abide::cli
