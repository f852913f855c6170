#include "suite/hwut/runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "base/append.h"
#include "base/text.h"
#include "expr/glob.h"
#include "suite/collector.h"
#include "suite/hwut/test_run.h"
#include "trace/options.h"

namespace abide::hwut {
namespace {

// Nothing if it cannot be built or gives no answer, which `check` then says.
std::optional<Info> prepare(const Directory& directory, const TestProgram& program, const RunnerJob& job,
                            Check& check) {
  if (const auto made = program.needs_making ? directory.make(program.name) : std::nullopt;
      made && !made->succeeded()) {
    fail_check(check, "MAKE FAILED", describe(*made, directory.make_command(program.name)), made->errors);
    return std::nullopt;
  }
  Command command = program_command(directory, program, job);
  command.words.emplace_back("--hwut-info");
  const Finished answer = run_program(command);
  // Many programs leave by `exit(-1)` or the like once they have answered.
  if (answer.cause == Finished::Cause::Exited && !trim(answer.output).empty())
    return parse_info(answer.output);
  fail_check(check,
             answer.cause == Finished::Cause::TimedOut
                 ? "TIME_OUT"
                 : (answer.cause == Finished::Cause::Flooded ? "OVERSIZE" : "FAIL"),
             "it gave no answer to --hwut-info: " + describe(answer, command), answer.errors);
  return std::nullopt;
}

void run_program_tests(const Directory& directory, const TestProgram& program, const RunnerJob& job,
                       Result& result) {
  Check whole = new_check(directory, program.name, {});
  std::optional<Info> info;
  try {
    info = prepare(directory, program, job, whole);
  } catch (const Error& error) {
    whole.verdict = Verdict::Error;
    whole.reason = {error.what(), {whole.file}};
  }
  if (!info) return result.checks.push_back(std::move(whole));
  for (const std::string& keyword : info->unknown)
    result.warnings.push_back(
        {fmt::format("its answer to --hwut-info has the unknown option `{}`", shorten(keyword, 40)),
         {whole.file}});
  for (const std::string& choice : info->choices.empty() ? std::vector<std::string>{""} : info->choices) {
    if (job.choice.empty() || job.choice == choice)
      result.checks.push_back(TestRun(directory, program, *info, choice, job).run(result.log));
  }
}

template <class Action>
void noting_errors(const std::string& path, Result& result, const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    result.errors.push_back(error.diagnostic());
  } catch (const std::system_error& error) {
    result.errors.push_back({error.what(), {path}});
  }
}

void run_directory(const std::filesystem::path& path, const RunnerJob& job, Result& result) {
  const Directory directory(path);
  std::vector<TestProgram> programs = directory.programs();
  if (programs.empty()) result.warnings.push_back({"this directory lists no test", {path}});
  const Glob wanted(job.program.empty() ? "*"
                                        : std::filesystem::path(job.program).lexically_normal().string());
  std::erase_if(programs, [&](const TestProgram& program) { return !wanted.matches(program.name); });
  if (programs.empty()) return;
  result.subjects.push_back({.name = path, .format = "hwut", .title = directory.title()});
  directory.require("hwut-begin");
  for (const TestProgram& program : programs)
    noting_errors(path, result, [&] { run_program_tests(directory, program, job, result); });
  directory.require("hwut-end");
}

}  // namespace

Result run_tests(const RunnerJob& job) {
  if (!std::filesystem::is_directory(job.folder)) throw Error("there is no such directory", {job.folder});
  const std::vector<std::filesystem::path> paths = find_directories(job.folder);
  if (paths.empty())
    throw Error("there is no TEST directory here or below", {},
                "it needs a file `hwut-info.dat` or a Makefile; HWUT_TEST_DIR_NAME gives another name");
  std::vector<Result> results(paths.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < paths.size(); i = next++)
      noting_errors(paths[i], results[i], [&] { run_directory(paths[i], job, results[i]); });
  };
  // Questions are asked one at a time.
  const std::size_t threads = job.mode == RunnerJob::Mode::Accept
                                  ? 1
                                  : std::min<std::size_t>(thread_count({.threads = job.jobs}), paths.size());
  std::vector<std::jthread> workers;
  while (workers.size() < threads) workers.emplace_back(work);
  workers.clear();
  Result all;
  for (Result& result : results) {
    append(all.subjects, std::move(result.subjects));
    append(all.checks, std::move(result.checks));
    append(all.warnings, std::move(result.warnings));
    append(all.errors, std::move(result.errors));
    all.log += result.log;
  }
  if (all.checks.empty() && all.errors.empty() && !job.program.empty())
    all.errors.push_back({fmt::format("there is no test `{}`", trim(job.program + " " + job.choice))});
  return all;
}

}  // namespace abide::hwut
