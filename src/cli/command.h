// What the commands share.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "result/result.h"
#include "suite/run.h"

namespace abide::cli {

// Everything that the command line can say. Each command reads its part.
struct Arguments {
  Job job;
  std::string pattern;
  std::string format = "text";
  std::vector<std::string> outputs;
  FailOn fail_on;
};

ExitStatus check_command(Arguments& arguments);
ExitStatus inspect_command(Arguments& arguments);
ExitStatus query_command(Arguments& arguments);

}  // namespace abide::cli
