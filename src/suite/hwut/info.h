// A test program's answer to `--hwut-info`.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace abide::hwut {

// What may differ between an output and its GOOD file.
struct Tolerance {
  bool blanks = true;
  bool empty_lines = true;
  bool slashes = true;
  bool potpourri = true;
  std::string analogy_open = "((";  // empty if there are none
  std::string analogy_close = "))";
  std::vector<std::string> happy;
};

struct Info {
  std::string title;
  std::vector<std::string> choices;
  bool same = false;
  std::vector<std::string> logic;
  Tolerance tolerance;
  std::map<std::string, std::vector<std::string>> extra_files;  // by choice; those under "" are for all
  bool has_time_limit = true;
  std::optional<std::uint64_t> size_limit;
  std::vector<std::string> unknown;  // keywords
};

Info parse_info(std::string_view answer);
// "5 MB", or a number of bytes.
std::optional<std::uint64_t> parse_size(std::string_view text);
// With whatever a file's name should not hold spelled out.
std::string as_file_name(const std::string& text);
// The name of the output of a choice, without `.txt`.
std::string output_stem(const std::string& program, const std::string& choice);

}  // namespace abide::hwut
