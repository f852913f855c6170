#include <filesystem>

#include "cli/command.h"
#include "cli/terminal.h"
#include "io/text_file.h"
#include "logic/update/session.h"
#include "report/report.h"

namespace abide::cli {
namespace {

template <class Outcome>
void show(const Arguments& arguments, const Outcome& outcome) {
  write_standard_output(arguments.format == "json" ? as_json(outcome)
                                                   : as_text(outcome, {has_colour(Stream::Output)}));
}

}  // namespace

ExitStatus ask_command(Arguments& arguments) {
  std::vector<std::string>& words = arguments.job.files;
  logic::Inquiry& inquiry = arguments.inquiry;
  if (inquiry.goal_file.empty()) {
    inquiry.goal = words[0];
    words.erase(words.begin());
    if (logic::is_rule_file(inquiry.goal) || (words.empty() && arguments.job.rules.facts.empty()))
      throw Error("give a goal, and then the rule files", {}, "abide rules ask 'discount(C, D)' pricing.lp");
  }
  const Replies replies = logic::inquire({words, arguments.job.rules}, inquiry);
  for (const Diagnostic& warning : replies.warnings) print_warning(warning);
  show(arguments, replies);
  return ExitStatus::Passed;
}

ExitStatus update_command(Arguments& arguments) {
  std::optional<LockedFile> lock;
  if (!arguments.transaction.dry_run) lock.emplace(arguments.job.files[0]);
  logic::Session session({arguments.job.files, arguments.job.rules});
  const UpdateResult result = session.update(arguments.transaction);
  if (result.committed) session.save(*lock);
  lock.reset();
  show(arguments, result);
  if (!result.errors.empty()) return ExitStatus::CouldNotJudge;
  return result.accepted ? ExitStatus::Passed : ExitStatus::Failed;
}

ExitStatus convert_command(Arguments& arguments) {
  const std::vector<std::string>& files = arguments.job.files;
  for (const Diagnostic& warning :
       logic::convert({{files.begin(), files.end() - 1}, arguments.job.rules}, files.back()))
    print_warning(warning);
  return ExitStatus::Passed;
}

ExitStatus mutate_command(Arguments& arguments) {
  const Mutation mutation = logic::mutate({arguments.job.files, arguments.job.rules});
  show(arguments, mutation);
  const Share killed{.met = mutation.count(MutantReport::Fate::Killed),
                     .total = mutation.judged(),
                     .minimum = arguments.min_killed};
  if (killed.total == 0) return ExitStatus::NothingDecided;
  return killed.falls_short() ? ExitStatus::Failed : ExitStatus::Passed;
}

ExitStatus suggest_command(Arguments& arguments) {
  for (const std::string& path : arguments.outputs) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored))
      throw Error("this file exists, and may hold tests that were checked", {path},
                  "name a new file. To build on these tests, give the file as an input too");
  }
  const Suggestions suggestions =
      logic::propose_tests({arguments.job.files, arguments.job.rules}, arguments.tries);
  for (const std::string& path : arguments.outputs) write_file(path, as_rule_file(suggestions));
  if (arguments.format == "json" || !arguments.outputs.empty()) {
    show(arguments, suggestions);
  } else {
    write_standard_output(as_rule_file(suggestions));
    write_standard_error("\n" + as_text(suggestions, {has_colour(Stream::Error)}));
  }
  return ExitStatus::Passed;
}

}  // namespace abide::cli
