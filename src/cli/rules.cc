#include "cli/command.h"
#include "cli/terminal.h"
#include "io/text_file.h"
#include "report/report.h"

namespace abide::cli {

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
  write_standard_output(arguments.format == "json" ? as_json(replies)
                                                   : as_text(replies, {has_colour(Stream::Output)}));
  return ExitStatus::Passed;
}

}  // namespace abide::cli
