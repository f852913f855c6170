#include "trace/formats/formats.h"
#include "trace/formats/json_objects.h"

namespace abide {
namespace {

class JsonParser final : public ObjectsParser {
 public:
  using ObjectsParser::ObjectsParser;

 private:
  void read_object() override {
    const char* begin = json_.position();
    builder_.begin(json_.line());
    json_.add_members();
    builder_.end(json_.since(begin));
  }
};

class Json final : public ObjectsFormat {
 public:
  explicit Json(Wrapping wrapping) : ObjectsFormat({.name = "json", .by_logger = true}, wrapping) {}

  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<JsonParser>(builder, wrapping_);
  }
};

}  // namespace

std::unique_ptr<Format> json_format(std::string_view head) {
  return std::make_unique<Json>(trim(head).starts_with('[') ? Wrapping::Array : Wrapping::None);
}

}  // namespace abide
