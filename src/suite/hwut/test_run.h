// Runs one choice of a test program, and judges or accepts its output.
#pragma once

#include "suite/hwut/directory.h"
#include "suite/hwut/info.h"
#include "suite/hwut/runner.h"

namespace abide::hwut {

// A check for the program, or for one of its choices.
Check new_check(const Directory& directory, const std::string& program, const std::string& choice);
// `status` is HWUT's word for it. The end of the program's standard error is shown with it.
void fail_check(Check& check, const std::string& status, const std::string& message,
                std::string_view errors = {});
Command program_command(const Directory& directory, const TestProgram& program, const RunnerJob& job);

class TestRun {
 public:
  TestRun(const Directory& directory, const TestProgram& program, const Info& info, std::string choice,
          const RunnerJob& job);

  // Its log, if one is asked for, is added to `log`.
  Check run(std::string& log);

 private:
  bool execute();
  void judge_by_logic(std::string& log);
  void merge(Result logic);
  void judge_by_good();
  void judge_extra_files();
  void accept();
  // Each with the file in GOOD that it must equal.
  std::vector<std::pair<std::filesystem::path, std::filesystem::path>> extra_files() const;

  const Directory& directory_;
  const TestProgram& program_;
  const Info& info_;
  std::string choice_;
  const RunnerJob& job_;
  std::filesystem::path output_;
  std::filesystem::path good_;
  std::filesystem::file_time_type started_;
  Check check_;
};

}  // namespace abide::hwut
