// The text of a spec, and the way from a range of its bytes to a line and column.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "abide/error.h"

namespace abide {

struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

class Source {
 public:
  Source(std::string name, std::string text);

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }
  // From 1.
  std::uint64_t line(std::uint32_t offset) const;
  Place place(Span span) const;
  // The span's text on one line, for use inside a message.
  std::string quote(Span span) const;
  [[noreturn]] void fail(Span span, std::string message, std::string help = {}) const;

 private:
  std::string name_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
};

}  // namespace abide
