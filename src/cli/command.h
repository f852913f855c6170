// What the commands share.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "abide/transaction.h"
#include "result/result.h"
#include "suite/hwut/runner.h"
#include "suite/run.h"

namespace abide::cli {

// Everything that the command line can say. Each command reads its part.
struct Arguments {
  Job job;
  std::string pattern;
  std::string format = "text";
  std::vector<std::string> outputs;
  FailOn fail_on;
  hwut::RunnerJob hwut;
  std::vector<std::string> hwut_words;
  bool grant = false;
  logic::Inquiry inquiry;
  Transaction transaction;
  double min_killed = 0;  // per cent
  std::size_t tries = 300;
};

// Writes what `judge` finds to every output that the arguments name.
ExitStatus report(const Arguments& arguments, const std::function<Result()>& judge);

ExitStatus ask_command(Arguments& arguments);
ExitStatus check_command(Arguments& arguments);
ExitStatus convert_command(Arguments& arguments);
ExitStatus hwut_command(Arguments& arguments);
ExitStatus inspect_command(Arguments& arguments);
ExitStatus mutate_command(Arguments& arguments);
ExitStatus suggest_command(Arguments& arguments);
ExitStatus query_command(Arguments& arguments);
ExitStatus update_command(Arguments& arguments);

}  // namespace abide::cli
