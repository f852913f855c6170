#include <fmt/core.h>

#include <filesystem>

#include "cli/command.h"
#include "cli/terminal.h"
#include "io/text_file.h"
#include "report/report.h"

namespace abide::cli {
namespace {

std::string render(const Result& result, std::string_view format, const ReportOptions& options) {
  if (format == "json") return as_json(result);
  if (format == "lcov") return as_lcov(result);
  if (format == "junit") return as_junit(result, options);
  return format == "gcc" ? as_gcc(result) : as_text(result, options);
}

std::string_view output_format(const std::string& path, const Job& job) {
  for (const std::string& input : job.files) {
    std::error_code ignored;
    if (std::filesystem::equivalent(path, input, ignored))
      throw Error(fmt::format("--output would overwrite the input {}", input));
  }
  const std::string extension = lower(std::filesystem::path(path).extension().string());
  if (extension == ".json") return "json";
  if (extension == ".xml") return "junit";
  if (extension == ".txt") return "text";
  if (extension == ".gcc") return "gcc";
  if (extension == ".info" || extension == ".lcov")
    return job.coverage ? "lcov" : throw Error("--output: LCOV needs --coverage");
  throw Error(fmt::format("--output: the extension of `{}` names no format", path), {},
              "use .json, .xml (JUnit), .txt or .gcc; with --coverage also .info (LCOV)");
}

}  // namespace

ExitStatus check_command(Arguments& arguments) {
  return report(arguments,
                [&] { return with_progress(arguments.job, [&] { return check(arguments.job); }); });
}

ExitStatus report(const Arguments& arguments, const std::function<Result()>& judge) {
  for (const std::string& path : arguments.outputs) output_format(path, arguments.job);
  const Result result = judge();
  // With nothing judged, a text report is only an error message.
  if (arguments.format == "text" && result.checks.empty() && !result.errors.empty()) {
    write_standard_error(as_text(result, {has_colour(Stream::Error)}));
  } else {
    if (arguments.format == "gcc" || arguments.format == "junit") write_standard_error(result.log);
    write_standard_output(render(result, arguments.format, {has_colour(Stream::Output), arguments.fail_on}));
    if (arguments.format == "json" || arguments.format == "junit") {
      for (const Diagnostic& error : result.errors) print_error(error);
    }
  }
  for (const std::string& path : arguments.outputs) {
    write_file(path, render(result, output_format(path, arguments.job), {false, arguments.fail_on}));
  }
  return exit_status(result, arguments.fail_on);
}

}  // namespace abide::cli
