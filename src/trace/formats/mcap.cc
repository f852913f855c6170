// MCAP's records and chunks. The file is read from its start, so it needs no summary and may be a pipe.
#include <fmt/core.h>
#include <zlib.h>

#include "io/decompress.h"
#include "trace/formats/formats.h"
#include "trace/formats/mcap_channels.h"

namespace abide {
namespace {

enum class Opcode : std::uint8_t { Footer = 2, Schema, Channel, Message, Chunk };
constexpr std::size_t kHeaderBytes = 9;

// With its opcode and length, or 0 if the text does not hold all of it.
std::size_t record_size(std::string_view text) {
  if (text.starts_with(kMcapMagic)) return kMcapMagic.size();
  if (text.size() < kHeaderBytes || text[0] == '\0') return 0;
  const std::uint64_t size = load_word(text.data() + 1);
  return size <= text.size() - kHeaderBytes ? kHeaderBytes + size : 0;
}

class McapParser final : public RecordParser {
 public:
  explicit McapParser(EventBuilder& builder) : builder_(builder), channels_(builder) {}

  std::uint64_t parse(const Chunk& chunk) override {
    std::string_view rest = chunk.text();
    const auto offset = [&] { return chunk.offset + chunk.size - rest.size(); };
    try {
      for (std::size_t size = 0; (size = record_size(rest)) > 0; rest.remove_prefix(size))
        read(rest.substr(0, size));
      if (!rest.empty()) read_broken(rest);
    } catch (const ByteCursor::Overrun&) {
      throw corrupt(offset(), "a record is shorter than its fields");
    } catch (const Error& error) {
      throw corrupt(offset(), error.what());
    }
    if (chunk.last && !closed_)
      throw CutShort(fmt::format("it breaks off after byte {}, without a footer", offset()));
    return 0;
  }

 private:
  static Error corrupt(std::uint64_t offset, std::string_view cause) {
    return Error(fmt::format("the MCAP data is corrupt in the record at byte {}: {}", offset, cause));
  }

  void read(std::string_view record) {
    if (record.starts_with(kMcapMagic)) return channels_.forget();
    closed_ = static_cast<Opcode>(record[0]) == Opcode::Footer;
    if (static_cast<Opcode>(record[0]) == Opcode::Chunk)
      return read_chunk(ByteCursor(record.substr(kHeaderBytes)), false);
    read_plain(record);
  }

  // Readers are to skip the records that they do not know.
  void read_plain(std::string_view record) {
    const ByteCursor content(record.substr(kHeaderBytes));
    switch (static_cast<Opcode>(record[0])) {
      case Opcode::Schema: channels_.add_schema(content); break;
      case Opcode::Channel: channels_.add_channel(content); break;
      case Opcode::Message: channels_.add_message(content); break;
      default: break;
    }
  }

  // A recorder that was stopped leaves part of a record, or zeros. A file that was closed has neither.
  void read_broken(std::string_view rest) {
    if (rest[0] == '\0' && rest.find_first_not_of('\0') != std::string_view::npos)
      throw Error("it has the opcode 0");
    if (rest.ends_with(kMcapMagic)) throw Error("its length runs past the end of the file");
    constexpr std::size_t kLongestChunkHeader = 64;
    if (static_cast<Opcode>(rest[0]) == Opcode::Chunk && rest.size() > kLongestChunkHeader)
      read_chunk(ByteCursor(rest.substr(kHeaderBytes)), true);
    closed_ = closed_ && kMcapMagic.starts_with(rest);
  }

  void read_chunk(ByteCursor chunk, bool cut) {
    chunk.take(2 * sizeof(std::uint64_t));
    const auto size = chunk.number<std::uint64_t>();
    const auto checksum = chunk.number<std::uint32_t>();
    const std::string_view compression = chunk.string();
    const auto stored = chunk.number<std::uint64_t>();
    std::string_view records = cut ? chunk.rest().substr(0, stored) : chunk.take(stored);
    if (!compression.empty() && !records.empty()) {
      if (!is_compressed(records)) throw Error("its chunk is in neither zstd nor LZ4");
      records = decompress_whole(records, cut ? 0 : size, builder_.arena(), cut);
    }
    if (!cut && records.size() != size) throw Error("its chunk does not have the size that it states");
    if (!cut && checksum != 0 && !builder_.quotes() &&
        crc32_z(0, reinterpret_cast<const Bytef*>(records.data()), records.size()) != checksum)
      throw Error("its chunk does not have the checksum that it states");
    for (std::size_t length = 0; (length = record_size(records)) >= kHeaderBytes;
         records.remove_prefix(length))
      read_plain(records.substr(0, length));
    if (!cut && !records.empty()) throw Error("a record runs past the end of its chunk");
  }

  EventBuilder& builder_;
  McapChannels channels_;
  bool closed_ = false;
};

class Mcap final : public Format {
 public:
  Mcap()
      : Format({.name = "mcap",
                .own_roles = OwnRoles{"log_time", "the topic", ""},
                .unordered = true,
                .binary = true,
                .decoded = true,
                .sequential = true,
                .record_bytes = limits::kDocumentBytes}) {}

  std::size_t whole_records(std::string_view text) const override {
    std::size_t whole = 0;
    while (const std::size_t size = record_size(text.substr(whole))) whole += size;
    return whole;
  }
  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<McapParser>(builder);
  }
};

}  // namespace

std::unique_ptr<Format> mcap_format() { return std::make_unique<Mcap>(); }

}  // namespace abide
