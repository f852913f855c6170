#include "suite/hwut/info.h"

#include <fmt/core.h>

#include <algorithm>

#include "abide/error.h"
#include "base/digits.h"

namespace abide::hwut {
namespace {

std::vector<std::string> comma_list(std::string_view text) {
  std::vector<std::string> items;
  for (const std::string_view item : split(text, ',')) {
    if (!trim(item).empty()) items.emplace_back(trim(item));
  }
  return items;
}

// At each `;` that has no backslash before it.
std::vector<std::string> split_options(std::string_view text) {
  std::vector<std::string> options(1);
  for (const char c : text) {
    if (c != ';') {
      options.back() += c;
    } else if (options.back().ends_with('\\')) {
      options.back().back() = ';';
    } else {
      options.emplace_back();
    }
  }
  return options;
}

bool apply_switch(std::string_view keyword, Info& info) {
  Tolerance& tolerance = info.tolerance;
  const std::map<std::string_view, std::vector<bool*>> turned_off{
      {"NO-SHRINK", {&tolerance.blanks, &tolerance.empty_lines}},
      {"NO-SHRINK-SPACE", {&tolerance.blanks}},
      {"NO-SHRINK-SPACES", {&tolerance.blanks}},
      {"NO-SHRINK-EL", {&tolerance.empty_lines}},
      {"NO-BACKSLASH-IS-SLASH", {&tolerance.slashes}},
      {"NO-POTPOURRI", {&tolerance.potpourri}},
      {"NO-TIME-OUT", {&info.has_time_limit}}};
  if (keyword == "SAME") info.same = true;
  if (keyword == "NO-ANALOGY") tolerance.analogy_open.clear();
  const auto found = turned_off.find(keyword);
  if (found == turned_off.end()) return keyword == "SAME" || keyword == "NO-ANALOGY";
  for (bool* setting : found->second) *setting = false;
  return true;
}

void apply_option(std::string_view option, Info& info) {
  const std::string_view keyword = option.substr(0, option.find_first_of(":( \t\r\n"));
  const std::string_view value = option.contains(':') ? trim(option.substr(option.find(':') + 1)) : "";
  const std::vector<std::string> items = comma_list(value);
  const auto add_to = [&](std::vector<std::string>& list) {
    list.insert(list.end(), items.begin(), items.end());
  };
  if (keyword == "CHOICES" || keyword == "LOGIC") {
    add_to(keyword == "LOGIC" ? info.logic : info.choices);
  } else if (keyword == "HAPPY") {
    info.tolerance.happy.emplace_back(value);
  } else if (keyword == "ANALOGY") {
    if (items.size() != 2)
      throw Error("ANALOGY takes an opening and a closing marker, with a comma between them");
    info.tolerance.analogy_open = items[0];
    info.tolerance.analogy_close = items[1];
  } else if (keyword == "EXTRA_FILES") {
    const std::string_view head = trim(option.substr(keyword.size(), option.find(':') - keyword.size()));
    add_to(info.extra_files[head.size() > 2 ? std::string(trim(head.substr(1, head.size() - 2))) : ""]);
  } else if (keyword == "SIZE-LIMIT") {
    info.size_limit = parse_size(value);
    if (!info.size_limit)
      throw Error(fmt::format("SIZE-LIMIT takes a size such as `5 MB`, and got `{}`", value));
  } else if (!apply_switch(keyword, info)) {
    info.unknown.emplace_back(keyword);
  }
}

}  // namespace

Info parse_info(std::string_view answer) {
  answer = trim(answer);
  const std::size_t title_end = std::min(answer.find_first_of(";\n"), answer.size());
  Info info{.title = std::string(trim(answer.substr(0, title_end)))};
  for (const std::string& option : split_options(answer.substr(title_end))) {
    if (!trim(option).empty()) apply_option(trim(option), info);
  }
  return info;
}

std::optional<std::uint64_t> parse_size(std::string_view text) {
  const std::string_view digits = leading_digits(trim(text));
  const std::map<std::string, int> shifts{{"", 0},    {"b", 0},    {"kb", 10}, {"kib", 10},
                                          {"mb", 20}, {"mib", 20}, {"gb", 30}, {"gib", 30}};
  const auto shift = shifts.find(lower(trim(trim(text).substr(digits.size()))));
  if (digits.empty() || digits.size() > 10 || shift == shifts.end()) return std::nullopt;
  return parse_digits(digits) << shift->second;
}

std::string output_stem(const std::string& program, const std::string& choice) {
  return program.substr(program.rfind('/') + 1) + (choice.empty() ? "" : "--") + as_file_name(choice);
}

std::string as_file_name(const std::string& text) {
  const std::map<char, std::string_view> words{{'/', "slash"},      {'\\', "backslash"}, {':', "colon"},
                                               {'#', "hash"},       {';', "semi-colon"}, {' ', "space"},
                                               {'\t', "tabulator"}, {'\n', "newline"},   {'\r', "retour"}};
  std::string stem;
  for (const char c : text) {
    if (words.contains(c)) {
      stem += fmt::format("-{}-", words.at(c));
    } else {
      stem += is_letter(c) || is_digit(c) || std::string_view("._-").contains(c)
                  ? std::string(1, c)
                  : fmt::format("0x{:X}", static_cast<unsigned char>(c));
    }
  }
  return stem;
}

}  // namespace abide::hwut
