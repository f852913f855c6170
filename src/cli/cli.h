// The command line.
#pragma once

namespace abide::cli {

// Returns the exit status.
int run(int argc, const char* const* argv);

}  // namespace abide::cli
