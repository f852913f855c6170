#include "suite/hwut/directory.h"

#include <fmt/core.h>
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "base/secrets.h"
#include "io/text_file.h"

namespace abide::hwut {
namespace {

namespace fs = std::filesystem;

bool has_makefile(const fs::path& folder) {
  return std::ranges::any_of(std::array{"Makefile", "makefile", "GNUmakefile"},
                             [&](const char* name) { return fs::exists(folder / name); });
}

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

// Nothing if a variable is not set.
std::optional<std::string> expand(std::string line) {
  for (std::size_t at = 0;
       (at = line.find("${", at)) != std::string::npos && line.find('}', at) != std::string::npos;) {
    const std::size_t length = line.find('}', at) + 1 - at;
    const std::string value = environment_variable(line.substr(at + 2, length - 3));
    if (value.empty()) return std::nullopt;
    line.replace(at, length, value);
    at += value.size();
  }
  return line;
}

bool fits(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), FNM_PERIOD) == 0;
}

}  // namespace

std::string environment_variable(const std::string& name) {
  const char* value =
      std::getenv(name.c_str());  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  return value != nullptr ? value : "";
}

std::vector<fs::path> find_directories(const fs::path& top) {
  const std::string given = environment_variable("HWUT_TEST_DIR_NAME");
  const auto holds_tests = [&](const fs::path& folder) {
    return fs::canonical(folder).filename() == (given.empty() ? "TEST" : given) &&
           (fs::exists(folder / "hwut-info.dat") || has_makefile(folder));
  };
  std::vector<fs::path> found;
  if (holds_tests(top)) found.push_back(top);
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(top, fs::directory_options::skip_permission_denied)) {
    if (!entry.is_symlink() && entry.is_directory() && holds_tests(entry.path()))
      found.push_back(entry.path().lexically_normal());
  }
  std::ranges::sort(found);
  return found;
}

Directory::Directory(fs::path path) : path_(std::move(path)) {
  const std::string text = fs::exists(path_ / "hwut-info.dat") ? read_bytes(path_ / "hwut-info.dat") : "";
  int part = 0;
  for (const std::string_view written : split(text, '\n')) {
    const std::string_view line = trim(written);
    if (line.starts_with("---") && line.find_first_not_of('-') == std::string_view::npos) {
      ++part;
    } else if (part == 0 && title_.empty()) {
      title_ = line;
    } else if (const auto expanded = expand(std::string(line));
               part == 1 && expanded && !line.empty() && !line.starts_with('#')) {
      list_.push_back(words_of(*expanded));
    }
  }
}

Command Directory::make_command(const std::string& target) const {
  return {{"env", "LC_MESSAGES=C", "make", "-s", "--no-print-directory", "--", target},
          path_,
          std::chrono::hours(1),
          std::uint64_t{1} << 30};
}

std::optional<Finished> Directory::make(const std::string& target) const {
  if (!has_makefile(path_)) return std::nullopt;
  Finished made = run_program(make_command(target));
  if (made.errors.contains(fmt::format("No rule to make target '{}'.", target))) return std::nullopt;
  return made;
}

std::string Directory::require(const std::string& target) const {
  const std::optional<Finished> made = make(target);
  if (made && !made->succeeded())
    throw Error(fmt::format("`make {}` failed: {}", target, describe(*made, make_command(target))), {path_},
                excerpt(made->errors));
  return made ? made->output : "";
}

std::vector<std::string> Directory::files_matching(const std::string& pattern) const {
  const fs::path above = fs::path(pattern).parent_path();
  std::vector<std::string> names;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_ / above, ignored)) {
    const std::string name = (above / entry.path().filename()).lexically_normal();
    if (entry.is_regular_file() && !name.ends_with('~') &&
        fits(fs::path(pattern).filename(), entry.path().filename()))
      names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

std::vector<TestProgram> Directory::programs() const {
  std::vector<TestProgram> programs;
  const auto add = [&](const TestProgram& program) {
    const auto known = std::ranges::find(programs, program.name, &TestProgram::name);
    if (known == programs.end()) return programs.push_back(program);
    if (known->interpreter.empty()) known->interpreter = program.interpreter;
  };
  for (const std::string& name : words_of(require("hwut-info")))
    add({fs::path(name).lexically_normal(), {}, true});
  std::vector<std::string> excluded;
  bool lists_any = !programs.empty();
  for (const std::vector<std::string>& words : list_) {
    const auto negation = std::ranges::find(words, "--not");
    excluded.insert(excluded.end(), negation + (negation != words.end() ? 1 : 0), words.end());
    if (negation == words.begin()) continue;
    lists_any = true;
    const std::vector<std::string> names = files_matching(negation[-1]);
    for (const std::string& name : names) add({name, {words.begin(), negation - 1}});
    // A test that is listed by name and is not there must not vanish.
    if (names.empty() && negation[-1].find_first_of("*?[") == std::string::npos)
      add({negation[-1], {words.begin(), negation - 1}});
  }
  for (const std::string& name : lists_any ? std::vector<std::string>() : files_matching("*")) {
    if (access((path_ / name).c_str(), X_OK) == 0 && name != "hwut-info.dat" &&
        !lower(name).ends_with("makefile"))
      add({name});
  }
  std::erase_if(programs, [&](const TestProgram& program) {
    return std::ranges::any_of(excluded,
                               [&](const std::string& pattern) { return fits(pattern, program.name); });
  });
  return programs;
}

}  // namespace abide::hwut
