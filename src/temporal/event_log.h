// The log of events, `print` lines and failures, in HWUT's layout.
#pragma once

#include <string>

#include "temporal/world.h"

namespace abide::temporal {

class EventLog {
 public:
  EventLog(const World& world, const Fields& fields, const TraceFacts& trace);

  // The event in hand.
  void add_event();
  void add_print(const std::string& text) { add_timed("<< " + text + " >>"); }
  void add_failure(const Site& check);
  std::string take() { return std::move(text_); }

 private:
  std::vector<Argument> traced_arguments() const;
  void add_timed(const std::string& text);
  void add_line(std::string_view line);

  const World& world_;
  const Fields& fields_;
  const TraceFacts& trace_;
  std::string text_;
};

}  // namespace abide::temporal
