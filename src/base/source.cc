#include "base/source.h"

#include <algorithm>

#include "base/text.h"

namespace abide {

Source::Source(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)), line_starts_{0} {
  for (std::uint32_t i = 0; i < text_.size(); ++i) {
    if (text_[i] == '\r' && text_[i + 1] != '\n') text_[i] = '\n';
    if (text_[i] == '\n') line_starts_.push_back(i + 1);
  }
}

Place Source::place(Span span) const {
  const auto next = std::ranges::upper_bound(line_starts_, span.begin);
  const std::uint32_t start = *(next - 1);
  std::string_view line = text().substr(start);
  line = line.substr(0, line.find_first_of("\r\n"));
  const auto line_end = static_cast<std::uint32_t>(start + line.size());
  const std::uint32_t end = std::max(std::min(span.end, line_end), span.begin + 1);
  return {name_, static_cast<std::uint64_t>(next - line_starts_.begin()), span.begin - start + 1,
          end - span.begin, std::string(line)};
}

std::string Source::quote(Span span) const {
  std::string quoted;
  for (const std::string_view line : split(text().substr(span.begin, span.end - span.begin), '\n')) {
    if (trim(line).empty() || trim(line).starts_with('#')) continue;
    if (!quoted.empty()) quoted += ' ';
    quoted += trim(line);
  }
  return quoted;
}

void Source::fail(Span span, std::string message, std::string help) const {
  throw Error(std::move(message), place(span), std::move(help));
}

}  // namespace abide
