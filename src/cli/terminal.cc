#include "cli/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "base/text.h"
#include "report/report.h"

namespace abide::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kEraseLine = "\r\x1B[K";

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  return value != nullptr ? value : "";
}

bool is_terminal(Stream stream) {
  return isatty(static_cast<int>(stream)) != 0 && environment("TERM") != "dumb";
}

}  // namespace

bool has_colour(Stream stream) { return is_terminal(stream) && environment("NO_COLOR").empty(); }

void write_standard_error(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

void print_error(const Diagnostic& error) {
  write_standard_error(as_text(error, {has_colour(Stream::Error)}));
}

void print_warning(const Diagnostic& warning) {
  write_standard_error(warning_as_text(warning, {has_colour(Stream::Error)}));
}

ProgressBar::ProgressBar()
    : enabled_(is_terminal(Stream::Error)), next_draw_(std::chrono::steady_clock::now() + 500ms) {}

ProgressBar::~ProgressBar() {
  if (drawn_) write_standard_error(kEraseLine);
}

void ProgressBar::update(const Progress& progress) {
  if (!enabled_ || std::chrono::steady_clock::now() < next_draw_) return;
  next_draw_ = std::chrono::steady_clock::now() + 100ms;
  drawn_ = true;
  constexpr std::size_t kWidth = 20;
  std::string bar;
  if (progress.fraction) {
    const std::string done(static_cast<std::size_t>(*progress.fraction * kWidth), '#');
    bar = fmt::format("[{:<{}}] {:3.0f}%  ", done, kWidth, *progress.fraction * 100);
  }
  const std::string file = printable(shorten(std::filesystem::path(progress.file).filename().string(), 24));
  write_standard_error(fmt::format("{}{}{}  {}", kEraseLine, bar, counted(progress.events, "event"), file));
}

}  // namespace abide::cli
