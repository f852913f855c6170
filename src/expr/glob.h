// Names with wildcards: `*` is any run of characters and `?` is one. A backslash makes the next one plain.
#pragma once

#include <string>
#include <string_view>

namespace abide {

class Glob {
 public:
  explicit Glob(std::string pattern = "*");

  const std::string& pattern() const { return pattern_; }
  // The pattern without its backslashes.
  const std::string& plain() const { return plain_; }
  bool has_wildcards() const { return has_wildcards_; }
  bool matches_all() const { return pattern_ == "*"; }
  // The pattern must cover the whole text.
  bool matches(std::string_view text) const;

 private:
  std::string pattern_;
  std::string plain_;
  bool has_wildcards_ = false;
};

}  // namespace abide
