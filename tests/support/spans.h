// Spans written in a few words, as OTLP.
#pragma once

#include <string>

namespace abide::testing {

// Spans such as `call,id=2,parent=1,from=5,to=9`, with times in ms. `trace` is 1 and `service` is `s` unless
// given. `link=ID` is a link, `at=7` an inner event named `note`, and any other pair an attribute. Each span
// is a line.
std::string otlp(const std::string& spans);

}  // namespace abide::testing
