// Running another program, with limits on its time and its output.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/time.h"

namespace abide {

// No shell is involved. The program has no input.
struct Command {
  std::vector<std::string> words;
  std::string folder;
  std::optional<Duration> time_limit;
  std::uint64_t output_limit = 0;
};

struct Finished {
  enum class Cause : std::uint8_t { Exited, Signalled, TimedOut, Flooded, NotStarted };

  Cause cause = Cause::Exited;
  int code = 0;  // its exit status, the signal, or errno
  std::string output;
  std::string errors;  // the end of its standard error

  bool succeeded() const { return cause == Cause::Exited && code == 0; }
};

// The program is stopped with all that it started when it passes a limit, or when abide is interrupted.
Finished run_program(const Command& command);
// "it was killed by the signal SIGSEGV".
std::string describe(const Finished& finished, const Command& command);

}  // namespace abide
