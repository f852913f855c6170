#include "trace/formats/json_index.h"

#include <simdjson.h>

#include <new>

namespace abide {

struct JsonIndex::Kernel {
  simdjson::dom::parser parser;
};

JsonIndex::JsonIndex() : kernel_(std::make_unique<Kernel>()) {}
JsonIndex::~JsonIndex() = default;

JsonIndex::Fault JsonIndex::build(std::string_view text) {
  simdjson::dom::parser& parser = kernel_->parser;
  if (text.empty()) return Fault::Empty;
  if (parser.capacity() < text.size() &&
      parser.allocate(text.size() + (text.size() / 2) + 1024) != simdjson::SUCCESS) {
    throw std::bad_alloc();
  }
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  switch (parser.implementation->stage1(bytes, text.size(), simdjson::stage1_mode::regular)) {
    case simdjson::SUCCESS: return Fault::None;
    case simdjson::EMPTY: return Fault::Empty;
    case simdjson::UNCLOSED_STRING: return Fault::OpenString;
    case simdjson::UTF8_ERROR: return Fault::NotUtf8;
    default: return Fault::ControlCharacter;
  }
}

const std::uint32_t* JsonIndex::tokens() const {
  return kernel_->parser.implementation->structural_indexes.get();
}

}  // namespace abide
