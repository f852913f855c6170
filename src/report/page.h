// Text for a terminal, written line by line. Whatever came from a spec or a trace is made printable here.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "result/result.h"

namespace abide {

enum class Ink : std::uint8_t { Plain, Bold, Dim, Red, Green, Yellow, Blue };

class Page {
 public:
  explicit Page(bool colour) : colour_(colour) {}

  Page& put(std::string_view text, Ink ink = Ink::Plain);
  // Padded with blanks to `width` characters.
  Page& cell(std::string_view text, std::size_t width, Ink ink = Ink::Plain);
  Page& end_line();
  // Never two in a row, nor one at the top.
  Page& blank_line();

  // A message as a compiler gives it: the cause, the place, the line with carets, and the help.
  void diagnostic(std::string_view severity, Ink ink, const Diagnostic& diagnostic, std::size_t indent = 0);
  // `note` goes beside the carets.
  void place(const Place& place, Ink ink, std::string_view note, std::size_t indent);
  void evidence(std::span<const Evidence> evidence, std::size_t indent);
  // The first row is the head.
  void table(const std::vector<std::vector<std::string>>& rows, std::size_t indent);
  void explanation(const Explanation& explanation, std::size_t indent);
  void help(std::string_view help, std::size_t indent);

  std::string take() { return std::move(text_); }

 private:
  void branch(const Explanation& explanation, const std::string& stem, const std::string& margin);

  bool colour_;
  std::string text_;
};

// The width of printable text, in characters.
std::size_t columns(std::string_view text);
// "run.jsonl", or "run.jsonl [boot 2]".
std::string subject_name(const std::string& subject, const std::optional<std::string>& segment);

}  // namespace abide
