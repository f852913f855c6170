// Users' regular expressions: PCRE2, compiled to machine code, with a limit on backtracking.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace abide {

// An object holds its latest match, so each thread needs its own.
class Regex {
 public:
  struct Group {
    std::string name;
    std::size_t number = 0;
  };

  // `origin` names the option that gave the pattern, for errors.
  Regex(const std::string& pattern, const std::string& origin);
  Regex(Regex&&) noexcept;
  Regex& operator=(Regex&&) noexcept;
  ~Regex();

  const std::vector<Group>& named_groups() const;
  // Throws at the limit, which is never taken for "no match".
  bool search(std::string_view subject, std::size_t from = 0);
  // Of the latest match; 0 is the whole of it. Nothing if the group took no part.
  std::optional<std::string_view> group(std::size_t number) const;

 private:
  struct Compiled;
  std::unique_ptr<Compiled> compiled_;
};

}  // namespace abide
