// Which of a record's keys hold its time, its name and its timeline.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "trace/clock.h"
#include "trace/options.h"
#include "trace/traits.h"

namespace abide {

// The values that each key has in the first records.
struct Sample : std::map<std::string, std::vector<std::string>, std::less<>> {
  std::optional<Time> own_time;  // the first, if the format itself gives times
};

struct Extract {
  std::string field;
  std::string pattern;
};

// A key that an option names, and that some record must therefore have.
struct NamedKey {
  std::string key;
  std::string option;
};

// Each list is in order of preference: a record takes the first key that it has.
struct Layout {
  std::vector<std::string> time;
  bool time_is_joined = false;  // then a record takes all of `time`, joined by blanks
  bool time_is_sure = false;    // then a first key that holds no time is an error
  bool time_is_named = false;   // by an option, which comes before the format's own times
  std::vector<std::string> name;
  std::vector<std::string> timeline;
  std::string default_timeline;
  std::vector<Extract> extracts;
  std::string segment_at;
  std::vector<NamedKey> named_keys;
  std::optional<Clock> clock;
};

// The layout by which a sample is read: no key has a role yet.
Layout plain_layout(const TraceOptions& options);
Layout choose_layout(const TraceOptions& options, const Sample& sample, const Traits& traits, Time written);
// Whether a column of this name is taken as the time, the name or the timeline.
bool is_role_key(std::string_view key, const TraceOptions& options);

}  // namespace abide
