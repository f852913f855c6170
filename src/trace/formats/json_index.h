// Where the tokens of a JSON text start: the first of simdjson's two stages.
//
// That stage checks UTF-8 and quotes at several gigabytes a second. The second one builds a tree of every
// value, which on long log lines takes longer than the rest of a check, so JsonWalker takes its place.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

namespace abide {

class JsonIndex {
 public:
  enum class Fault : std::uint8_t { None, Empty, OpenString, ControlCharacter, NotUtf8 };

  JsonIndex();
  ~JsonIndex();

  Fault build(std::string_view text);
  // Offsets into the text. The last two are its length.
  const std::uint32_t* tokens() const;

 private:
  struct Kernel;
  std::unique_ptr<Kernel> kernel_;
};

}  // namespace abide
