// OTLP as protobuf: one message, or many that each have their length before them.
#include <absl/strings/escaping.h>

#include <algorithm>
#include <protozero/pbf_reader.hpp>

#include "io/decompress.h"
#include "trace/formats/formats.h"
#include "trace/formats/otlp_reader.h"

namespace abide {
namespace otlp {
namespace {

using protozero::pbf_reader;
using Wire = protozero::pbf_wire_type;

// What is wrong at the field that was begun last.
struct Rejected {
  std::string_view wanted;
};

class ProtobufSource {
 public:
  using Mark = pbf_reader;

  explicit ProtobufSource(EventBuilder& builder) : builder_(builder) {}

  const char* position() const { return position_; }

  template <class Visit>
  void read_bytes(std::string_view bytes, Message message, const Visit& visit) {
    pbf_reader fields(bytes.data(), bytes.size());
    pbf_reader* const outer = at_;
    while (next(fields)) {
      at_ = &fields;
      if (std::ranges::find(message, fields.tag(), &Field::number) == message.end()) {
        fields.skip();
      } else {
        visit(fields.tag());
      }
    }
    at_ = outer;
  }
  template <class Visit>
  void read(Message message, const Visit& visit) {
    read_bytes(text(), message, visit);
  }

  // A span and a metric start with bytes, and of the two only a span has times.
  Signal signal() {
    bool starts_with_bytes = false;
    for (pbf_reader fields = pbf_reader(expect(Wire::length_delimited)).get_message(); next(fields);
         fields.skip()) {
      starts_with_bytes =
          starts_with_bytes || fields.tag_and_type() == protozero::tag_and_type(1U, Wire::length_delimited);
      if (fields.wire_type() == Wire::fixed64)
        return fields.tag() == span::Start || fields.tag() == span::End ? Signal::Span : Signal::Log;
      if (starts_with_bytes && fields.tag() == span::Kind) return Signal::Span;
    }
    return starts_with_bytes ? Signal::Metric : Signal::Log;
  }
  static std::uint64_t line() { return 0; }
  void skip() { at_->skip(); }
  Mark put_off() {
    const Mark here = *at_;
    skip();
    return here;
  }
  template <class Read>
  void revisit(Mark mark, const Read& read) {
    pbf_reader* const outer = std::exchange(at_, &mark);
    read();
    at_ = outer;
  }
  [[noreturn]] static void reject(std::string_view wanted) { throw Rejected{wanted}; }

  std::string_view text() {
    const protozero::data_view view = expect(Wire::length_delimited).get_view();
    return {view.data(), view.size()};
  }
  TraceId trace_id() { return id(16); }
  SpanId span_id() { return id(8).second; }
  Duration nanoseconds() {
    const std::int64_t count = expect(Wire::fixed64).get_sfixed64();
    if (count < 0) reject("a time before the year 2262");
    return Duration(count);
  }
  std::uint64_t severity() { return expect(Wire::varint).get_uint64(); }
  std::size_t choice(std::span<const std::string_view> names) {
    const std::uint64_t number = severity();
    return number < names.size() ? number : 0;
  }
  Value scalar(std::uint32_t field) {
    if (field == any_value::Bool) return Value::boolean(severity() != 0);
    if (field == any_value::Int) return Value::integer(expect(Wire::varint).get_int64());
    if (field == any_value::Double) return Value::real(expect(Wire::fixed64).get_double());
    const std::string_view bytes = text();
    return Value::untyped(builder_.arena().copy(absl::Base64Escape({bytes.data(), bytes.size()})));
  }

 private:
  bool next(pbf_reader& fields) {
    if (fields) position_ = fields.data().data();
    return fields.next();
  }
  pbf_reader& expect(Wire type) const {
    if (at_->wire_type() != type) reject("a field of another type");
    return *at_;
  }
  TraceId id(std::size_t most) {
    const std::string_view bytes = text();
    if (bytes.size() > most) reject("a shorter id");
    return id_from_bytes(bytes);
  }

  EventBuilder& builder_;
  pbf_reader* at_ = nullptr;
  const char* position_ = nullptr;
};

// A lone message is a list of resources, so those are its frames.
enum class Framing : std::uint8_t { Resources, FourBytes, Varint };

struct Frame {
  std::size_t header = 0;
  std::uint64_t size = 0;

