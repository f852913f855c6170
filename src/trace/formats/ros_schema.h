// The type of a ROS 2 message, from the text of its definition and those that it uses.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace abide {

struct RosField {
  enum class Kind : std::uint8_t { Bool, Unsigned, Signed, Float, String, WideString, Message };
  static constexpr std::uint32_t kSingle = 0;
  static constexpr std::uint32_t kSequence = UINT32_MAX;

  std::string name;
  Kind kind = Kind::Bool;
  std::uint32_t size = 0;  // in bytes, or of a Message the index of its type
  std::uint32_t count = kSingle;
};

struct RosType {
  std::vector<RosField> fields;
  bool is_time = false;  // seconds and nanoseconds
};

// The message's own type comes first. Throws if the text is malformed, or lacks a type.
std::vector<RosType> parse_ros_schema(std::string_view name, std::string_view text);

}  // namespace abide
