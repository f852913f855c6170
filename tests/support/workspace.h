// A temporary folder of files, and the built program to run on them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "suite/run.h"

namespace abide::testing {

struct Ran {
  int status = 0;
  std::string output;  // standard output and error together
};

class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  std::string path(const std::string& name) const { return folder_ / name; }
  // Returns the file's path.
  std::string write(const std::string& name, const std::string& content) const;
  std::string read(const std::string& name) const;
  // A shell command, run in the folder with `abide` on the PATH.
  Ran run(const std::string& command) const;

  Result check(const std::string& spec, const std::string& trace, const TraceOptions& options = {}) const;
  // The values of `e.KEY` over the events of the trace, in the order in which they are judged, with `|`
  // between them. An error is given as "line N: message".
  std::string column(const std::string& key, const std::string& trace,
                     const TraceOptions& options = {}) const;

 private:
  std::filesystem::path folder_;
};

// As `Workspace::column`, and fails the test if that depends on the threads or on the size of chunks.
std::string column(const std::string& key, const std::string& trace, TraceOptions options = {});

// One behavior: each `request` is answered by a `response` with its id within 100 ms.
extern const char* const kAnswered;

}  // namespace abide::testing
