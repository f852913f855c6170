// Random specs and traces over a few names and values, so that most patterns have matches.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "trace/options.h"

namespace abide::naive {

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  // In MemoryTrace's notation.
  std::string trace(Order order, int length);
  std::string behavior();
  std::string query() { return pattern(false); }

 private:
  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  bool chance(int percent) { return below(100) < percent; }
  std::string one_of(const std::vector<std::string>& choices) {
    return choices[static_cast<std::size_t>(below(static_cast<int>(choices.size())))];
  }
  std::string comparison(const std::string& subject);
  std::string selector(bool labelled);
  std::string link(bool to_labels);
  std::string chain(bool from_label, int links, bool to_labels = true);
  std::string scoped_chain(bool from_label);
  std::string pattern(bool from_label);
  std::string trigger();

  std::mt19937 random_;
  std::vector<std::string> labels_;
  int declared_ = 0;
};

}  // namespace abide::naive
