// The one kind of user-facing error, and the place that it points at.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <utility>

namespace abide {

// A spot in a spec or a trace. It carries the line's text, so that showing it needs no file.
struct Place {
  std::string file;
  std::uint64_t line = 0;    // from 1; 0 stands for the whole file
  std::uint32_t column = 0;  // in bytes from 1; 0 stands for the whole line
  std::uint32_t width = 0;
  std::string text;

  bool operator==(const Place&) const = default;
};

struct Diagnostic {
  std::string message;
  Place place;
  std::string help;

  bool operator==(const Diagnostic&) const = default;
};

class Error : public std::exception {
 public:
  explicit Error(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}
  explicit Error(std::string message, Place place = {}, std::string help = {})
      : diagnostic_{std::move(message), std::move(place), std::move(help)} {}

  const Diagnostic& diagnostic() const { return diagnostic_; }
  const char* what() const noexcept override { return diagnostic_.message.c_str(); }

 private:
  Diagnostic diagnostic_;
};

}  // namespace abide
