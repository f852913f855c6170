#include "suite/hwut/test_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "base/append.h"
#include "base/secrets.h"
#include "io/text_file.h"
#include "suite/collector.h"
#include "suite/hwut/compare.h"
#include "suite/specs.h"

namespace abide::hwut {
namespace {

namespace fs = std::filesystem;

std::string content_of(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw Error("cannot read it", {file});
  return (std::ostringstream() << stream.rdbuf()).str();
}

void set_status(Check& check, Verdict verdict, const std::string& status) {
  check.verdict = verdict;
  std::erase_if(check.annotations, [](const Annotation& annotation) { return annotation.key == "status"; });
  check.annotations.push_back({"status", status});
}

void adopt(const std::string& content, const fs::path& good) {
  fs::create_directories(good.parent_path());
  write_file(good, content);
  fs::permissions(good, fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write,
                  fs::perm_options::remove);
}

}  // namespace

Check new_check(const Directory& directory, const std::string& program, const std::string& choice) {
  return {.kind = "hwut",
          .name = choice.empty() ? program : program + " " + choice,
          .file = (directory.path() / program).lexically_normal(),
          .subject = directory.path()};
}

void fail_check(Check& check, const std::string& status, const std::string& message,
                std::string_view errors) {
  constexpr std::size_t kLines = 10;
  set_status(check, Verdict::Fail, status);
  check.counts = {.fail = 1};
  Finding& finding = check.findings.emplace_back(
      Finding{{check.file}, Verdict::Fail, status == "FAIL" ? message : status + ": " + message});
  const std::vector<std::string_view> lines = split(trim(errors), '\n');
  for (const std::string_view line :
       std::span(lines).last(errors.empty() ? 0 : std::min(lines.size(), kLines)))
    finding.details.push_back("| " + excerpt(line));
}

Command program_command(const Directory& directory, const TestProgram& program, const RunnerJob& job) {
  const std::uint64_t limit = parse_size(environment_variable("HWUT_OUTPUT_FILE_MAX_SIZE")).value_or(1 << 20);
  Command command{program.interpreter, directory.path(), job.time_limit, limit};
  command.words.push_back(program.interpreter.empty() || program.name.starts_with('-')
                              ? (fs::path(".") / program.name).string()
                              : program.name);
  return command;
}

TestRun::TestRun(const Directory& directory, const TestProgram& program, const Info& info, std::string choice,
                 const RunnerJob& job)
    : directory_(directory),
      program_(program),
      info_(info),
      choice_(std::move(choice)),
      job_(job),
      output_((directory.path() / "OUT" / (output_stem(program.name, choice_) + ".txt")).lexically_normal()),
      good_((directory.path() / "GOOD" / (output_stem(program.name, info.same ? "" : choice_) + ".txt"))
                .lexically_normal()),
      check_(new_check(directory, program.name, choice_)) {
  check_.annotations.push_back({"title", info.title});
}

Check TestRun::run(std::string& log) {
  const bool accepts = job_.mode == RunnerJob::Mode::Accept;
  try {
    if (accepts && !info_.logic.empty()) {
      set_status(check_, Verdict::Skipped, "LOGIC DEP");
      check_.reason = {"its rules judge it, so it has no GOOD file"};
    } else if ((accepts && !job_.executes) || execute()) {
      set_status(check_, Verdict::Pass, "OK");
      if (accepts) accept();
      if (!accepts) info_.logic.empty() ? judge_by_good() : judge_by_logic(log);
    }
  } catch (const Error& error) {
    set_status(check_, Verdict::Error, "ERROR");
    check_.reason = error.diagnostic();
  }
  return std::move(check_);
}

// The flags say where the choice stands among those that are run.
bool TestRun::execute() {
  Command command = program_command(directory_, program_, job_);
  if (!info_.has_time_limit) command.time_limit.reset();
  command.output_limit = info_.size_limit.value_or(command.output_limit);
  const bool alone = !job_.choice.empty();
  if (!choice_.empty()) {
    command.words.insert(command.words.end(),
                         {choice_, alone || choice_ == info_.choices.front() ? "FIRST" : "NOT-FIRST",
                          alone || choice_ == info_.choices.back() ? "LAST" : "NOT-LAST"});
  }
  started_ = fs::file_time_type::clock::now();
  const Finished finished = run_program(command);
  fs::create_directories(output_.parent_path());
  write_file(output_, finished.output);
  if (!finished.succeeded()) {
    const char* status = finished.cause == Finished::Cause::TimedOut ? "TIME_OUT" : "FAIL";
    fail_check(check_, finished.cause == Finished::Cause::Flooded ? "OVERSIZE" : status,
               describe(finished, command), finished.errors);
  } else if (finished.output.empty() && !(fs::exists(good_) && fs::is_empty(good_))) {
    fail_check(check_, "NO OUTPUT", "it printed nothing", finished.errors);
  }
  return check_.verdict != Verdict::Fail;
}

void TestRun::merge(Result logic) {
  append(check_.warnings, std::move(logic.warnings));
  for (Check& rule : logic.checks) {
    check_.counts = {check_.counts.pass + rule.counts.pass, check_.counts.fail + rule.counts.fail,
                     check_.counts.pending + rule.counts.pending};
    check_.unlisted += rule.unlisted;
    append(check_.findings, std::move(rule.findings));
    append(check_.warnings, std::move(rule.warnings));
    if (rule.verdict == Verdict::Error) throw Error(*rule.reason);
  }
  const Verdict verdict = logic.verdict();
  if (verdict == Verdict::Pass || check_.verdict == Verdict::Fail) return;
  set_status(check_, verdict, verdict == Verdict::Fail ? "FAIL" : "UNDECIDED");
  check_.reason.reset();
  if (verdict == Verdict::Vacuous) check_.reason = {"no rule of one of its files was exercised", {output_}};
}

void TestRun::judge_by_logic(std::string& log) {
  for (std::size_t i = 0; i < info_.logic.size(); ++i) {
    const fs::path file = (directory_.path() / info_.logic[i]).lexically_normal();
    if (!fs::exists(file)) throw Error("NO RULE FILE: the program names it under LOGIC", {file});
    Specs specs;
    Result result{.warnings = specs.add_rules(file, directory_.path()).warnings};
    specs.judge({output_},
                {.trace = {.format = "hwut"}, .judging = {.max_findings = job_.max_findings}, .log = true},
                result);
    write_file(fmt::format("{}--rule-{}.log", output_.string(), i), result.log);
    if (job_.mode == RunnerJob::Mode::Log) log += result.log;
    merge(std::move(result));
  }
}

std::vector<std::pair<fs::path, fs::path>> TestRun::extra_files() const {
  std::vector<std::pair<fs::path, fs::path>> files;
  for (const auto& [choice, names] : info_.extra_files) {
    for (const std::string& name : choice.empty() || choice == choice_ ? names : std::vector<std::string>())
      files.emplace_back(
          (directory_.path() / name).lexically_normal(),
          good_.parent_path() / fmt::format("{}--file--{}", good_.stem().string(), as_file_name(name)));
  }
  return files;
}

void TestRun::judge_by_good() {
  if (!fs::exists(good_)) {
    fail_check(check_, "NO GOOD FILE", fmt::format("there is no {}", good_.string()));
    check_.findings.back().help =
        fmt::format("if {} is right, run `abide hwut accept {}`", output_.string(), check_.name);
  } else if (auto difference = compare(content_of(good_), content_of(output_), info_.tolerance)) {
    fail_check(check_, "FAIL",
               fmt::format("the output (+) differs from {} (-)", location(good_, difference->good_line)));
    Finding& finding = check_.findings.back();
    static_cast<Spot&>(finding) = {output_, difference->output_line};
    finding.spec = {output_, difference->output_line};
    finding.details = std::move(difference->diff);
  } else {
    check_.counts.pass = 1;
    judge_extra_files();
  }
}

// One that is left from an earlier run proves nothing. File times are coarser than the clock.
void TestRun::judge_extra_files() {
  for (const auto& [made, good] : extra_files()) {
    if (!fs::exists(made) || fs::last_write_time(made) < started_ - std::chrono::seconds(2)) {
      fail_check(check_, "NO OUTPUT", fmt::format("it did not write {}", made.string()));
    } else if (!fs::exists(good)) {
      fail_check(check_, "NO GOOD FILE", fmt::format("there is no {}", good.string()));
    } else if (content_of(made) != content_of(good)) {
      fail_check(check_, "FAIL", fmt::format("{} differs from {}", made.string(), good.string()));
    }
  }
}

void TestRun::accept() {
  const std::string output = content_of(output_);
  std::vector<std::string> shown;
  if (const auto difference = compare(fs::exists(good_) ? content_of(good_) : "", output, info_.tolerance))
    shown = difference->diff;
  if (!job_.confirm(good_, shown)) {
    set_status(check_, Verdict::Skipped, "NOT ACCEPTED");
    check_.reason = {"it was not accepted", {}, "--grant accepts without asking"};
    return;
  }
  for (const auto& [made, good] : extra_files()) adopt(content_of(made), good);
  adopt(output, good_);
  set_status(check_, Verdict::Pass, "ACCEPTED");
  check_.name += " accepted as " + good_.string();
}

}  // namespace abide::hwut
