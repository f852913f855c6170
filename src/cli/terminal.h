// Colour, errors and the progress bar, which depend on whether a person is watching.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

#include "suite/run.h"

namespace abide::cli {

enum class Stream : std::uint8_t { Output = 1, Error = 2 };

bool has_colour(Stream stream);
void write_standard_error(std::string_view text);
void print_error(const Diagnostic& error);
void print_warning(const Diagnostic& warning);

// Appears on a terminal once a run has taken half a second, and is erased at its end.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void update(const Progress& progress);

 private:
  bool enabled_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

template <class Run>
auto with_progress(Job& job, Run run) {
  ProgressBar bar;
  job.progress = [&bar](const Progress& progress) { bar.update(progress); };
  auto result = run();
  job.progress = nullptr;
  return result;
}

}  // namespace abide::cli
