// CAN frames as candump prints them. A frame is named by its id, on its interface.
#include <absl/container/flat_hash_map.h>
#include <fmt/core.h>

#include "trace/formats/can_frame.h"
#include "trace/formats/dbc.h"
#include "trace/formats/formats.h"
#include "trace/formats/lines.h"

namespace abide {
namespace {

// The number is not `id`, since a selector of digits also fits an event with that id.
enum class Part : std::uint8_t { Id, Length, Data, Extended, Remote, Fd, Error, Group, Source, Priority };
constexpr std::array<std::string_view, 10> kParts{"can_id", "length", "data", "extended", "remote",
                                                  "fd",     "error",  "pgn",  "source",   "priority"};

class CandumpParser final : public RecordParser {
 public:
  CandumpParser(EventBuilder& builder, const CanDatabase& database)
      : builder_(builder), database_(database), time_(builder.find("time")) {
    for (std::size_t part = 0; part < kParts.size(); ++part) {
      if (const Key* key = builder.find(kParts[part])) parts_.emplace_back(static_cast<Part>(part), key);
    }
    for (std::size_t i = 0; i < (builder.wants_every_key() ? 1 : frame_.bytes.size()); ++i) {
      if (const Key* key = builder.find(fmt::format("data.{}", i))) bytes_.emplace_back(i, key);
    }
  }

  std::uint64_t parse(const Chunk& chunk) override {
    return for_each_line(chunk.text(), [&](const Line& line) {
      builder_.begin(line.number);
      const std::string_view record = trim(without_colours(trim_record(line), builder_.arena()));
      if (record.empty()) return;
      if (parse_can_frame(record, frame_)) return write(record, line.terminated());
      if (record.starts_with("DROPCOUNT:"))
        return builder_.remark("places at which candump says that it dropped frames");
      // With -e, indented lines explain an error frame. Old versions start with a banner.
      if (line.text.starts_with('\t') || record.starts_with("interface = ")) return;
      malformed("this line is not a CAN frame", !line.terminated(),
                "candump writes `(1700000000.000000) can0 123#DEADBEEF` or `can0 123 [4] DE AD BE EF`");
    });
  }

 private:
  struct WantedSignal {
    std::size_t index = 0;
    const Key* value = nullptr;
    const Key* label = nullptr;
  };
  struct Decoding {
    const CanMessage* message = nullptr;
    const Key* name = nullptr;
    std::vector<WantedSignal> signals;
  };

  Value data_as_text() {
    const std::span<const std::uint8_t> data = frame_.data();
    char* const text = static_cast<char*>(builder_.arena().allocate(2 * data.size()));
    for (std::size_t i = 0; i < 2 * data.size(); ++i)
      text[i] = "0123456789ABCDEF"[(data[i / 2] >> (i % 2 == 0 ? 4 : 0)) & 15];
    return Value::text({text, 2 * data.size()});
  }

  Value value_of(Part part) {
    switch (part) {
      case Part::Id: return Value::integer(frame_.id);
      case Part::Length: return Value::integer(frame_.length);
      case Part::Data: return data_as_text();
      case Part::Extended: return Value::boolean(frame_.extended);
      case Part::Remote: return Value::boolean(frame_.remote);
      case Part::Fd: return Value::boolean(frame_.fd);
      case Part::Error: return Value::boolean(frame_.error);
      default: break;
    }
    if (!frame_.extended) return {};
    if (part == Part::Group) return Value::integer(parameter_group(frame_.id));
    return Value::integer(part == Part::Source ? frame_.id & 0xFF : frame_.id >> 26);
  }

  const Decoding& decoding() {
    const std::uint32_t id = frame_.id | (frame_.extended ? kExtendedId : 0);
    if (const auto known = decodings_.find(id); known != decodings_.end()) return known->second;
    const CanMessage* message = database_.find(id);
    if (message == nullptr) return undecoded_;
    Decoding& made = decodings_[id] = {message, builder_.find("message")};
    for (std::size_t i = 0; i < message->signals.size(); ++i) {
      const CanSignal& signal = message->signals[i];
      const WantedSignal wanted{i, builder_.find(signal.name),
                                signal.labels.empty() ? nullptr : builder_.find(signal.name + ".label")};
      if (wanted.value != nullptr || wanted.label != nullptr) made.signals.push_back(wanted);
    }
    return made;
  }

  void add_signals(const Decoding& decoded) {
    if (decoded.name != nullptr) builder_.add(*decoded.name, decoded.message->name);
    for (const auto& [index, value, label] : decoded.signals) {
      const CanSignal& signal = decoded.message->signals[index];
      const auto raw = decoded.message->raw(index, frame_.data());
      if (!raw) continue;
      if (value != nullptr) builder_.add(*value, signal.scaled(*raw));
      const auto named = label != nullptr ? signal.labels.find(*raw) : signal.labels.end();
      if (named != signal.labels.end()) builder_.add(*label, named->second);
    }
  }

  void write(std::string_view record, bool terminated) {
    if (time_ != nullptr && !frame_.time.empty()) builder_.add(*time_, frame_.time);
    for (const auto& [part, key] : parts_) {
      if (const Value value = value_of(part); value.defined()) builder_.add(*key, value);
    }
    for (const auto& [index, key] : bytes_) {
      if (index < frame_.data().size()) builder_.add(*key, Value::integer(frame_.bytes[index]));
    }
    if (!frame_.error) add_signals(decoding());
    builder_.end_as(Time::min(), frame_.id_digits, frame_.interface, record, terminated);
  }

  EventBuilder& builder_;
  const CanDatabase& database_;
  const Key* time_;
  std::vector<std::pair<Part, const Key*>> parts_;
  std::vector<std::pair<std::size_t, const Key*>> bytes_;
  absl::flat_hash_map<std::uint32_t, Decoding> decodings_;
  Decoding undecoded_;
  CanFrame frame_{};
};

class Candump final : public Format {
 public:
  explicit Candump(const TraceOptions& options)
      : Format({.name = "candump",
                .own_roles = OwnRoles{"time", "the id in hex", "the interface"},
                .time_unit = std::chrono::seconds(1)}),
        database_(options.dbc_files) {}

  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<CandumpParser>(builder, database_);
  }

 private:
  CanDatabase database_;
};

}  // namespace

std::unique_ptr<Format> candump_format(const TraceOptions& options) {
  return std::make_unique<Candump>(options);
}

}  // namespace abide
