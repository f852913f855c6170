// A piece of a file that holds whole records, and the events parsed from it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "abide/error.h"
#include "base/arena.h"
#include "base/event.h"

namespace abide {

struct Chunk {
  // Parsers may read this many bytes past the text. The first of them is 0.
  static constexpr std::size_t kPadding = 64;

  std::vector<char> bytes;
  std::size_t start = 0;  // of the text in `bytes`
  std::size_t size = 0;
  std::uint64_t offset = 0;  // in the decompressed content
  bool first = false;
  bool last = false;

  char* data() { return bytes.data() + start; }
  std::string_view text() const { return {bytes.data() + start, size}; }
};

// What a reader has to say of records that give no event, or a poorer one, and how many there were.
using Remarks = std::map<std::string, std::uint64_t>;

// While it is parsed, its lines count from the chunk's start, since earlier chunks may not be parsed yet.
struct Batch {
  Chunk chunk;
  std::vector<Event> events;
  Arena arena;  // for the events' cells, and for text that is not in the chunk as it stands
  std::uint64_t lines = 0;
  std::uint64_t inner_events = 0;   // that are no record of their own
  std::uint64_t events_before = 0;  // known only when it is read again
  Time reached = Time::min();
  Remarks remarks;
  std::uint64_t named_keys_seen = 0;  // a bit for each of the layout's
  std::optional<Diagnostic> malformed;
  bool only_cut_short = false;  // the malformed record ends early, and nothing follows it in the chunk
};

// A record that would be whole if the writer had not been stopped, and that is the last of its chunk.
class CutShort : public Error {
 public:
  using Error::Error;
};

[[noreturn]] inline void malformed(std::string message, bool may_be_cut, std::string help = {}) {
  if (may_be_cut) throw CutShort(std::move(message), {}, std::move(help));
  throw Error(std::move(message), {}, std::move(help));
}

}  // namespace abide
