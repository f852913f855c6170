// Formats whose records are JSON objects in a row or in an array, on any number of lines.
#pragma once

#include "trace/format.h"
#include "trace/formats/json_cursor.h"

namespace abide {

// What lies around the records.
enum class Wrapping : std::uint8_t {
  None,
  Array,
  Arrays,     // which may lie in an array
  OpenArray,  // the format allows leaving it unclosed
  Member,     // an array in an object, whose start is not part of the body
};

class ObjectsParser : public RecordParser {
 public:
  ObjectsParser(EventBuilder& builder, Wrapping wrapping)
      : builder_(builder), json_(builder), wrapping_(wrapping) {}

  std::uint64_t parse(const Chunk& chunk) final;

 protected:
  // Takes the object at the cursor.
  virtual void read_object() = 0;

  EventBuilder& builder_;
  JsonCursor json_;

 private:
  void read_all(const Chunk& chunk);
  bool may_follow(char last, char next) const;

  Wrapping wrapping_;
};

class ObjectsFormat : public Format {
 public:
  ObjectsFormat(Traits traits, Wrapping wrapping) : Format(std::move(traits)), wrapping_(wrapping) {}

  std::size_t whole_records(std::string_view text) const override;

 protected:
  Wrapping wrapping_;
};

// Where the object that opens at `at` ends, or npos, by counting braces outside strings.
std::size_t object_end(std::string_view text, std::size_t at);
// The length of the whole documents that start the text, where each starts a line. It reads only the last
// lines.
std::size_t whole_documents(std::string_view text);

}  // namespace abide
