#include "report/page.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace abide {
namespace {

// Of a longer line, only the part around the carets is shown.
constexpr std::size_t kLineBytes = 200;

}  // namespace

std::size_t columns(std::string_view text) {
  const std::string shown = printable(text);
  return shown.size() - static_cast<std::size_t>(std::ranges::count_if(shown, is_continuation_byte));
}

std::string subject_name(const std::string& subject, const std::optional<std::string>& segment) {
  return segment ? fmt::format("{} [{}]", subject, *segment) : subject;
}

Page& Page::put(std::string_view text, Ink ink) {
  constexpr std::array<std::string_view, 7> kCodes{"", "1", "2", "1;31", "1;32", "1;33", "1;34"};
  const bool inked = colour_ && ink != Ink::Plain && !text.empty();
  if (inked) text_.append("\x1B[").append(kCodes[static_cast<std::size_t>(ink)]).append("m");
  text_ += printable(text);
  if (inked) text_ += "\x1B[0m";
  return *this;
}

Page& Page::cell(std::string_view text, std::size_t width, Ink ink) {
  put(text, ink);
  text_.append(width - std::min(width, columns(text)), ' ');
  return *this;
}

Page& Page::end_line() {
  text_.erase(text_.find_last_not_of(' ') + 1);
  text_ += '\n';
  return *this;
}

Page& Page::blank_line() { return text_.empty() || text_.ends_with("\n\n") ? *this : end_line(); }

void Page::diagnostic(std::string_view severity, Ink ink, const Diagnostic& diagnostic, std::size_t indent) {
  cell("", indent).put(severity, ink).put(": ").put(diagnostic.message, Ink::Bold).end_line();
  place(diagnostic.place, ink, "", indent);
  help(diagnostic.help, indent);
}

void Page::place(const Place& place, Ink ink, std::string_view note, std::size_t indent) {
  if (place.file.empty()) return;
  const std::string column = place.column > 0 ? fmt::format(":{}", place.column) : "";
  cell("", indent).put("  --> ", Ink::Blue).put(location(place.file, place.line) + column).end_line();
  if (place.text.empty()) return;
  const std::string_view line = place.text;
  const std::size_t caret = std::min<std::size_t>(std::max(place.column, 1U) - 1, line.size());
  std::size_t first = std::min(caret, line.find_first_not_of(" \t"));
  const bool cut = caret - first > kLineBytes / 2;
  if (cut) first = caret - (kLineBytes / 4);
  while (first < caret && is_continuation_byte(line[first])) ++first;
  const std::string shown = shorten(line.substr(first), kLineBytes);
  const std::string margin = fmt::format("{:>5} | ", place.line);
  cell("", indent).put(margin, Ink::Blue).put(cut ? "..." : "").put(shown).end_line();
  if (place.column == 0) return;
  const std::size_t carets =
      std::max<std::size_t>(1, columns(std::string_view(shown).substr(caret - first, place.width)));
  cell("", indent + margin.size() - 2)
      .put("| ", Ink::Blue)
      .cell("", columns(line.substr(first, caret - first)) + (cut ? 3 : 0));
  put(std::string(carets, '^'), ink).put(note.empty() ? "" : " ").put(note, ink).end_line();
}

void Page::evidence(std::span<const Evidence> evidence, std::size_t indent) {
  std::size_t roles = 0;
  std::size_t places = 0;
  for (const Evidence& item : evidence) {
    roles = std::max(roles, columns(shorten(item.role, 24)));
    places = std::max(places, columns(location(item)));
  }
  for (const Evidence& item : evidence) {
    cell("", indent)
        .cell(shorten(item.role, 24), roles + 2, Ink::Bold)
        .cell(location(item), places + 2, Ink::Blue);
    put(shorten(item.text, kLineBytes)).end_line();
  }
}

void Page::table(const std::vector<std::vector<std::string>>& rows, std::size_t indent) {
  std::vector<std::size_t> widths(rows[0].size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], columns(row[i]));
  }
  for (const auto& row : rows) {
    cell("", indent);
    for (std::size_t i = 0; i < row.size(); ++i)
      cell(row[i], widths[i] + 3, &row == rows.data() ? Ink::Bold : Ink::Plain);
    end_line();
  }
}

void Page::explanation(const Explanation& explanation, std::size_t indent) {
  branch(explanation, std::string(indent, ' '), std::string(indent, ' '));
}

void Page::branch(const Explanation& explanation, const std::string& stem, const std::string& margin) {
  put(stem, Ink::Dim).put(explanation.text);
  if (!explanation.file.empty()) put("  ").put(location(explanation.file, explanation.line), Ink::Blue);
  end_line();
  for (const Explanation& reason : explanation.because) {
    const bool last = &reason == &explanation.because.back();
    branch(reason, margin + (last ? "└─ " : "├─ "), margin + (last ? "   " : "│  "));
  }
}

void Page::help(std::string_view help, std::size_t indent) {
  if (!help.empty()) cell("", indent).put("  help", Ink::Green).put(": ").put(help).end_line();
}

}  // namespace abide
