#include "expr/glob.h"

#include "base/text.h"

namespace abide {
namespace {

std::size_t next_character(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && is_continuation_byte(text[at]);) ++at;
  return at;
}

}  // namespace

Glob::Glob(std::string pattern) : pattern_(std::move(pattern)) {
  for (std::size_t i = 0; i < pattern_.size(); ++i) {
    has_wildcards_ = has_wildcards_ || pattern_[i] == '*' || pattern_[i] == '?';
    if (pattern_[i] == '\\') ++i;
    plain_ += pattern_[i];
  }
}

// Only the latest `*` ever needs to take more, so the cost is at most pattern times text.
bool Glob::matches(std::string_view text) const {
  if (!has_wildcards_) return text == plain_;
  std::size_t p = 0;
  std::size_t t = 0;
  std::size_t after_star = 0;
  std::size_t star_end = 0;
  while (t < text.size()) {
    const bool more = p < pattern_.size();
    const std::size_t escape = more && pattern_[p] == '\\' ? 1 : 0;
    if (more && pattern_[p] == '*') {
      after_star = ++p;
      star_end = t;
      if (p == pattern_.size()) return true;
    } else if (more && pattern_[p] == '?') {
      ++p;
      t = next_character(text, t);
    } else if (more && pattern_[p + escape] == text[t]) {
      p += 1 + escape;
      ++t;
    } else if (after_star != 0) {
      p = after_star;
      t = star_end = next_character(text, star_end);
    } else {
      return false;
    }
  }
  return pattern_.find_first_not_of('*', p) == std::string::npos;
}

}  // namespace abide