  bool fits(std::string_view text) const { return header > 0 && size <= text.size() - header; }
};

// Its header is 0 if the text ends before that does.
Frame frame_at(std::string_view text, Framing framing) {
  if (framing == Framing::FourBytes)
    return text.size() >= 4 ? Frame{4, std::byteswap(load_word<std::uint32_t>(text.data()))} : Frame{};
  const char* at = text.data() + (framing == Framing::Resources && !text.empty() ? 1 : 0);
  try {
    const std::uint64_t size = protozero::decode_varint(&at, text.end());
    return {static_cast<std::size_t>(at - text.data()), size};
  } catch (const protozero::exception&) {
    return {};
  }
}

class ProtobufParser final : public RecordParser {
 public:
  ProtobufParser(EventBuilder& builder, Framing framing)
      : builder_(builder), source_(builder), reader_(source_, builder), framing_(framing) {}

  std::uint64_t parse(const Chunk& chunk) override {
    for (std::string_view rest = chunk.text(); !rest.empty();) {
      const std::uint64_t offset = chunk.offset + chunk.size - rest.size();
      const Frame frame = frame_at(rest, framing_);
      if (rest.find_first_not_of('\0') == std::string_view::npos)
        throw CutShort(fmt::format("only zeros follow byte {}", offset));
      if (framing_ == Framing::Resources && rest[0] != '\x0A')
        throw corrupt(offset, "expected the data of a resource");
      if (!frame.fits(rest)) throw CutShort(fmt::format("the message at byte {} ends early", offset));
      const std::size_t start = framing_ == Framing::Resources ? 0 : frame.header;
      read_message(rest.substr(start, frame.header + frame.size - start), offset + start);
      rest.remove_prefix(frame.header + frame.size);
    }
    return 0;
  }

 private:
  static Error corrupt(std::uint64_t offset, std::string_view cause) {
    return Error(fmt::format("the protobuf data is corrupt at byte {}: {}", offset, cause));
  }

  // The collector's file exporter compresses each message on its own, also one of JSON.
  void read_message(std::string_view bytes, std::uint64_t offset) {
    const bool packed = is_compressed(bytes);
    try {
      if (packed) bytes = decompress_whole(bytes, 0, builder_.arena());
      if (bytes.starts_with("{\""))
        throw Error("this is JSON in frames; have the collector write `format: proto`, or no compression");
      source_.read_bytes(bytes, kList, [&](std::uint32_t) { reader_.read_resource_data(); });
    } catch (const Rejected& rejected) {
      throw corrupt(offset + (packed ? 0 : source_.position() - bytes.data()),
                    fmt::format("expected {}", rejected.wanted));
    } catch (const protozero::exception&) {
      throw corrupt(offset + (packed ? 0 : source_.position() - bytes.data()),
                    "this is no field, or it overruns its message");
    } catch (const Error& error) {
      throw corrupt(offset, error.what());
    }
  }

  EventBuilder& builder_;
  ProtobufSource source_;
  Reader<ProtobufSource> reader_;
  Framing framing_;
};

class Protobuf final : public Format {
 public:
  Protobuf(Traits traits, Framing framing) : Format(std::move(traits)), framing_(framing) {}

  std::size_t whole_records(std::string_view text) const override {
    std::string_view rest = text;
    for (Frame frame; (frame = frame_at(rest, framing_)).fits(rest);)
      rest.remove_prefix(frame.header + frame.size);
    return text.size() - rest.size();
  }
  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<ProtobufParser>(builder, framing_);
  }

 private:
  Framing framing_;
};

// Whether the bytes start a list of resources: one that holds either a resource and then a scope, or a scope.
bool starts_message(std::string_view bytes, std::uint64_t size) {
  const Frame data = frame_at(bytes, Framing::Resources);
  if (!bytes.starts_with('\x0A') || data.header == 0 || data.size + data.header > size) return false;
  std::string_view inside = bytes.substr(data.header);
  if (inside.starts_with('\x0A')) {
    const Frame resource = frame_at(inside, Framing::Resources);
    if (!resource.fits(inside) || resource.header + resource.size >= data.size) return false;
    inside.remove_prefix(resource.header + resource.size);
  }
  return inside.starts_with('\x12') || inside.starts_with("\xC2\x3E");
}

std::optional<Framing> find_framing(std::string_view head) {
  if (starts_message(head, UINT32_MAX)) return Framing::Resources;
  for (const Framing framing : {Framing::FourBytes, Framing::Varint}) {
    const Frame frame = frame_at(head, framing);
    const std::string_view message = head.substr(frame.header);
    if (frame.header > 0 &&
        (starts_message(message, frame.size) || (framing == Framing::FourBytes && is_compressed(message))))
      return framing;
  }
  return std::nullopt;
}

}  // namespace
}  // namespace otlp

std::unique_ptr<Format> otlp_protobuf_format(std::string_view head) {
  const auto framing = otlp::find_framing(head);
  if (!framing) return nullptr;
  Traits traits = span_traits("otlp");
  traits.binary = true;
  return std::make_unique<otlp::Protobuf>(std::move(traits), *framing);
}

}  // namespace abide
