#include <iostream>
#include <map>

#include "base/text.h"
#include "cli/command.h"
#include "cli/terminal.h"

namespace abide::cli {
namespace {

bool ask(const std::string& good, const std::vector<std::string>& diff) {
  for (const std::string& line : diff) write_standard_error(printable(line) + "\n");
  write_standard_error("Accept this as " + printable(good) + "? [y/N] ");
  std::string answer;
  std::getline(std::cin, answer);
  return lower(trim(answer)) == "y" || lower(trim(answer)) == "yes";
}

}  // namespace

ExitStatus hwut_command(Arguments& arguments) {
  using Mode = hwut::RunnerJob::Mode;
  hwut::RunnerJob& job = arguments.hwut;
  std::vector<std::string> words = arguments.hwut_words;
  const std::map<std::string, Mode> modes{{"test", Mode::Test},
                                          {"t", Mode::Test},
                                          {"ld", Mode::Log},
                                          {"accept", Mode::Accept},
                                          {"a", Mode::Accept}};
  if (!words.empty() && modes.contains(words[0])) {
    job.mode = modes.at(words[0]);
    words.erase(words.begin());
  }
  if (words.size() > 2)
    throw Error("`abide hwut` takes at most a program and one of its choices", {}, "see `abide hwut --help`");
  words.resize(2);
  job.program = words[0];
  job.choice = words[1];
  job.max_findings = arguments.job.judging.max_findings;
  job.confirm =
      arguments.grant ? [](const std::string&, const std::vector<std::string>&) { return true; } : ask;
  return report(arguments, [&] { return hwut::run_tests(job); });
}

}  // namespace abide::cli
