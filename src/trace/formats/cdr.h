// Decodes ROS 2 messages of one type, and adds the fields that are wanted.
#pragma once

#include <string_view>
#include <vector>

#include "io/byte_cursor.h"
#include "trace/formats/key_tree.h"
#include "trace/formats/ros_schema.h"

namespace abide {

class CdrDecoder {
 public:
  CdrDecoder(EventBuilder& builder, std::vector<RosType> types);

  // Throws if the bytes do not fit the type. It does not look at them if no field is wanted.
  void decode(std::string_view payload);

 private:
  void message(const RosType& type, KeyTree* keys, int depth);
  void field(const RosField& field, KeyTree* keys, int depth);
  void element(const RosField& field, KeyTree* keys, int depth);
  void align(std::size_t size);
  std::uint64_t bits(std::size_t size);

  EventBuilder& builder_;
  std::vector<RosType> types_;
  KeyTree keys_;
  bool wanted_ = false;
  ByteCursor in_{{}};
  std::size_t size_ = 0;
  bool little_endian_ = true;
  std::size_t widest_alignment_ = 8;
};

}  // namespace abide
