#include "base/source.h"

#include <algorithm>

#include "base/secrets.h"
#include "base/text.h"

namespace abide {

Source::Source(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)), line_starts_{0} {
  for (std::size_t at = text_.find('\r'); at != std::string::npos; at = text_.find('\r', at + 1)) {
    if (text_[at + 1] != '\n') text_[at] = '\n';
  }
  for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1))
    line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
}

std::uint64_t Source::line(std::uint32_t offset) const {
  return static_cast<std::uint64_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

Place Source::place(Span span) const {
  const std::uint64_t number = line(span.begin);
  const std::uint32_t start = line_starts_[number - 1];
  std::string_view line = text().substr(start);
  line = line.substr(0, line.find_first_of("\r\n"));
  const auto line_end = static_cast<std::uint32_t>(start + line.size());
  const std::uint32_t end = std::max(std::min(span.end, line_end), span.begin + 1);
  return {name_, number, span.begin - start + 1, end - span.begin,
          line.contains('(') ? mask_secret_arguments(line) : std::string(line)};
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
