// A TEST directory: its programs, and its Makefile.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/process.h"

namespace abide::hwut {

struct TestProgram {
  std::string name;
  std::vector<std::string> interpreter;
  bool needs_making = false;
};

// From `top` down, in the order of their paths.
std::vector<std::filesystem::path> find_directories(const std::filesystem::path& top);
// Empty if it is not set.
std::string environment_variable(const std::string& name);

class Directory {
 public:
  explicit Directory(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  const std::string& title() const { return title_; }
  // Throws if the Makefile cannot list its own.
  std::vector<TestProgram> programs() const;
  // Nothing if there is no such target.
  std::optional<Finished> make(const std::string& target) const;
  Command make_command(const std::string& target) const;
  // Likewise, and throws if it fails.
  std::string require(const std::string& target) const;

 private:
  std::vector<std::string> files_matching(const std::string& pattern) const;

  std::filesystem::path path_;
  std::string title_;
  std::vector<std::vector<std::string>> list_;  // the words of each line
};

}  // namespace abide::hwut
