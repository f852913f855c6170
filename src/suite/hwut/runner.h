// Runs the tests in HWUT's TEST directories.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "result/result.h"

namespace abide::hwut {

struct RunnerJob {
  enum class Mode : std::uint8_t { Test, Log, Accept };

  Mode mode = Mode::Test;
  std::string folder = ".";
  std::string program;  // a glob; all if it is empty
  std::string choice;
  std::optional<Duration> time_limit = std::chrono::seconds(20);
  unsigned jobs = 0;  // directories at a time; 0 is one for each core
  std::size_t max_findings = 20;
  bool executes = true;  // otherwise the last output is accepted
  // Asked before a GOOD file is written, with how it would change.
  std::function<bool(const std::string&, const std::vector<std::string>&)> confirm;
};

// Each choice of each program is one check, and each directory is a subject.
Result run_tests(const RunnerJob& job);

}  // namespace abide::hwut
